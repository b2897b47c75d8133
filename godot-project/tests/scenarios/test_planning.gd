extends "res://tests/farm_test.gd"
## A farmer's plans, as a script sees them.


func test_a_farmer_sells_only_at_the_shop_wherever_he_starts() -> void:
	for start: Vector3 in [Vector3.ZERO, FIELD, STORE]:
		var farmer := add_walker(body_at(start))
		var places := []
		farmer.action_started.connect(
			func(step: NpcStep) -> void:
				if step.action != "go":
					places.append([step.action, farmer.get_fact("place")])
					var centre := FIELD if step.action == "work" else STORE
					assert_near(farmer.get_parent().position, centre, 3.0)
		)
		world.advance(A_GOOD_WHILE)
		assert_eq(places.count(["work", "field"]), 3)
		assert_eq(places.count(["sell", "store"]), 3)
		assert_eq(places.size(), 6)


func test_a_goal_of_thirty_gold_takes_three_sales() -> void:
	var farmer := add_brain()
	var goals := record(farmer.goal_chosen)
	world.advance(1)
	assert_eq(goals, [["earn"]])
	assert_eq(farmer.get_goal(), "earn")
	assert_eq(farmer.get_plan(), ["work", "work", "work", "sell", "sell", "sell"])
	assert_contains(farmer.explain(), "sell a crop at the store")
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func test_a_lesser_goal_is_pursued_when_the_top_one_is_out_of_reach() -> void:
	add_entity(Vector3.ZERO, {"kind": "object", "types": ["anvil"]})
	var farmer := add_brain({"traits/greed": 10})
	world.set_fact("store", "open", false)
	world.advance(5)
	assert_eq(farmer.get_goal(), "make_a_nail")


func test_an_explanation_gives_each_rejection_with_its_live_values() -> void:
	var farmer := add_brain()
	world.advance(1)
	var nail: Dictionary = farmer.get_explanation().rejected_goals[0]
	assert_eq([nail.name, nail.reason], ["make_a_nail", "unwanted"])
	assert_contains(farmer.explain(), nail.text)
	farmer.set_fact("greed", 7)
	assert_eq(farmer.get_explanation().rejected_goals[0].values, {farmer.get_id() + ".greed": "7"})


func test_a_farmer_waits_calmly_for_a_shut_shop_and_then_resumes() -> void:
	var farmer := add_brain()
	var failures := record(farmer.plan_failed)
	advance_to(farmer, "sell")
	world.set_fact("store", "open", false)
	var searches: int = world.get_planner().get_statistics().searches
	world.advance(600)
	assert_eq(farmer.get_fact("gold"), 0)
	assert_eq(failures, [["earn", "impossible"]])
	assert_true(world.get_planner().get_statistics().searches - searches < 20)
	world.set_fact("store", "open", true)
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func test_a_farmer_picks_the_nearer_of_two_shops() -> void:
	var stall := add_entity(Vector3(28, 0, 0), {"entity_id": "stall", "types": ["shop"]})
	assert_eq(advance_to(add_brain(), "sell").target, "stall")
	stall.get_parent().position.x = 90
	stall.sync_position()
	assert_eq(advance_to(add_brain(), "sell").target, "store")


func test_only_one_of_two_farmers_gets_the_last_crop() -> void:
	add_entity(FIELD, {"entity_id": "field", "facts": {"ripe": 1}})
	var farmers := [add_brain({"possessions/gold": 20}), add_brain({"possessions/gold": 20})]
	var failures := farmers.map(func(it: NpcBrain) -> Array: return record(it.plan_failed))
	world.advance(A_GOOD_WHILE)
	assert_eq(farmers.map(func(it: NpcBrain) -> int: return it.get_fact("gold")), [30, 20])
	assert_eq(failures, [[], [["earn", "impossible"]]])
	assert_eq(world.get_fact("field", "ripe"), 0)


func test_two_farmers_take_turns_at_the_only_anvil() -> void:
	add_entity(Vector3.ZERO, {"kind": "object", "types": ["anvil"]})
	var smith := {"traits/greed": 10, "goals": ["make_a_nail"]}
	var smiths := [add_brain(smith), add_brain(smith)]
	for _tick in 400:
		world.advance(1)
		if smiths[0].get_step() != null:
			assert_eq(smiths[1].get_step(), null)
	assert_eq(smiths.map(func(it: NpcBrain) -> int: return it.get_fact("nails")), [1, 1])


func test_a_rule_can_name_one_character_and_a_goal_two_others() -> void:
	world = add_world(FIXTURES + "matchmaker.xml")
	world.include_cast = true
	var emma := add_brain({"character_id": "emma"})
	assert_eq(advance_to(emma, "introduce").roles, {"suitor": "robert"})
	world.advance(100)
	assert_eq(world.get_relation("fondness", "robert", "harriet"), 9)
