class_name NameTag
extends VBoxContainer
## A villager's name, what it is doing and saying, and whether the law wants it.

var villager: VillagerBody
## Pixels by which the tag is raised to clear others.
var lift := 0.0

@onready var bubble: GossipBubble = $Bubble


func refresh(shows_activity: bool) -> void:
	var brain := villager.brain
	var coat := villager.figure.coat
	%Name.text = brain.get_display_name()
	%Name.self_modulate = Color.from_hsv(coat.h, coat.s * 0.6, 1.0)
	%Wanted.visible = villager.is_alive() and brain.get_fact("wanted")
	%Activity.text = _activity(brain)
	%Activity.visible = shows_activity and %Activity.text != ""
	reset_size()


func _activity(brain: NpcBrain) -> String:
	if not villager.is_alive():
		return "dead"
	if brain.is_held():
		return "talk with you"
	var step := brain.get_step()
	return step.label if step != null else ""
