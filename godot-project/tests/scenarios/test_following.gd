extends "res://tests/farm_test.gd"
## Plans follow what a game does to the world, and bodies follow the plans.

const SECOND := 20


func before_each() -> void:
	world = add_world(FIXTURES + "wood.xml")


func add_tree(id: String, at: Vector3, is_marked := true) -> NpcEntity:
	var facts := {"marked": is_marked}
	return add_entity(at, {"entity_id": id, "kind": "object", "types": ["tree"], "facts": facts})


func test_a_goal_that_the_game_meets_is_dropped_in_mid_walk() -> void:
	var ann := add_walker()
	ann.set_fact("hunger", 8)
	world.advance(2 * SECOND)
	assert_eq(ann.get_goal(), "fed")
	ann.set_fact("hunger", 0)
	world.advance(SECOND + 1)
	assert_eq(ann.get_goal(), "")


func test_a_body_stops_when_its_order_is_cancelled() -> void:
	var oak := add_tree("oak", Vector3(80, 0, 0))
	var body := Node3D.new()
	add_walker(body)
	world.advance(2 * SECOND)
	oak.set_fact("marked", false)
	world.advance(10 * SECOND)
	assert_near(body.position.x, 10.0, 5.0)


func test_a_body_turns_to_a_much_nearer_target_that_joins() -> void:
	var oak := add_tree("oak", Vector3(200, 0, 0))
	add_walker()
	world.advance(SECOND)
	var elm := add_tree("elm", Vector3(8, 0, 4))
	world.advance(12 * SECOND)
	assert_eq([oak.get_fact("felled"), elm.get_fact("felled")], [false, true])


func test_the_one_marked_tree_is_found_in_a_forest() -> void:
	for number in 100:
		add_tree("tree%d" % number, Vector3(number * 0.1, 0, 0), false)
	var order := add_tree("order", Vector3(30, 0, 0))
	add_brain()
	world.advance(30 * SECOND)
	assert_true(order.get_fact("felled"))


func test_someone_idle_hides_within_a_quarter_of_a_second() -> void:
	var ann := add_brain()
	world.advance(10 * SECOND + 9)
	world.set_fact("world", "alarm", true)
	world.advance(5)
	assert_eq(ann.get_goal(), "flee")


func test_a_long_way_is_planned_a_stretch_at_a_time() -> void:
	var ann := add_brain()
	var goals := record(ann.goal_chosen)
	ann.pursue("rich")
	world.advance(200 * SECOND)
	assert_eq(goals, [["rich"]])
	assert_true(ann.get_fact("gold") > 190)
	assert_true(ann.get_explanation().is_partial)
	assert_contains(ann.explain(), "The rest will be planned after that.")
