extends EngineTest
## The base of the demo's tests: plays a scene by keys, mouse and gamepad, and reads its screen.

const WALKING_KEYS: Array[Key] = [KEY_W, KEY_A, KEY_S, KEY_D]

var scene: Node
var world: NpcWorld
var player: PlayerBody


func _exit_tree() -> void:
	for key in WALKING_KEYS:
		set_key(key, false)
	Controls.is_gamepad = false


func part(unique_name: String) -> Node:
	return scene.get_node("%" + unique_name)


## Opens a scene as the game does, so that it can be left or reloaded.
func play(path: String) -> void:
	if scene != null:
		scene.free()
	get_tree().change_scene_to_file(path)
	await find_scene()


func find_scene() -> void:
	await frames(4)
	scene = get_tree().current_scene
	world = scene.get_node_or_null("%World")
	player = scene.get_node_or_null("%Player")


func tap(button: JoyButton) -> void:
	for is_down in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(2)


func tilt(axis: JoyAxis, amount: float, frame_count: int) -> void:
	for value in [amount, 0.0]:
		var event := InputEventJoypadMotion.new()
		event.axis = axis
		event.axis_value = value
		Input.parse_input_event(event)
		await frames(frame_count if value != 0.0 else 2)


## Moves the focus with the directional pad to the button that has [param words], and presses A.
func tap_choice(words: String) -> void:
	var here := get_viewport().gui_get_focus_owner()
	if not assert_ne(here, null, "nothing has the focus"):
		return
	var buttons := scene.find_children("*", "Button", true, false).filter(
		func(one: Button) -> bool: return one.is_visible_in_tree() and words in one.text
	)
	if not assert_false(buttons.is_empty(), "no button says " + words):
		return
	for _move in 12:
		var from := get_viewport().gui_get_focus_owner().get_global_rect()
		var to: Rect2 = buttons[0].get_global_rect()
		if from == to:
			await tap(JOY_BUTTON_A)
			return
		if absf(to.position.y - from.position.y) > 2.0:
			await tap(
				JOY_BUTTON_DPAD_DOWN if to.position.y > from.position.y else JOY_BUTTON_DPAD_UP
			)
		else:
			await tap(
				JOY_BUTTON_DPAD_RIGHT if to.position.x > from.position.x else JOY_BUTTON_DPAD_LEFT
			)
	assert_true(false, "the focus never reached " + words)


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


## Presses the number of the choice whose label contains [param words].
func pick(unique_name: String, words: String) -> void:
	var numbered := Array(text_of(unique_name).split("\n")).filter(
		func(line: String) -> bool: return line.substr(1, 3) == "   " and words in line
	)
	if assert_false(numbered.is_empty(), "%s in: %s" % [words, text_of(unique_name)]):
		await press(OS.find_keycode_from_string(numbered[0].left(1)))


## All the text that a player can see in one part of the screen.
func text_of(unique_name: String) -> String:
	var lines := PackedStringArray()
	for node in part(unique_name).find_children("*", "Control", true, false):
		if node.is_visible_in_tree() and "text" in node:
			lines.append(node.get_parsed_text() if node is RichTextLabel else node.text)
	return "\n".join(lines)


## Saves the screen for the manual, if there is a display and WAGTONGUE_SCREENSHOTS names a folder.
func take_picture(title: String) -> void:
	var folder := OS.get_environment("WAGTONGUE_SCREENSHOTS")
	if folder != "" and DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join(title + ".png"))


func _steer_toward(goal: Node3D, distance: float) -> bool:
	var way := goal.global_position - player.global_position
	var heading := way.normalized().rotated(Vector3.UP, -player.camera_rig.rotation.y)
	set_key(KEY_W, heading.z < -0.3)
	set_key(KEY_S, heading.z > 0.3)
	set_key(KEY_A, heading.x < -0.3)
	set_key(KEY_D, heading.x > 0.3)
	return way.length() < distance
