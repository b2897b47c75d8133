extends "level_test.gd"
## A load, and the changes of scene that games make round it.

const YOU := {"is_player": true, "character_id": "you"}
const DOOR := Vector3(1, 0, 1)
const SAVED_SPOT := Vector3(31, 0, 11)
## More ticks than make ten seconds.
const A_LONG_PLAY := 700

var hills: String
var harbour: String
var save: PackedByteArray


## Makes a save in the hills, and stays there.
func before_each() -> void:
	super()
	hills = level_file("hills", {"You": YOU.merged({"at": DOOR})})
	harbour = level_file("harbour", {"You": YOU, "Gull": {"when_freed": "reset"}})
	var level := await _go(hills)
	_spawn_in(level).set_fact("gold", 41)
	level.get_node("You").position = SAVED_SPOT
	world.advance(1)
	save = world.save_state()


func test_loading_and_then_reloading_the_scene_keeps_a_passer_by() -> void:
	for ticks_of_fade: int in [0, 5]:
		world.load_state(save)
		world.advance(ticks_of_fade)
		_assert_is_as_saved(await _go(hills))


func test_the_same_in_another_run_of_the_game() -> void:
	await _relaunch_in(hills)
	_spawn_in(get_tree().current_scene)
	world.load_state(save)
	_assert_is_as_saved(await _go(hills))


func test_the_same_if_the_scene_is_changed_first_or_a_save_comes_between() -> void:
	get_tree().change_scene_to_file(hills)
	world.load_state(save)
	await frames(3)
	_assert_is_as_saved(get_tree().current_scene)

	world.load_state(save)
	get_tree().change_scene_to_file(hills)
	var between := world.save_state()
	await _relaunch_in(harbour)
	world.load_state(between)
	_assert_is_as_saved(await _go(hills))


func test_the_same_if_the_new_level_comes_before_the_old_one_is_freed() -> void:
	world.load_state(save)
	var old := get_tree().current_scene
	get_tree().root.remove_child(old)
	old.queue_free()
	var level := instance(hills)
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	assert_eq(npc(level, "You").get_id(), "you", "it joins while the old level is still there")
	_assert_is_as_saved(level)
	await frames(2)
	assert_eq(gold(level, ["Pedlar"]), [41])


func test_an_unnamed_passer_by_is_reported_and_not_lost_when_the_scene_is_reloaded() -> void:
	var stranger := _spawn_in(get_tree().current_scene, "")
	var id := stranger.get_id()
	world.load_state(world.save_state())
	await _go(hills)
	assert_eq([world.has_entity(id), world.get_load_report().size()], [true, 1])
	assert_contains(world.get_load_report()[0], id)


func test_passers_by_still_leave_when_the_player_plays_on_or_walks_out() -> void:
	world.load_state(save)
	world.advance(A_LONG_PLAY)
	_assert_is_afresh(await _go(hills))

	await _relaunch_in(hills)
	_spawn_in(get_tree().current_scene)
	world.load_state(save)
	await _go(harbour)
	_assert_is_afresh(await _go(hills))


func test_the_saved_position_waits_through_a_fade_in_another_level() -> void:
	var level := await _relaunch_in(harbour)
	world.load_state(save)
	assert_near(level.get_node("You").position, Vector3.ZERO)
	for _step in 5:
		level.get_node("You").position.x += 1.0
		world.advance(1)
	_assert_is_as_saved(await _go(hills))


func test_the_saved_position_is_given_to_no_other_level_and_only_once() -> void:
	await _relaunch_in(harbour)
	world.load_state(save)
	var spots := []
	for file: String in [harbour, hills, harbour, hills]:
		spots.append((await _go(file)).get_node("You").position)
	assert_eq(spots, [Vector3.ZERO, SAVED_SPOT, Vector3.ZERO, DOOR])


func test_a_spawned_player_is_tied_to_the_level_that_holds_it() -> void:
	var levels := [level_file("inn", {}), level_file("yard", {})]
	_spawn_in(await _relaunch_in(levels[0]), "You", YOU).get_parent().position = SAVED_SPOT
	world.advance(1)
	save = world.save_state()
	await _relaunch_in(levels[1])
	world.load_state(save)
	for index: int in [1, 0]:
		var you := _spawn_in(await _go(levels[index]), "You", YOU)
		world.advance(1)
		assert_near(you.get_parent().position, [SAVED_SPOT, Vector3.ZERO][index])


func test_the_saved_position_lapses_when_play_goes_on_elsewhere() -> void:
	await _relaunch_in(harbour)
	world.load_state(save)
	world.advance(A_LONG_PLAY)
	assert_near((await _go(hills)).get_node("You").position, DOOR)

	await _relaunch_in(harbour)
	world.load_state(save)
	world.set_fact("you", "place", "attic")
	assert_near((await _go(hills)).get_node("You").position, DOOR)


func test_a_load_before_the_level_reports_nobody_whose_node_may_yet_come() -> void:
	await _relaunch_in(harbour)
	var loads := record(world.loaded)
	world.load_state(save)
	assert_eq([loads[0][0].size(), world.get_load_report().size()], [0, 0])
	world.advance(A_LONG_PLAY)
	assert_contains(world.get_load_report()[0], "(Pedlar) is still waiting for a node at")
	assert_eq(_spawn_in(await _go(hills)).get_fact("gold"), 41)
	assert_eq(world.get_load_report(), PackedStringArray())


func _assert_is_as_saved(level: Node) -> void:
	_spawn_in(level)
	assert_eq(gold(level, ["Pedlar"]), [41])
	assert_eq(world.get_load_report(), PackedStringArray())
	assert_near(level.get_node("You").position, SAVED_SPOT)


func _assert_is_afresh(level: Node) -> void:
	_spawn_in(level)
	assert_eq(gold(level, ["Pedlar"]), [0])
	assert_eq(world.get_ids().size(), 2)
	assert_near(level.get_node("You").position, DOOR)


func _go(file: String) -> Node:
	get_tree().change_scene_to_file(file)
	await frames(3)
	return get_tree().current_scene


func _relaunch_in(file: String) -> Node:
	relaunch()
	return await _go(file)


func _spawn_in(level: Node, body_name: String = "Pedlar", properties: Dictionary = {}) -> NpcBrain:
	var body := Node3D.new()
	if body_name != "":
		body.name = body_name
	level.add_child(body)
	return add_brain(properties.merged({"name": "Npc"}), body)
