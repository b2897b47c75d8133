extends "example_test.gd"
## The colony.


func before_each() -> void:
	await open("res://examples/colony/colony.tscn")


func test_workers_fell_haul_build_eat_and_sleep() -> void:
	set_time_limit(120.0)
	for node in ["Tree3", "Tree4", "Tree7", "Tree8", "Tree11", "Tree12", "Site1"]:
		await _click(example.get_node("Ground/" + node))
	await until(func(): return not world.get_ids("log").is_empty(), 20.0)
	assert_true(deeds("fell")[0].actor in ["ada", "bo"])
	var site: NpcEntity = example.get_node("Ground/Site1/Entity")
	await until(func(): return site.get_fact("work") > 0.4, 60.0)
	await take_picture("colony")
	assert_eq(_doing("build").size(), 2)
	await until(func(): return site.get_fact("built") and world.get_fact("yard", "logs") == 3, 40.0)
	assert_eq([deeds("fell").size(), get_tree().get_nodes_in_group("jobs").size()], [6, 17])
	assert_eq(events.filter(func(it): return it.kind == "failed"), [] as Array[Dictionary])
	world.advance(3500 - world.get_tick())
	await until(func(): return _doing("sleep").size() == 8, 20.0)
	assert_true(deeds("eat").size() >= 8)


func test_a_job_that_is_cancelled_is_dropped_and_keeps_its_progress() -> void:
	var tree: Node2D = example.get_node("Ground/Tree12")
	var entity: NpcEntity = tree.get_node("Entity")
	await _click(tree)
	await until(func(): return entity.get_fact("work") > 0.2, 20.0)
	await _click(tree)
	await until(func(): return world.get_reservations().is_empty(), 2.0)
	var work: float = entity.get_fact("work")
	await frames(120)
	assert_true(work < 0.7 and entity.get_fact("work") == work)


func test_a_picked_worker_takes_orders_in_turn() -> void:
	var dot := body_of("dot")
	await _click(dot)
	var picked: NpcBrain = (
		get_tree().get_nodes_in_group("workers").filter(func(it): return it.is_picked)[0].brain
	)
	for node in ["Tree12", "Tree16"]:
		await _click(example.get_node("Ground/" + node))
	assert_eq(picked.get_orders().size(), 2)
	await frames(10)
	await press("ui_cancel")
	assert_eq(picked.get_orders().size(), 0)


func _click(node: Node2D) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	event.position = node.get_global_transform_with_canvas() * Vector2(0, -16)
	get_viewport().push_input(event, true)
	await frames(1)


func _doing(action: String) -> Array:
	var steps := Array(world.get_ids("worker")).map(func(id): return world.get_brain(id).get_step())
	return steps.filter(func(step): return step != null and step.action == action)
