extends "res://tests/farm_test.gd"
## Nodes come and go, and characters carry on.


func test_a_reparented_brain_keeps_its_character_plan_and_step() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var before := [farmer.get_id(), farmer.get_plan()]
	var started := record(farmer.action_started)
	step.claim()
	farmer.get_parent().reparent(self)
	await frames()
	assert_eq([farmer.get_id(), farmer.get_plan()], before)
	assert_eq(world.get_ids().size(), 1)
	assert_eq(started, [[step]])
	assert_true(step.resumed)
	assert_false(step.is_claimed())


func test_a_character_with_an_id_lives_on_while_its_scene_is_unloaded() -> void:
	var ann := add_brain({"character_id": "ann"})
	advance_to(ann, "work").claim()
	ann.get_parent().free()
	world.advance(50)
	assert_eq([world.get_brain("ann"), world.get_fact("ann", "crops")], [null, 1])

	ann = add_brain({"character_id": "ann", "possessions/crops": 99})
	var started := record(ann.action_started)
	assert_eq(ann.get_fact("crops"), 1, "a living character keeps its own values")
	assert_eq([started.size(), started[0][0].action, started[0][0].resumed], [1, "work", true])
	assert_eq(world.get_ids(), ["ann"])


func test_a_reloaded_walker_picks_its_walk_up_where_the_character_has_got_to() -> void:
	var ann := add_walker(Node3D.new(), {"character_id": "ann"})
	world.advance(20)
	ann.get_parent().free()
	world.advance(30)
	var body := body_at(Vector3(0, 1, 0))
	ann = add_walker(body, {"character_id": "ann"})
	var at := world.get_position("ann")
	assert_near(at.x, 10.0, 1.0)
	assert_near(body.position, Vector3(at.x, 1, at.y))
	assert_true(ann.get_step().is_claimed())
	advance_to(ann, "work")
	assert_near(body.position, FIELD + Vector3.UP, 1.6)


func test_a_new_scene_takes_over_from_one_that_is_being_freed() -> void:
	var old := add_brain({"character_id": "ann"})
	old.set_fact("gold", 5)
	old.get_parent().queue_free()
	var fresh := add_brain({"character_id": "ann"})
	await frames(2)
	assert_eq([world.get_brain("ann"), fresh.get_fact("gold")], [fresh, 5])


func test_a_character_without_an_id_leaves_when_its_node_is_freed() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var id := farmer.get_id()
	farmer.free()
	assert_false(world.has_entity(id))
	assert_false(await step.finished)


func test_a_removed_character_has_its_step_cancelled_and_can_start_afresh() -> void:
	var ann := add_brain({"character_id": "ann"})
	var step := advance_to(ann, "sell")
	var finished := record(ann.action_finished)
	world.remove_character(ann)
	assert_eq(finished, [[step, false]])
	assert_false(world.has_entity("ann"))
	assert_eq(add_brain({"character_id": "ann"}).get_fact("crops"), 0)


func test_freeing_an_npc_while_its_handler_awaits_leaves_nothing_reserved() -> void:
	var run := run_godot(FIXTURES + "awaiting_handler.gd", ["free"])
	assert_eq([run.exit_code, run.errors.filter(_is_not_godots_leak)], [0, []])
	assert_contains(run.output, "the other smith has 1 nail")


func test_quitting_while_a_handler_awaits_is_no_crash() -> void:
	var run := run_godot(FIXTURES + "awaiting_handler.gd", ["quit"])
	assert_eq([run.exit_code, run.errors.filter(_is_not_godots_leak)], [0, []])
	assert_contains(run.output, "the anvil is claimed")


## Godot leaks the timer of a function whose node is freed during the await.
func _is_not_godots_leak(error: String) -> bool:
	return "ObjectDB instances leaked" not in error
