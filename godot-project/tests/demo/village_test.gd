extends "played_test.gd"
## The base of the village's tests: opens the village, and plays it by key presses alone.

const VILLAGE := preload("res://demo/village.tscn")

## Most tests stage their own rumours, and want no others.
var has_backstory := false
var village: Node3D:
	get:
		return scene
	set(value):
		scene = value


func before_each() -> void:
	village = VILLAGE.instantiate()
	if not has_backstory:
		part("Backstory").free()
	add_child(village)
	world = part("World")
	player = part("Player")
	await frames(2)


func body_of(id: String) -> VillagerBody:
	return world.get_brain(id).get_parent()


## Stops every villager, and stands those named at the given spots.
func stage(spots: Dictionary = {}) -> void:
	for villager: VillagerBody in part("Villagers").get_children():
		villager.brain.hold()
	for id: String in spots:
		body_of(id).global_position = spots[id]
	await frames(5)


## Leaves a villager one goal, no way to reach it alone, and the good mood in which to ask for help.
func make_needy(id: String, goal: String) -> void:
	var brain := world.get_brain(id)
	brain.goals = [goal]
	brain.actions = ["loaf"]
	brain.set_fact("friendliness", 10)
	brain.set_relation("friendship", player.brain, 6)


## Presses the number that the open menu shows for an action, and waits for the outcome.
func choose(action: String) -> void:
	var choice: Button = part("ActionMenu").get_node("%Choices").get_node_or_null(action)
	if assert_ne(choice, null, "%s in: %s" % [action, text_of("ActionMenu")]):
		await press(OS.find_keycode_from_string(choice.text.left(1)))
		await until(func() -> bool: return player.brain.get_step() == null)
		await frames(2)


## Makes one choice after another in the open conversation.
func say(choices: Array[String]) -> void:
	for words in choices:
		await pick("Conversation", words)
