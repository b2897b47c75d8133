extends "level_test.gd"
## A scene and a save from the first release, in which hardly anything has an id.

const STREET := "res://tests/identity/fixtures/format_1/street.tscn"
const SAVE := "res://tests/identity/fixtures/format_1/street.save"


func test_it_opens_whole_and_its_villagers_then_outlive_their_level() -> void:
	var level := enter(STREET)
	var spawned := [spawn("Rolf"), spawn(), spawn()]
	assert_eq(world.load_from_file(SAVE), OK)
	assert_eq([world.get_load_report(), world.get_ids().size()], [PackedStringArray(), 6])
	assert_eq(spawned.map(func(it: NpcBrain) -> int: return it.get_fact("gold")), [3, 4, 5])
	_assert_is_as_saved(level)
	level.free()
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	_assert_is_as_saved(enter(STREET))


func test_its_level_may_come_after_the_load_and_after_another_save() -> void:
	world.load_from_file(SAVE)
	world.load_state(world.save_state())
	_assert_is_as_saved(enter(STREET))
	assert_eq([spawn("Rolf").get_fact("gold"), world.get_ids().size()], [3, 6])


func test_its_unnamed_nodes_are_not_guessed_at_once_their_number_has_changed() -> void:
	enter(STREET)
	var spawned := [spawn("Rolf"), spawn()]
	expect_error("no node is certainly its own")
	world.load_from_file(SAVE)
	assert_eq(spawned.map(func(it: NpcBrain) -> int: return it.get_fact("gold")), [3, 0])
	assert_eq(world.get_load_report().size(), 2)


func _assert_is_as_saved(level: Node) -> void:
	assert_eq([gold(level, ["Ann", "Bob"]), npc(level, "Cart").get_fact("wear")], [[1, 2], 7])
	assert_eq(npc(level, "Diary").get_fact("place"), "attic")
	npc(level, "You").get_id()
	assert_near(level.get_node("You").position, Vector3(20, 0, 0))
