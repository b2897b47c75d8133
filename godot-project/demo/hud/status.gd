extends PanelContainer
## The clock, and the player's whereabouts, purse, goods and health.

const SHOWN: Array[String] = ["gold", "product", "seeds", "land", "repute", "weapon", "trained"]

@export var world: NpcWorld
@export var player: PlayerBody


func _process(_delta: float) -> void:
	var brain := player.brain
	var place: String = brain.get_fact("place")
	%Clock.text = "Day %d, %s" % [world.get_day(), world.get_time_text()]
	%Place.text = "At " + world.get_display_name(place) if place != "" else "On the road"
	%Health.value = brain.get_fact("health")
	%Wanted.visible = brain.get_fact("wanted")
	for fact in SHOWN:
		var amount: Label = %Facts.get_node(fact.capitalize())
		amount.text = String.num(brain.get_fact(fact), 1).trim_suffix(".0")
