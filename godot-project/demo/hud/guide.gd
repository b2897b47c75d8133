extends PanelContainer
## Suggests the next few things to try, and ticks each off when the player has done it.

const SHOWN := 3
## [code]when[/code] lists kinds of event, or actions, in which the player has the given part.
const TIPS: Array[Dictionary] = [
	{"says": "Walk up to a villager, and talk with {talk}.", "when": ["talked"], "as": "target"},
	{
		"says": "Those marked ! have work for you. Offer to help.",
		"when": ["quest_offered"],
		"as": "target"
	},
	{
		"says": "Hear a rumour: ask for news, or eavesdrop.",
		"when": ["told", "lied"],
		"as": "target"
	},
	{
		"says": "Trade with Gil at the shop, with {act}.",
		"when": ["buy_seeds", "buy_product", "sell"]
	},
	{
		"says": "Finish a quest. {quests} shows the ways.",
		"when": ["quest_completed"],
		"as": "target"
	},
	{"says": "Pass on a rumour, or make one up.", "when": ["told", "lied"]},
	{"says": "Buy a plot from the baron, get seeds, and work it.", "when": ["work"]},
	{"says": "Accuse someone while the sheriff is near.", "when": ["accused"]},
	{"says": "Earn a repute of 6, and train with Isolde.", "when": ["train"]},
	{
		"says": "Steal, and hope that nobody sees.",
		"when": ["steal", "steal_seeds", "steal_product"]
	},
	{"says": "Buy a blade from Freya, and pick a fight.", "when": ["attack"]},
]

@export var world: NpcWorld
@export var player: PlayerBody
## Panels that need the room.
@export var covered_by: Array[Control] = []

## The indices of the tips that have been followed.
var _done: Array = []
var _heading := Label.new()
var _tips := Label.new()


func _ready() -> void:
	var rows := VBoxContainer.new()
	add_child(rows)
	rows.add_child(_heading)
	rows.add_child(_tips)
	_heading.theme_type_variation = &"NpcTitle"
	_tips.theme_type_variation = &"Hint"
	_tips.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_tips.add_theme_constant_override("line_spacing", 0)
	_tips.add_theme_constant_override("paragraph_spacing", 6)
	world.event_happened.connect(_on_event_happened)


func _process(_delta: float) -> void:
	var lines := PackedStringArray()
	for index in TIPS.size():
		if index not in _done and lines.size() < SHOWN:
			lines.append("• " + Controls.spell(TIPS[index].says))
	_heading.text = "Things to try   %d of %d" % [_done.size(), TIPS.size()]
	_tips.text = "\n".join(lines)
	var is_covered := covered_by.any(func(panel: Control) -> bool: return panel.visible)
	visible = not lines.is_empty() and not is_covered


func save_state() -> Array:
	return _done


func load_state(state: Array) -> void:
	_done = state


func _on_event_happened(event: Dictionary) -> void:
	var deed: String = event.action if event.kind == "did" else event.kind
	for index in TIPS.size():
		var tip := TIPS[index]
		if deed in tip["when"] and event.get(tip.get("as", "actor")) == player.brain.get_id():
			if index not in _done:
				_done.append(index)
