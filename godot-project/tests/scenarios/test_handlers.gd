extends "res://tests/farm_test.gd"
## A signal handler may do anything.


func test_a_handler_can_change_goals_and_spawn_a_brain() -> void:
	var farmer := add_brain()
	var spawned: Array[NpcBrain] = []
	farmer.action_started.connect(
		func(_step: NpcStep) -> void:
			farmer.goals = ["make_a_nail"]
			spawned.append(add_brain())
			spawned.back().set_fact("gold", 20)
	)
	world.advance(A_GOOD_WHILE)
	assert_eq([farmer.get_fact("gold"), spawned.size(), spawned[0].get_fact("gold")], [0, 1, 30])


func test_a_handler_can_free_its_own_brain_or_another() -> void:
	var first := add_brain()
	var second := add_brain()
	var third := add_brain()
	var started := record(second.action_started)
	first.goal_chosen.connect(
		func(_goal: String) -> void:
			second.get_parent().free()
			first.queue_free()
	)
	world.advance(1)
	await frames(2)
	world.advance(A_GOOD_WHILE)
	assert_eq(started, [])
	assert_eq([world.get_ids().size(), third.get_fact("gold")], [1, 30])


func test_a_handler_can_free_the_brain_whose_call_it_is_answering() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	step.cancelled.connect(farmer.get_parent().free)
	farmer.hold()
	assert_eq(world.get_ids(), [])


func test_a_handler_can_free_the_world_in_the_middle_of_a_tick() -> void:
	var body := Node3D.new()
	add_child(body)
	var farmer := add_walker(body)
	var started := record(farmer.action_started)
	farmer.goal_chosen.connect(func(_goal: String) -> void: world.free())
	world.running = true
	await frames(10)
	assert_false(is_instance_valid(world))
	assert_eq(started, [])
	expect_error("NpcBrain.get_fact: its world has been freed")
	assert_eq(farmer.get_fact("gold"), null)


func test_signals_caused_by_a_handler_wait_their_turn() -> void:
	var farmer := add_brain()
	var heard := []
	farmer.fact_changed.connect(
		func(fact: String, _value: Variant) -> void:
			if fact == "gold":
				farmer.set_fact("crops", 1)
			heard.append("brain " + fact)
	)
	world.fact_changed.connect(
		func(_id: String, fact: String, _value: Variant) -> void: heard.append("world " + fact)
	)
	farmer.set_fact("gold", 1)
	assert_eq(heard, ["brain gold", "world gold", "brain crops", "world crops"])


func test_a_handler_can_advance_the_world_and_events_stay_in_order() -> void:
	var farmer := add_brain()
	add_brain()
	var ids := []
	world.event_happened.connect(
		func(event: Dictionary) -> void:
			ids.append(event.id)
			assert_eq(event.tick, world.get_tick() - 1, "each comes before the next tick")
	)
	farmer.goal_chosen.connect(func(_goal: String) -> void: world.advance(200), CONNECT_ONE_SHOT)
	world.advance(1)
	assert_eq(world.get_tick(), 201)
	assert_true(ids.size() > 4)
	assert_eq(ids, range(ids[0], ids[0] + ids.size()))


func test_a_handler_that_advances_without_end_is_stopped() -> void:
	var player := add_player()
	player.fact_changed.connect(
		func(_fact: String, gold: int) -> void:
			if gold < 40:
				player.set_fact("gold", gold + 1)
				world.advance(1)
	)
	expect_error("NpcWorld.advance: signal handlers keep calling it")
	player.set_fact("gold", 1)
