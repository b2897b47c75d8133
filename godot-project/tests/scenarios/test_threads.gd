extends "res://tests/farm_test.gd"
## A call from another thread gets an error, and changes nothing.

const REFUSAL := ": it was called from another thread"


func on_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_each_class_refuses_a_call() -> void:
	var farmer := add_walker(Node3D.new(), {"character_id": "ann"})
	var player := add_player()
	var anvil := add_entity(FIELD, {"kind": "object"})
	var step := advance_to(farmer, "work")
	var quest: NpcQuest = farmer.interact(player).quest
	var manager := world.get_message_manager()
	var mover := farmer.get_parent().get_node("Mover")
	var save := world.save_state()
	for attempt: Array in [
		[farmer, "set_fact", "gold", 77],
		[farmer, "get_goal"],
		[player, "perform", "work"],
		[anvil, "get_id"],
		[step, "finish"],
		[step, "claim"],
		[quest, "accept"],
		[quest, "is_ready"],
		[world, "advance", 5],
		[world, "get_tick"],
		[world, "get_problems"],
		[world, "get_planner"],
		[world, "load_state", save],
		[world, "save_state"],
		[manager, "report", "work", "ann"],
		[world.get_planner(), "get_statistics"],
		[mover, "is_moving"],
	]:
		expect_error("%s.%s%s" % [attempt[0].get_class(), attempt[1], REFUSAL])
		on_thread(func() -> void: attempt[0].callv(attempt[1], attempt.slice(2)))
	await frames(2)
	assert_true(world.save_state() == save)


func test_each_class_refuses_a_setting() -> void:
	var farmer := add_brain()
	var anvil := add_entity(FIELD, {"kind": "object"})
	var planner := world.get_planner()
	var save := world.save_state()
	expect_error("NpcBrain.set" + REFUSAL)
	on_thread(func() -> void: farmer.set("traits/greed", 9))
	for attempt: Array in [
		[farmer, "goals", PackedStringArray(["earn"])],
		[farmer, "is_player", true],
		[farmer, "character_id", "bob"],
		[anvil, "types", PackedStringArray(["anvil"])],
		[anvil, "zone", "cellar"],
		[world, "population", 9],
		[world, "noise", "none"],
		[planner, "nodes_per_tick", 1],
	]:
		var before: Variant = attempt[0].get(attempt[1])
		expect_error("%s.%s%s" % [attempt[0].get_class(), attempt[1], REFUSAL])
		on_thread(func() -> void: attempt[0].set(attempt[1], attempt[2]))
		assert_eq(attempt[0].get(attempt[1]), before)
	assert_true(world.save_state() == save)


func test_a_thread_can_set_nodes_up_and_plan_and_generate() -> void:
	var planner := world.get_planner()
	var work := func() -> Array:
		var brain := NpcBrain.new()
		brain.character_id = "ann"
		brain.set("traits/greed", 9)
		var plan := planner.plan({"done": false}, "done", [{"name": "do", "does": "done = true"}])
		return [brain, plan.status, NpcGenerator.new().generate(1).size()]
	var made: Array = on_thread(work)
	world.add_child(made[0])
	assert_eq([made[0].get_fact("greed"), made[1], made[2]], [9.0, "found", 1])


func test_a_thread_can_free_what_has_left_the_tree() -> void:
	var farmer := add_brain()
	var body := farmer.get_parent()
	advance_to(farmer, "work")
	world.remove_child(body)
	on_thread(func() -> void: body.free())
	await frames(2)
	assert_eq(world.get_ids(), [])
	var endings := record(advance_to(add_brain(), "work").finished)
	remove_child(world)
	on_thread(func() -> void: world.free())
	await frames(2)
	assert_eq(endings, [[false]])
