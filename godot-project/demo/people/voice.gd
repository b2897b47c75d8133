class_name Voice
extends Node
## The few words that a villager calls out as it acts, or is acted on.

const TICKS_HEARD := 50
const ON_STARTING: Dictionary[String, Array] = {
	"sell": ["Fresh from the field!", "What will you give me?"],
	"sell_to_pedlar": ["Pedlar! Over here!"],
	"buy_seeds": ["Any seeds today?", "I need seeds."],
	"buy_product": ["Something for supper, please."],
	"buy_land": ["Name your price for that plot."],
	"buy_weapon": ["Your sharpest, please."],
	"send_friend": ["Do me a favour?", "Could you spare an hour?"],
	"hand_over": ["Here you are."],
	"collect_tax": ["Your tax is due."],
	"ask_nicely": ["Shall we say half?"],
	"intimidate": ["Pay up, or else!"],
	"attack": ["You had this coming!", "Take that!"],
	"report": ["Sheriff! A word!"],
	"question": ["What did you see?", "Where were you?"],
	"arrest": ["You're coming with me."],
	"release": ["You're free to go."],
	"drink": ["Cheers!", "Same again!"],
}
const ON_UNDERGOING: Dictionary[String, Array] = {
	"sell": ["A fair price."],
	"buy_seeds": ["Sow them well."],
	"send_friend": ["Leave it to me."],
	"collect_tax": ["If I must."],
	"intimidate": ["All right, take it!"],
	"attack": ["Help!", "Argh!"],
	"arrest": ["It wasn't me!"],
}
const REFUSALS: Array[String] = ["No.", "Not a chance.", "Not today."]

@export var brain: NpcBrain

## Empty while the villager is silent.
var words: String:
	get:
		var age := brain.get_world_node().get_tick() - _spoke_at
		return words if age >= 0 and age < TICKS_HEARD else ""

var _spoke_at := 0


func _ready() -> void:
	brain.action_started.connect(_on_action_started)


## Answers an event of which this villager is the target.
func answer(event: Dictionary) -> void:
	if event.kind == "refused":
		_say(REFUSALS)
	elif event.kind == "did" and event.action in ON_UNDERGOING:
		_say(ON_UNDERGOING[event.action])


func _on_action_started(step: NpcStep) -> void:
	if step.action in ON_STARTING:
		_say(ON_STARTING[step.action])


func _say(lines: Array) -> void:
	_spoke_at = brain.get_world_node().get_tick()
	words = lines[_spoke_at % lines.size()]
