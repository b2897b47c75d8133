extends "village_test.gd"
## The village, played with a gamepad alone.

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)


func test_the_sticks_walk_turn_and_zoom() -> void:
	await stage()
	var start := player.global_position
	await tilt(JOY_AXIS_LEFT_X, 1.0, 20)
	assert_true(player.global_position.x > start.x + 1.0)
	await tilt(JOY_AXIS_RIGHT_X, -1.0, 20)
	assert_true(player.camera_rig.rotation.y > 0.3)
	var distance := player.distance_to(get_viewport().get_camera_3d())
	await tilt(JOY_AXIS_RIGHT_Y, -1.0, 20)
	assert_true(player.distance_to(get_viewport().get_camera_3d()) < distance - 2.0)


func test_the_controls_on_screen_follow_the_device() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	assert_contains(text_of("Prompt"), "Space\nTalk to Old Jory")
	await tilt(JOY_AXIS_RIGHT_X, 1.0, 2)
	assert_contains(text_of("Prompt"), "A\nTalk to Old Jory")
	assert_contains(text_of("Controls"), "Start\nMenu")
	await press(KEY_Q)
	assert_contains(text_of("Controls"), "Esc\nMenu")


func test_every_action_has_a_button_or_is_in_the_menu() -> void:
	for action in InputMap.get_actions():
		if not action.begins_with("ui_") and not action.begins_with("quick_"):
			var events := InputMap.action_get_events(action)
			assert_true(events.any(is_from_gamepad), action)


func test_a_lie_is_told_and_read_in_the_journal() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	await tap(JOY_BUTTON_A)
	await tap_choice("Ask about someone")
	await tap(JOY_BUTTON_B)
	for words in ["make up a crime", "An assault", "Gil", "Freya"]:
		await tap_choice(words)
	assert_contains(text_of("Conversation"), 'You said: "Gil attacked Freya."')
	await tap(JOY_BUTTON_B)
	assert_eq(text_of("Conversation"), "")
	await tap(JOY_BUTTON_Y)
	assert_contains(text_of("Journal"), "YOUR LIE")


func test_moving_through_a_list_neither_walks_nor_sets_off_shortcuts() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	var start := player.global_position
	await tap(JOY_BUTTON_A)
	for button: JoyButton in range(JOY_BUTTON_DPAD_UP, JOY_BUTTON_DPAD_RIGHT + 1):
		for _again in 5:
			await tap(button)
	await tilt(JOY_AXIS_LEFT_Y, 1.0, 20)
	assert_eq(player.global_position, start)
	assert_eq(Engine.time_scale, 1.0)
	assert_eq([text_of("Thoughts"), text_of("Console"), text_of("Rest")], ["", "", ""])
	await tap(JOY_BUTTON_B)
	await tap(JOY_BUTTON_DPAD_UP)
	assert_eq(Engine.time_scale, 4.0)


func test_gold_is_stolen_from_the_action_menu() -> void:
	await stage({"land_baron": BESIDE_THE_PLAYER})
	await tap(JOY_BUTTON_X)
	await tap_choice("Steal gold")
	assert_eq(player.figure.gesture, "sneak")
	await until(func() -> bool: return "+40 gold" in text_of("Gains"))


func test_a_talk_can_go_on_after_the_menu() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	for button: JoyButton in [JOY_BUTTON_A, JOY_BUTTON_START, JOY_BUTTON_B]:
		await tap(button)
	await tap_choice("Goodbye")
	assert_eq(text_of("Conversation"), "")


func is_from_gamepad(event: InputEvent) -> bool:
	return event is InputEventJoypadButton or event is InputEventJoypadMotion
