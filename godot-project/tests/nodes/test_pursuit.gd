extends "res://tests/farm_test.gd"
## Replacing and dropping the goal that a script has put first.


func test_a_pursued_goal_can_be_replaced_and_dropped() -> void:
	add_entity(Vector3.ZERO, {"kind": "object", "types": ["anvil"]})
	var idler := add_brain({"stereotype": "idler"})
	idler.pursue("earn")
	var walk := advance_to(idler, "go")
	idler.pursue("make_a_nail")
	assert_false(walk.is_running())
	var forging := advance_to(idler, "forge")
	assert_eq(idler.get_pursued_goal(), "make_a_nail")
	assert_true(idler.stop_pursuing())
	assert_false(forging.is_running() or idler.stop_pursuing())
	world.advance(A_GOOD_WHILE)
	assert_eq(
		[idler.get_pursued_goal(), idler.get_fact("nails"), idler.get_fact("gold")], ["", 0, 7]
	)


func test_pursue_fills_the_roles_of_the_goal() -> void:
	var spot := NpcRole.new()
	spot.name = "spot"
	spot.of_type = "place"
	var visit := NpcGoal.new()
	visit.name = "visit"
	visit.roles = [spot]
	visit.when = "false"
	visit.wants = "actor.place == spot"
	world.rules = [visit]
	var idler := add_brain({"stereotype": "idler"})
	expect_error("NpcBrain.pursue: unknown role `spit`")
	idler.pursue("visit", {"spit": "plot3"})
	idler.pursue("visit", {"spot": "plot3"})
	world.advance(A_GOOD_WHILE)
	assert_eq(idler.get_fact("place"), "plot3")
