class_name Account
extends RefCounted
## A rumour as the player wrote it down, which outlasts the character's memory of it.

var rumour: Dictionary
var learnt_at: String
## How the player came to know it: events from [method NpcWorld.why].
var trail: Array[Dictionary] = []
var is_faded := false


func _init(noted: Dictionary, world: NpcWorld) -> void:
	rumour = noted
	learnt_at = "day %d, %s" % [world.get_day(), world.get_time_text()]


func is_my_lie() -> bool:
	return rumour.source == "made_up"


func describe_source(world: NpcWorld) -> String:
	match rumour.source:
		"seen":
			return "You saw it, %s." % learnt_at
		"inferred":
			return "You worked it out, %s." % learnt_at
		"made_up":
			return "You made it up, %s." % learnt_at
	var teller := world.get_display_name(rumour.teller)
	var witness := world.get_display_name(rumour.witness)
	var word := "their own word" if rumour.witness == rumour.teller else "the word of " + witness
	return "Heard from %s, on %s, %s." % [teller, word, learnt_at]
