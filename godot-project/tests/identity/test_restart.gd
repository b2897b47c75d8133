extends "level_test.gd"
## Starting a story again.


func test_a_restart_tells_the_story_that_a_new_world_would() -> void:
	var stories := []
	for first_seed: int in [7, 3]:
		world.free()
		world = NpcWorld.new()
		world.seed = first_seed
		world.include_cast = true
		world.running = false
		add_child(world)
		if first_seed != 7:
			world.advance(200)
			world.remove_character("sheriff")
			assert_true(world.restart(7))
		world.advance(600)
		stories.append([world.seed, world.get_ids(), world.get_recent_events(200)])
	assert_eq(stories[1], stories[0])


func test_nodes_begin_again_where_they_began() -> void:
	world.free()
	world = add_world()
	var body := body_at(Vector3(1, 2, 0))
	var ann := add_walker(body, {"character_id": "ann", "possessions/gold": 5})
	var bob := add_brain({"character_id": "bob"})
	var step := advance_to(ann, "sell")
	world.remove_character(bob)
	var heard := []
	step.cancelled.connect(heard.append.bind("cancelled"))
	bob.joined.connect(heard.append.bind("joined"))
	world.restarted.connect(heard.append.bind("restarted"))
	world.restart(2)
	await frames()
	assert_eq(heard, ["cancelled", "joined", "restarted"])
	assert_eq([world.get_tick(), ann.get_fact("gold"), ann.get_fact("crops")], [0, 5, 0])
	assert_near(body.position, Vector3(1, 2, 0))
	assert_eq(world.get_position("ann"), Vector2(1, 0))


func test_the_automatic_world_forgets_its_dead_when_the_scene_is_reloaded_after_a_restart() -> void:
	world.free()
	get_tree().change_scene_to_file(level_file("street", {"Ann": {}}))
	await frames(3)
	world = npc(get_tree().current_scene, "Ann").get_world_node()
	world.get_message_manager().report_death(npc(get_tree().current_scene, "Ann"))
	world.restart(5)
	get_tree().reload_current_scene()
	await frames(3)
	assert_true(npc(get_tree().current_scene, "Ann").get_fact("alive"))
	assert_eq([world.get_ids().size(), world.seed], [1, 5])


func test_a_handler_can_restart_in_the_middle_of_a_tick() -> void:
	world.free()
	world = add_world()
	var ann := add_brain({"character_id": "ann"})
	ann.goal_chosen.connect(world.restart.bind(2).unbind(1), CONNECT_ONE_SHOT)
	world.advance(10)
	assert_eq([world.get_tick(), world.seed], [0, 2])
	world.advance(A_GOOD_WHILE)
	assert_eq(ann.get_fact("gold"), 30)
