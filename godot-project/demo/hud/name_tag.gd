class_name NameTag
extends VBoxContainer
## A villager's name, mood, what it is doing, and whether the law wants it.

## In the order of [enum Figure.Mood].
const MOODS: Array[Texture2D] = [
	null, preload("../icons/happy.svg"), preload("../icons/sad.svg"), preload("../icons/angry.svg")
]

var villager: VillagerBody
## Pixels by which the tag is raised to clear others.
var lift := 0.0
## It stands in for the tag while it is shown.
var bubble: GossipBubble


func refresh(shows_activity: bool) -> void:
	var brain := villager.brain
	var coat := villager.figure.looks.clothes_colour
	%Name.text = brain.get_display_name()
	%Name.self_modulate = Color.from_hsv(coat.h, coat.s * 0.6, 1.0)
	%Mood.texture = MOODS[villager.figure.mood]
	%Mood.visible = villager.is_alive() and villager.figure.mood != Figure.Mood.CALM
	%Wanted.visible = villager.is_alive() and brain.get_fact("wanted")
	%Activity.text = _activity(brain)
	%Activity.visible = (shows_activity or villager.is_indoors) and %Activity.text != ""
	reset_size()


## Marks a villager who has a quest for [param player].
func mark_errand(player: NpcBrain) -> void:
	var is_offered := func(quest: NpcQuest) -> bool: return quest.state == "offered"
	var brain := villager.brain
	%Errand.visible = (
		villager.is_alive() and (brain.get_quests().any(is_offered) or brain.has_quest_for(player))
	)


func _activity(brain: NpcBrain) -> String:
	if not villager.is_alive():
		return "dead"
	if brain.is_held():
		return "talk with you"
	var step := brain.get_step()
	return step.label if step != null else ""
