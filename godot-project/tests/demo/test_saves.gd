extends "village_test.gd"
## Saving and loading the village.

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)

var path := "user://test_%d.save" % OS.get_process_id()


func before_each() -> void:
	await super()
	part("Saves").path = path


func _exit_tree() -> void:
	super()
	DirAccess.remove_absolute(path)


func test_a_new_session_carries_on_with_the_purse_journal_crops_and_guide() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	world.get_brain("farmer1").lie("player", "assault", "drunk", "shopkeeper")
	player.brain.set_fact("gold", 77)
	player.global_position.z = 2.0
	world.advance(400)
	part("Fields").sown_at.plot1 = world.evaluate("time")
	await press(KEY_SPACE)
	var guide := text_of("Guide")
	await press(KEY_F5)
	var tick := world.get_tick()

	await play(VILLAGE.resource_path)
	part("Saves").path = path
	await tap(JOY_BUTTON_START)
	await tap_choice("Load")
	assert_near(world.get_tick(), tick, 5)
	assert_near(player.global_position.z, 2.0, 0.1)
	assert_contains(text_of("Status"), "77 gold")
	assert_near(part("Fields").get_growth("plot1"), 0.0, 0.05)
	assert_false(world.get_brain("farmer1").is_held())
	await press(KEY_Q)
	assert_eq(text_of("Guide"), guide)
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Heard from Ada, on their own word, day 1, 06:")
	assert_false("Corvin" in text_of("Journal"))


func test_loading_raises_the_dead_and_forgets_what_came_after() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	await press(KEY_F5)
	world.get_message_manager().report_death("farmer1", "farmer3", ["player"])
	world.get_message_manager().report_death("player", "farmer3")
	await frames(60)
	await press(KEY_F9)
	await frames(60)
	assert_true(player.figure.is_upright() and body_of("farmer1").figure.is_upright())
	assert_eq(text_of("Fate"), "")
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Nothing yet")


func test_loading_ends_a_conversation() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	for key: Key in [KEY_F5, KEY_SPACE, KEY_F9]:
		await press(key)
	assert_eq(text_of("Conversation"), "")


func test_a_missing_or_damaged_save_is_refused_and_the_game_goes_on() -> void:
	await press(KEY_F9)
	assert_contains(text_of("News"), "no save yet")
	await press(KEY_F5)
	var sound := FileAccess.get_file_as_bytes(path)
	var flipped := sound.duplicate()
	flipped[-40] ^= 1
	player.brain.set_fact("gold", 5)
	for damaged in [PackedByteArray(), "words".to_utf8_buffer(), sound.slice(0, 900), flipped]:
		FileAccess.open(path, FileAccess.WRITE).store_buffer(damaged)
		await press(KEY_F9)
		assert_contains(text_of("News").split("\n")[-1], "Not loaded")
		assert_eq(player.brain.get_fact("gold"), 5)


func test_a_file_that_is_not_a_save_is_left_alone() -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string("Dear diary")
	expect_error("this file is not a save")
	await press(KEY_F5)
	assert_contains(text_of("News"), "Not saved")
	assert_eq(FileAccess.get_file_as_string(path), "Dear diary")
