extends "level_test.gd"
## A node's values and position apply once, and after that the story wins.

const BY_THE_DOOR := Vector3(1, 0, 0)
const DIARY := {"kind": "object", "entity_id": "diary", "at": BY_THE_DOOR}


func test_a_moved_or_taken_object_stays_so_and_its_next_node_is_told() -> void:
	var room := level_file("room", {"Diary": DIARY})
	for place: String in ["attic", ""]:
		var level := enter(room)
		assert_true(world.move_object("diary", place) if place else world.take_object("diary"))
		level.free()
		level = enter(room)
		var changes := record(npc(level, "Diary").fact_changed)
		await frames()
		assert_eq([world.get_fact("diary", "place"), changes], [place, [["place", place]]])
		level.free()


func test_the_same_goes_for_a_room_that_a_script_builds() -> void:
	var diary := add_entity(BY_THE_DOOR, {"entity_id": "diary"})
	world.set_fact("diary", "place", "attic")
	diary.get_parent().free()
	assert_eq(add_entity(BY_THE_DOOR, {"entity_id": "diary"}).get_fact("place"), "attic")


func test_a_taken_object_is_dropped_by_spawning_its_node_elsewhere() -> void:
	var diary := add_entity(BY_THE_DOOR, {"entity_id": "diary"})
	world.take_object("diary")
	diary.get_parent().free()
	assert_eq(add_entity(Vector3(51, 0, 0), {"entity_id": "diary"}).get_fact("place"), "attic")


func test_what_play_changed_before_the_first_node_came_is_kept() -> void:
	world.advance(1)
	world.move_object("diary", "attic")
	world.set_fact("diary", "wear", 9)
	var hall := {"kind": "place", "entity_id": "hall", "facts": {"radius": 7}}
	enter(level_file("room", {"Diary": DIARY.merged({"facts": {"wear": 1}}), "Hall": hall}))
	assert_eq([world.get_fact("diary", "place"), world.get_fact("diary", "wear")], ["attic", 9])
	assert_eq(world.get_fact("hall", "radius"), 7)


func test_a_pushed_crate_is_where_it_was_left_when_its_level_follows_a_load() -> void:
	var room := level_file("room", {"Crate": {"kind": "object", "at": Vector3(1, 2, 0)}})
	var level := enter(room)
	var id: String = npc(level, "Crate").get_id()
	level.get_node("Crate").position.x = 3.0
	npc(level, "Crate").sync_position()
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	level = enter(room)
	assert_eq(world.get_position(id), Vector2(3, 0))
	assert_near(level.get_node("Crate").position, Vector3(3, 2, 0))


func test_a_load_takes_back_a_push_that_came_after_the_save() -> void:
	var level := enter(level_file("room", {"Diary": DIARY}))
	var save := world.save_state()
	level.get_node("Diary").position.x = 3.0
	npc(level, "Diary").sync_position()
	world.load_state(save)
	assert_eq(world.get_position("diary"), Vector2(1, 0))
	assert_near(level.get_node("Diary").position, BY_THE_DOOR)


func test_an_update_moves_what_play_has_not_moved() -> void:
	var hall := {"kind": "place", "entity_id": "hall"}
	enter(level_file("room", {"Hall": hall, "Diary": DIARY}))
	var save := world.save_state()
	relaunch()
	hall.at = Vector3(0, 0, 9)
	enter(level_file("room", {"Hall": hall, "Diary": DIARY.merged({"at": Vector3(2, 0, 9)}, true)}))
	world.load_state(save)
	assert_eq(["hall", "diary"].map(world.get_position), [Vector2(0, 9), Vector2(2, 9)])


func test_a_level_that_follows_a_load_puts_the_player_where_they_were_saved() -> void:
	var room := level_file("room", {"You": {"is_player": true, "character_id": "you"}})
	enter(room).get_node("You").position = FIELD
	world.advance(1)
	var save := world.save_state()
	relaunch()
	var level := enter(room)
	world.load_state(save)
	level.free()
	level = enter(room)
	world.advance(1)
	assert_near(level.get_node("You").position, FIELD)

	level.free()
	level = enter(room)
	world.advance(1)
	assert_eq(world.get_position("you"), Vector2.ZERO, "a later level says where its door is")


func test_a_character_with_no_mover_starts_at_its_body_unless_it_has_a_home_or_a_place() -> void:
	var at := {"at": Vector3(33, 0, 12)}
	var bodies := {
		"Sailor": at,
		"Lodger": at.merged({"facts/home": "attic"}),
		"Bandit": at.merged({"character_id": "bandit"}),
	}
	var level := enter(level_file("quay", bodies))
	var ids := bodies.keys().map(func(body: String) -> String: return npc(level, body).get_id())
	world.advance(2)
	assert_eq(ids.map(world.get_position), [Vector2(33, 12), Vector2(50, 0), Vector2.ZERO])
