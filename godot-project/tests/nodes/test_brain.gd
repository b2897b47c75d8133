extends "res://tests/farm_test.gd"


func test_facts_have_the_types_of_their_properties() -> void:
	var ann := add_brain({"character_id": "ann"})
	var types := ["gold", "greed", "alive", "home"].map(ann.get_fact).map(typeof)
	assert_eq(types, [TYPE_INT, TYPE_FLOAT, TYPE_BOOL, TYPE_STRING])
	assert_eq([ann.get_fact("home"), ann.get_fact("spouse")], ["cottage", ""])


func test_a_change_is_announced_before_the_call_returns() -> void:
	var ann := add_brain({"character_id": "ann"})
	var bob := add_brain({"character_id": "bob"})
	var facts := record(ann.fact_changed)
	var relations := record(ann.relation_changed)
	assert_true(ann.set_fact("greed", 2.125))
	assert_true(ann.set_fact("spouse", bob.get_parent()))
	assert_true(ann.set_relation("friendship", bob, 3))
	assert_eq(facts, [["greed", 2.125], ["spouse", "bob"]])
	assert_eq(relations, [["friendship", "bob", 3.0]])
	assert_eq(
		[ann.get_relation("friendship", "bob"), bob.get_relation("friendship", ann)], [3.0, 5.0]
	)


func test_a_value_out_of_range_is_refused() -> void:
	var farmer := add_brain()
	expect_error("NpcBrain.set_fact: `greed` is from 0 to 10")
	assert_false(farmer.set_fact("greed", 11))
	assert_eq(farmer.get_fact("greed"), 4)


func test_a_held_character_stops_and_keeps_its_plan() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var plan := farmer.get_plan()
	farmer.hold()
	world.advance(200)
	assert_true(farmer.is_held())
	assert_false(step.is_running())
	assert_eq(farmer.get_step(), null)
	assert_eq(farmer.get_plan(), plan)
	farmer.release()
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func test_pursue_puts_a_goal_first() -> void:
	add_entity(Vector3.ZERO, {"kind": "object", "types": ["anvil"]})
	var farmer := add_brain()
	var deeds := record_deeds(farmer)
	farmer.pursue("make_a_nail")
	world.advance(300)
	assert_eq(deeds.slice(0, 2), ["forge", "work"])


func test_goals_and_actions_take_effect_at_once_and_empty_means_the_usual() -> void:
	var farmer := add_brain()
	var endings := record(advance_to(farmer, "work").finished)
	farmer.goals = ["make_a_nail"]
	assert_eq(endings, [[false]])
	farmer.goals = []
	endings = record(advance_to(farmer, "work").finished)
	farmer.actions = ["sell"]
	assert_eq(endings, [[false]])
	farmer.actions = []
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func test_a_character_is_named_by_the_brain_else_the_storyworld_else_its_body() -> void:
	var body := Node3D.new()
	body.name = "Gaffer"
	var gaffer := add_brain({}, body)
	assert_eq(gaffer.get_display_name(), "Gaffer")
	assert_eq(add_brain({"character_id": "ann"}).get_display_name(), "Ann")
	assert_eq(add_brain({"character_id": "bob", "display_name": "Rob"}).get_display_name(), "Rob")
	gaffer.display_name = "Hamfast"
	assert_eq(world.get_display_name(gaffer), "Hamfast")


func test_the_world_follows_a_players_body_and_no_planner_drives_it() -> void:
	var player := add_player(Vector3.ZERO, {"stereotype": "farmer"})
	var started := record(player.action_started)
	player.get_parent().position = FIELD
	world.advance(1)
	player.get_parent().position = STORE + Vector3(1, 5, 0)
	world.advance(100)
	assert_eq(world.get_position(player), Vector2(1, 20))
	assert_eq(player.get_fact("place"), "store")
	assert_eq(started, [])


func test_a_player_acts_from_where_its_body_is_now() -> void:
	var player := add_player()
	var ann := add_brain({"character_id": "ann", "goals": ["make_a_nail"]})
	assert_eq(player.available_actions(), ["borrow"])
	assert_eq(player.available_actions(ann), ["borrow"])
	player.get_parent().position = FIELD
	assert_eq(player.available_actions(), ["work"])
	assert_eq(player.describe_action("borrow", {"target": ann}), "borrow a nail from Ann")
	assert_eq(player.perform("borrow", {"lender": ann}).reason, "Ann was out of reach")
	player.get_parent().position = Vector3.ZERO
	var roles: Dictionary[String, Node] = {"lender": ann}
	var step := player.perform("borrow", roles)
	world.advance(30)
	assert_eq([step.succeeded, step.target, player.get_fact("nails")], [true, "ann", 1])


func test_a_player_is_asked_for_consent_and_silence_is_a_refusal() -> void:
	var lender := add_player(Vector3.ZERO, {"possessions/nails": 5, "display_name": "Lu"})
	var asker := add_player()
	var requests := record(lender.consent_requested)
	world.consent_timeout = 3
	var step := asker.perform("borrow", {"lender": lender})
	world.advance(50)
	assert_eq(requests[0].slice(1), [asker.get_id(), "borrow a nail from Lu"])
	assert_false(asker.answer_consent(requests[0][0], true), "only the one who is asked")
	assert_true(lender.answer_consent(requests[0][0], true))
	world.advance(2)
	assert_true(step.succeeded)

	step = asker.perform("borrow", {"lender": lender})
	world.advance(59)
	assert_true(step.is_running())
	world.advance(2)
	assert_contains(step.reason, "from Lu, but was refused")
	assert_false(lender.answer_consent(requests[1][0], true))
	assert_eq(lender.get_fact("nails"), 4)
