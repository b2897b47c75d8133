extends PanelContainer
## Suggests the next few things to try, and ticks each off when the player has done it.

const SHOWN := 3
## [code]when[/code] lists what the player must do: kinds of event, actions, or the names that
## [method _note] is given. The player is the event's actor, unless [code]as[/code] says otherwise.
## Saves hold each [code]id[/code], so a tip keeps its own wherever it is listed.
const TIPS: Array[Dictionary] = [
	{
		"id": 11,
		"says": "Tell a lie. Walk up to a villager, talk with {talk}, and make up a crime.",
		"when": ["lied"]
	},
	{
		"id": 12,
		"says": "See who believes your lie, in the journal ({journal}).",
		"when": ["read_lie"]
	},
	{
		"id": 13,
		"says": "Lie to Sheriff Hale. When he arrests someone, ask him why.",
		"when": ["asked_why"]
	},
	{
		"id": 1,
		"says": "Those marked ! have work for you. Offer to help.",
		"when": ["quest_offered"],
		"as": "target"
	},
	{
		"id": 2,
		"says": "Hear a rumour: ask for news, or eavesdrop.",
		"when": ["told", "lied"],
		"as": "target"
	},
	{
		"id": 3,
		"says": "Trade with Gil at the shop, with {act}.",
		"when": ["buy_seeds", "buy_product", "sell"]
	},
	{
		"id": 4,
		"says": "Finish a quest. {quests} shows the ways.",
		"when": ["quest_completed"],
		"as": "target"
	},
	{"id": 5, "says": "Pass on a rumour that you have heard.", "when": ["told"]},
	{"id": 6, "says": "Buy a plot from the baron, get seeds, and work it.", "when": ["work"]},
	{"id": 7, "says": "Accuse someone while the sheriff is near.", "when": ["accused"]},
	{"id": 8, "says": "Earn a repute of 6, and train with Isolde.", "when": ["train"]},
	{
		"id": 9,
		"says": "Steal, and hope that nobody sees.",
		"when": ["steal", "steal_seeds", "steal_product"]
	},
	{"id": 10, "says": "Buy a blade from Freya, and pick a fight.", "when": ["attack"]},
]

@export var world: NpcWorld
@export var player: PlayerBody
@export var journal: Control
@export var topics: VillageTopics
## Panels that need the room.
@export var covered_by: Array[Control] = []

## The ids of the tips that have been followed.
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
	journal.connect("lie_opened", _note.bind("read_lie"))
	topics.asked_why.connect(_note.bind("asked_why"))


func _process(_delta: float) -> void:
	var lines := PackedStringArray()
	for tip in TIPS:
		if tip.id not in _done and lines.size() < SHOWN:
			lines.append("• " + Controls.spell(tip.says))
	_heading.text = "Things to try   %d of %d" % [_done.size(), TIPS.size()]
	_tips.text = "\n".join(lines)
	var is_covered := covered_by.any(func(panel: Control) -> bool: return panel.visible)
	visible = not lines.is_empty() and not is_covered


func save_state() -> Array:
	return _done


func load_state(state: Array) -> void:
	_done = state.filter(TIPS.map(func(tip: Dictionary) -> int: return tip.id).has)


func _on_event_happened(event: Dictionary) -> void:
	var deed: String = event.action if event.kind == "did" else event.kind
	for part: String in ["actor", "target"]:
		if event.get(part) == player.brain.get_id():
			_note(deed, part)


func _note(deed: String, part: String = "actor") -> void:
	for tip in TIPS:
		if deed in tip["when"] and tip.get("as", "actor") == part and tip.id not in _done:
			_done.append(tip.id)
