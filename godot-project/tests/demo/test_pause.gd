extends "village_test.gd"
## What stops the story, and how the screen says so.

var path := "user://test_pause_%d.save" % OS.get_process_id()


func _exit_tree() -> void:
	super()
	DirAccess.remove_absolute(path)


func test_a_pause_left_by_the_debugger_has_a_sign_and_a_key_to_go_on() -> void:
	part("Saves").path = path
	for key: Key in [KEY_T, KEY_F5]:
		await press(key)
	assert_eq(text_of("Pause"), "")
	await pause_in_the_debugger()
	await press(KEY_F9)
	assert_false(await is_time_passing())
	assert_eq(text_of("Pause"), "Paused. Press T to go on.")
	assert_false("×4" in text_of("Status"))
	await press(KEY_T)
	assert_true(await is_time_passing())
	assert_eq(text_of("Pause"), "")
	assert_contains(text_of("Status"), "×4")


func test_the_story_and_everyone_in_it_wait_while_the_player_reads() -> void:
	await frames(30)
	var bodies := part("Villagers").get_children() + [player]
	for key: Key in [KEY_J, KEY_L]:
		await press(key)
		var spots := bodies.map(func(body: Node3D) -> Vector3: return body.position)
		set_key(KEY_W, true)
		assert_false(await is_time_passing())
		set_key(KEY_W, false)
		assert_eq(bodies.map(func(body: Node3D) -> Vector3: return body.position), spots)
		assert_eq(text_of("Pause"), "Paused while you read")
	await press(KEY_L)
	assert_true(await is_time_passing())


func test_closing_the_journal_does_not_end_the_debuggers_pause() -> void:
	await pause_in_the_debugger()
	for _press in 2:
		await press(KEY_J)
	assert_false(await is_time_passing())


func pause_in_the_debugger() -> void:
	await press(KEY_F3)
	await until(func() -> bool: return "Day 1" in text_of("Debugger"))
	for button: Button in part("Debugger").find_children("*", "Button", true, false):
		if button.text == "Pause":
			await click(button)
	await until(func() -> bool: return not world.running)
	await press(KEY_F3)


func is_time_passing() -> bool:
	var tick := world.get_tick()
	await frames(10)
	return world.get_tick() > tick
