extends "res://tests/farm_test.gd"
## Saves that are written on another thread.

var path := "user://background_%d.save" % OS.get_process_id()


func _exit_tree() -> void:
	get_tree().paused = false
	DirAccess.remove_absolute(path)


func test_it_holds_the_story_as_it_was_when_asked_for_even_in_a_paused_game() -> void:
	world = add_world("village")
	world.include_cast = true
	world.advance(500)
	var state := world.save_state()
	assert_eq(world.save_to_file_in_background(path), OK)
	world.advance(500)
	get_tree().paused = true
	assert_eq(await world.background_save_finished, [path, OK])
	assert_true(FileAccess.get_file_as_bytes(path) == state)


func test_a_load_waits_for_the_latest_of_several() -> void:
	var finished := []
	world.background_save_finished.connect(func(_path, error): finished.append(error))
	for turn in 5:
		world.advance(1)
		world.save_to_file_in_background(path)
	world.advance(7)
	assert_eq([world.load_from_file(path), world.get_tick()], [OK, 5])
	while finished.size() < 5:
		await world.background_save_finished
	assert_eq(finished, [OK, OK, OK, OK, OK])


func test_a_world_that_is_freed_finishes_its_save_first() -> void:
	world.advance(9)
	world.save_to_file_in_background(path)
	world.free()
	assert_true(FileAccess.file_exists(path))
	await get_tree().process_frame


func test_a_failure_is_told_and_leaves_the_file_alone() -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string("notes")
	expect_error("NpcWorld.save_to_file_in_background: cannot write")
	assert_eq(world.save_to_file_in_background(""), ERR_FILE_BAD_PATH)
	assert_eq(world.save_to_file_in_background(path), OK)
	assert_eq(await world.background_save_finished, [path, ERR_FILE_UNRECOGNIZED])
	assert_eq(FileAccess.get_file_as_string(path), "notes")
