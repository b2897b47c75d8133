extends EngineTest
## The base of the demo's tests: opens the village, and plays it by key presses alone.

const VILLAGE := preload("res://demo/village.tscn")
const WALKING_KEYS: Array[Key] = [KEY_W, KEY_A, KEY_S, KEY_D]

var village: Node3D
var world: NpcWorld
var player: PlayerBody


func before_each() -> void:
	village = VILLAGE.instantiate()
	add_child(village)
	world = part("World")
	player = part("Player")
	await frames(2)


func _exit_tree() -> void:
	for key in WALKING_KEYS:
		set_key(key, false)


func part(unique_name: String) -> Node:
	return village.get_node("%" + unique_name)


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


func set_key(key: Key, is_down: bool) -> void:
	if Input.is_physical_key_pressed(key) != is_down:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		Input.flush_buffered_events()


func press(key: Key) -> void:
	set_key(key, true)
	await frames(2)
	set_key(key, false)
	await frames(2)


func click(button: Button) -> void:
	await frames(2)
	for is_down in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = (
			get_viewport().get_final_transform() * button.get_global_rect().get_center()
		)
		Input.parse_input_event(event)
		await frames(2)


func walk_to(goal: Node3D, distance: float = 1.5) -> void:
	await until(_steer_toward.bind(goal, distance), 30.0, "walking to %s" % goal.name)
	for key in WALKING_KEYS:
		set_key(key, false)
	await frames(5)


## Presses the number that the open menu shows for an action, and waits for the outcome.
func choose(action: String) -> void:
	var choice: Button = part("ActionMenu").get_node("%Choices").get_node_or_null(action)
	if assert_ne(choice, null, "%s in: %s" % [action, text_of("ActionMenu")]):
		await press(OS.find_keycode_from_string(choice.text.left(1)))
		await until(func() -> bool: return player.brain.get_step() == null)
		await frames(2)


## Presses the number of the choice whose label contains [param words].
func pick(unique_name: String, words: String) -> void:
	var numbered := Array(text_of(unique_name).split("\n")).filter(
		func(line: String) -> bool: return line.substr(1, 3) == "   " and words in line
	)
	if assert_false(numbered.is_empty(), "%s in: %s" % [words, text_of(unique_name)]):
		await press(OS.find_keycode_from_string(numbered[0].left(1)))


## Makes one choice after another in the open conversation.
func say(choices: Array[String]) -> void:
	for words in choices:
		await pick("Conversation", words)


## All the text that a player can see in one part of the screen.
func text_of(unique_name: String) -> String:
	var lines := PackedStringArray()
	for node in part(unique_name).find_children("*", "Control", true, false):
		if node.is_visible_in_tree() and "text" in node:
			lines.append(node.get_parsed_text() if node is RichTextLabel else node.text)
	return "\n".join(lines)


func _steer_toward(goal: Node3D, distance: float) -> bool:
	var way := goal.global_position - player.global_position
	var heading := way.normalized().rotated(Vector3.UP, -player.camera_rig.rotation.y)
	set_key(KEY_W, heading.z < -0.3)
	set_key(KEY_S, heading.z > 0.3)
	set_key(KEY_A, heading.x < -0.3)
	set_key(KEY_D, heading.x > 0.3)
	return way.length() < distance
