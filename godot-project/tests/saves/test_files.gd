extends "res://tests/farm_test.gd"
## Saves on disk, saves that are refused, and saves from before an update.

var folder := "user://saves %d é/" % OS.get_process_id()


func _exit_tree() -> void:
	if DirAccess.dir_exists_absolute(folder):
		for file in DirAccess.get_files_at(folder):
			DirAccess.remove_absolute(folder + file)
		assert_eq(DirAccess.remove_absolute(folder), OK, "no hidden file is left behind")


func test_the_story_goes_on_in_a_new_process_exactly_as_it_would_have() -> void:
	world = add_world("village")
	world.include_cast = true
	world.advance(1010)
	assert_eq(world.save_to_file(folder + "slot.save"), OK)
	var story := []
	world.event_happened.connect(func(it: Dictionary) -> void: story.append(str(it.tick, it.text)))
	world.advance(3000)
	var run := run_godot("res://tests/saves/fixtures/play_on.gd", [folder + "slot.save", "3000"])
	assert_true(story.size() > 100)
	assert_eq([run.errors, run.output.strip_edges()], [[], "\n".join(story)])


func test_a_new_file_takes_the_old_ones_place_without_writing_into_it() -> void:
	var path := folder + "slot.save"
	world.save_to_file(path)
	var first := FileAccess.get_file_as_bytes(path)
	var held := FileAccess.open(path, FileAccess.READ) if OS.get_name() != "Windows" else null
	world.advance(5)
	assert_eq(world.save_to_file(path), OK)
	if held != null:
		assert_eq(held.get_buffer(1 << 20), first)
	world.advance(5)
	assert_eq([world.load_from_file(path), world.get_tick()], [OK, 5])


func test_a_file_that_cannot_be_written_or_read_is_an_error() -> void:
	world.save_to_file(folder + "slot.save")
	expect_error("NpcWorld.save_to_file: cannot write")
	assert_eq(world.save_to_file(folder + "slot.save/inner.save"), ERR_FILE_CANT_WRITE)
	assert_eq(world.save_to_file(""), ERR_FILE_BAD_PATH)
	expect_error("NpcWorld.load_from_file: cannot read")
	assert_eq(world.load_from_file(folder + "missing.save"), ERR_FILE_NOT_FOUND)


func test_a_file_of_another_kind_is_never_replaced() -> void:
	DirAccess.make_dir_recursive_absolute(folder)
	var path := folder + "farm.xml"
	var rules := FileAccess.get_file_as_string(FIXTURES + "farm.xml")
	FileAccess.open(path, FileAccess.WRITE).store_string(rules)
	expect_error("this file is not a save, so it is left alone")
	assert_eq(world.save_to_file(path), ERR_FILE_UNRECOGNIZED)
	assert_eq(NpcWorld.write_save_file(path, world.save_state()), ERR_FILE_UNRECOGNIZED)
	assert_contains(NpcWorkbench.export_character(add_brain(), path)[0], "not a character file")
	assert_eq(FileAccess.get_file_as_string(path), rules)
	world.save_to_file(folder + "slot.save")
	assert_contains(NpcDraft.new().create_file(folder + "slot.save", rules), "not a storyworld")


func test_a_games_own_save_is_written_if_it_holds_the_worlds() -> void:
	var path := folder + "slot.save"
	for level: int in 2:
		var own := var_to_bytes({"level": level, "world": world.save_state()})
		assert_eq(NpcWorld.write_save_file(path, own), OK)
	expect_error("do not hold the result of `save_state`")
	assert_eq(NpcWorld.write_save_file(path, var_to_bytes({"level": 2})), ERR_INVALID_DATA)
	assert_eq(bytes_to_var(FileAccess.get_file_as_bytes(path)).level, 1)


func test_a_link_stays_a_link_and_its_file_keeps_its_mode() -> void:
	var real := ProjectSettings.globalize_path(folder + "real.save")
	assert_eq(world.save_to_file(real), OK)
	if OS.get_name() == "Windows":
		return
	var mode := FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER
	FileAccess.set_unix_permissions(real, mode)
	DirAccess.open(folder).create_link(real, folder + "link.save")
	world.advance(5)
	assert_eq(world.save_to_file(folder + "link.save"), OK)
	assert_true(DirAccess.open(folder).is_link("link.save"))
	assert_true(FileAccess.get_file_as_bytes(real) == world.save_state())
	assert_eq(FileAccess.get_unix_permissions(real), mode)
	DirAccess.remove_absolute(folder + "link.save")


func test_a_bad_save_is_refused_with_the_reason_and_changes_nothing() -> void:
	var step := advance_to(add_brain(), "work")
	var good := world.save_state()
	var flipped := good.duplicate()
	flipped[100] ^= 1
	var newer := good.duplicate()
	newer[8] += 1
	for bad: Array in [
		[good.slice(0, -1), ERR_FILE_CORRUPT, "truncated"],
		[flipped, ERR_FILE_CORRUPT, "checksum"],
		[newer, ERR_FILE_UNRECOGNIZED, "newer"],
		[var_to_bytes({"gold": 1}), ERR_FILE_UNRECOGNIZED, "not a Wagtongue save"],
		[add_world("cake").save_state(), ERR_INVALID_DATA, "it is of `cake`, not `farm`"],
	]:
		expect_error(bad[2])
		assert_eq(world.load_state(bad[0]), bad[1])
		assert_contains(world.get_load_report()[0], bad[2])
	assert_true(step.is_running())
	assert_true(world.save_state() == good)


func test_a_save_loads_after_a_character_is_added_and_an_action_renamed() -> void:
	advance_to(add_brain({"character_id": "ann"}), "work")
	var save := world.save_state()
	var rules := FileAccess.get_file_as_string(FIXTURES + "farm.xml").replace('"sell"', '"vend"')
	rules = rules.replace('<character id="ann"', '<character id="abe"/><character id="ann"')
	DirAccess.make_dir_recursive_absolute(folder)
	FileAccess.open(folder + "farm.xml", FileAccess.WRITE).store_string(rules)
	world = add_world(folder + "farm.xml")
	world.include_cast = true
	var ann := add_brain({"character_id": "ann"})
	var deeds := record_deeds(ann)
	expect_error("The storyworld has changed since this save")
	assert_eq(world.load_state(save), OK)
	assert_contains(
		Array(world.get_load_report()),
		"the plan of `ann` was dropped, since the action `sell` is gone"
	)
	world.advance(A_GOOD_WHILE)
	assert_eq([deeds.count("vend"), world.get_ids()], [3, PackedStringArray(["abe", "ann"])])
