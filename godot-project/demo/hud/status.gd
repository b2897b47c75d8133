extends PanelContainer
## The clock, and the player's whereabouts, purse, goods and health.

## The facts that are shown, each with an icon of the same name.
const NOUNS: Dictionary[String, String] = {
	"gold": "gold",
	"repute": "repute",
	"product": "produce",
	"weapon": "weapon",
	"seeds": "seeds",
	"trained": "training",
	"land": "land",
}

@export var world: NpcWorld
@export var player: PlayerBody

var _amounts: Dictionary[String, Label] = {}


func _ready() -> void:
	for fact in NOUNS:
		var icon := TextureRect.new()
		icon.texture = load("res://demo/icons/%s.svg" % fact)
		icon.custom_minimum_size = Vector2(18, 18)
		icon.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
		icon.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
		%Facts.add_child(icon)
		_amounts[fact] = Label.new()
		_amounts[fact].theme_type_variation = &"Hint"
		_amounts[fact].size_flags_horizontal = Control.SIZE_EXPAND_FILL
		%Facts.add_child(_amounts[fact])


func _process(_delta: float) -> void:
	var brain := player.brain
	%Clock.text = "Day %d, %s" % [world.get_day(), world.get_time_text()]
	%Place.text = _whereabouts()
	%Health.value = brain.get_fact("health")
	%Wanted.visible = brain.get_fact("wanted")
	for fact in NOUNS:
		var amount := String.num(brain.get_fact(fact), 1).trim_suffix(".0")
		_amounts[fact].text = "%s %s" % [amount, NOUNS[fact]]


func _whereabouts() -> String:
	# The cell is scenery, and stands outside the radius of the story's jail.
	if world.evaluate("is_jailed(self)", player.brain):
		return "In jail"
	var place: String = player.brain.get_fact("place")
	return "At " + world.get_display_name(place) if place != "" else "On the road"
