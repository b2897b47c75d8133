extends "level_test.gd"
## A node that is queued for deletion lasts to the end of the frame, and much may happen first.

const COIN := {"kind": "object", "when_freed": "remove"}
const DIARY := {"kind": "object", "when_freed": "remove", "entity_id": "diary"}
const BODIES := {"Coin": COIN, "Diary": DIARY, "Rat": {"when_freed": "remove"}, "Left": COIN}
const ALL_BUT_ONE := [true, true, true, false]
const NONE := [false, false, false, false]

var cave: String


func before_each() -> void:
	super()
	cave = level_file("cave", BODIES)


func test_a_save_lacks_what_is_about_to_be_removed() -> void:
	_take_three(enter(cave))
	var save := world.save_state()
	assert_true(world.has_entity("diary"), "saving changes nothing")
	relaunch()
	world.load_state(save)
	assert_eq(_removals(enter(cave)), ALL_BUT_ONE)


func test_so_does_a_background_save() -> void:
	var path := folder.get_current_dir().path_join("auto.save")
	_take_three(enter(cave))
	world.save_to_file_in_background(path)
	relaunch()
	assert_eq(world.load_from_file(path), OK)
	assert_eq(_removals(enter(cave)), ALL_BUT_ONE)


func test_a_save_lacks_passers_by_and_resetting_nodes_that_are_about_to_go() -> void:
	var den := level_file("den", {"Wolf": {"when_freed": "reset"}})
	for brain: NpcBrain in [spawn(), spawn("Pedlar"), npc(enter(den), "Wolf")]:
		brain.set_fact("gold", 5)
		brain.get_parent().queue_free()
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	assert_eq([world.get_ids().size(), world.get_load_report().size()], [0, 0])
	assert_eq(gold(enter(den), ["Wolf"]), [0])


func test_a_save_keeps_all_of_a_level_that_is_about_to_go() -> void:
	var level := enter(cave)
	_removals(level)
	level.queue_free()
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	assert_eq(_removals(enter(cave)), NONE)


func test_a_change_of_scene_in_the_same_frame_does_not_undo_a_removal() -> void:
	for is_taken_first: bool in [true, false]:
		relaunch()
		get_tree().change_scene_to_file(cave)
		await frames(3)
		var level := get_tree().current_scene
		if is_taken_first:
			_take_three(level)
		get_tree().change_scene_to_file(cave)
		if not is_taken_first:
			for body: String in ["Coin", "Diary", "Rat"]:
				level.get_node(body).queue_free()
		await frames(3)
		assert_eq(_removals(get_tree().current_scene), ALL_BUT_ONE)


func test_nor_does_a_level_that_comes_again_before_the_old_one_is_freed() -> void:
	var level := enter(cave)
	_take_three(level)
	level.queue_free()
	level = enter(cave)
	await frames(2)
	assert_eq(_removals(level), ALL_BUT_ONE)


func test_a_free_from_before_a_load_or_a_restart_does_not_touch_the_new_story() -> void:
	for is_called_meanwhile: bool in [false, true]:
		for is_a_restart: bool in [false, true]:
			relaunch()
			var level := enter(cave)
			var save := world.save_state()
			_take_three(level)
			if is_a_restart:
				world.restart(2)
			else:
				world.load_state(save)
			if is_called_meanwhile:
				assert_false(npc(level, "Coin").is_removed())
			await frames(2)
			level.free()
			assert_eq(_removals(enter(cave)), NONE)


func test_a_passer_by_who_was_freed_just_before_a_load_can_be_spawned_again() -> void:
	var pedlar := spawn("Pedlar")
	pedlar.set_fact("gold", 41)
	var save := world.save_state()
	pedlar.get_parent().queue_free()
	world.load_state(save)
	await frames(2)
	assert_eq(spawn("Pedlar").get_fact("gold"), 41)


func test_a_body_that_is_taken_out_of_a_doomed_level_joins_the_loaded_story() -> void:
	var level := enter(cave)
	var diary := level.get_node("Diary")
	var save := world.save_state()
	level.queue_free()
	world.load_state(save)
	diary.reparent(world)
	await frames(3)
	diary.free()
	assert_true(world.was_removed("diary"))


## Queues a body, an entity node, and a body that has been taken out of the tree.
func _take_three(level: Node) -> void:
	assert_eq(_removals(level), NONE)
	level.get_node("Coin").queue_free()
	npc(level, "Diary").queue_free()
	var rat := level.get_node("Rat")
	level.remove_child(rat)
	rat.queue_free()


func _removals(level: Node) -> Array:
	return BODIES.keys().map(func(body: String) -> bool: return npc(level, body).is_removed())
