extends "res://tests/farm_test.gd"
## What nodes and scripts see when a save is loaded.


func test_loading_takes_the_world_back_and_resumes_the_step() -> void:
	var ann := add_brain({"character_id": "ann"})
	advance_to(ann, "work").claim()
	var tick := world.get_tick()
	var save := world.save_state()
	ann.get_step().finish()
	var later := advance_to(ann, "sell")
	var heard := []
	later.cancelled.connect(func() -> void: heard.append("cancelled"))
	ann.action_finished.connect(
		func(step: NpcStep, ok: bool) -> void: heard.append([step.action, ok])
	)
	ann.action_started.connect(
		func(step: NpcStep) -> void: heard.append([step.action, step.resumed])
	)
	world.loaded.connect(func(report: PackedStringArray) -> void: heard.append(report.size()))
	assert_eq(world.load_state(save), OK)
	assert_eq(heard, ["cancelled", ["sell", false], ["work", true], 0])
	assert_eq([world.get_tick(), ann.get_fact("crops")], [tick, 0])
	later.finish()
	assert_false(ann.get_step().is_claimed())
	world.advance(A_GOOD_WHILE)
	assert_eq(ann.get_fact("gold"), 30)


func test_a_walk_resumes_in_a_new_scene_from_where_it_was_saved() -> void:
	var body := Node3D.new()
	add_walker(body, {"character_id": "ann"})
	world.advance(50)
	var at := body.position
	var save := world.save_state()
	world.free()

	world = add_world()
	body = Node3D.new()
	var ann := add_walker(body, {"character_id": "ann", "possessions/gold": 99})
	assert_eq(world.load_state(save), OK)
	assert_true(at.x > 5 and at.x < 15)
	assert_near(body.position, at, 0.01)
	assert_eq(
		[ann.get_step().action, ann.get_step().resumed, ann.get_fact("gold")], ["go", true, 0]
	)
	advance_to(ann, "work")
	assert_near(body.position, FIELD, 1.6)


func test_brains_with_no_id_are_matched_by_path_even_if_they_come_after_the_load() -> void:
	_add_named("Ida").set_fact("nails", 1)
	_add_named("Jon").set_fact("nails", 2)
	var save := world.save_state()
	world.free()

	world = add_world()
	var jon := _add_named("Jon")
	world.load_state(save)
	world.load_state(world.save_state())
	assert_eq([_add_named("Ida").get_fact("nails"), jon.get_fact("nails")], [1, 2])
	assert_eq([_add_named("Kit").get_fact("nails"), world.get_ids().size()], [0, 3])


func test_every_event_is_kept_only_while_the_world_asks_for_it() -> void:
	world.free()
	world = add_world("village")
	world.include_cast = true
	world.keep_every_event = true
	world.advance(4 * 4800)
	var save := world.save_state()
	world.load_state(save)
	var early := range(1, 200)
	assert_eq(early.map(world.why).count([]), 0)
	world.free()
	world = add_world("village")
	world.load_state(save)
	assert_true(early.map(world.why).count([]) > 0)
	assert_true(world.save_state().size() < save.size())


func test_saved_places_objects_and_players_win_over_the_scene() -> void:
	var player := add_player(STORE)
	add_entity(STORE, {"entity_id": "store", "facts": {"ripe": 5}})
	add_entity(Vector3.ZERO, {"entity_id": "tongs", "kind": "object"})
	world.set_fact("store", "ripe", 1)
	world.set_fact("tongs", "place", "field")
	var save := world.save_state()
	player.get_parent().position = FIELD + Vector3.UP
	world.advance(1)
	world.load_state(save)
	assert_eq([world.get_fact("store", "ripe"), world.get_fact("tongs", "place")], [1, "field"])
	assert_near(player.get_parent().position, STORE + Vector3.UP)


func test_quests_messages_and_requests_come_back() -> void:
	var ann := add_brain({"character_id": "ann"})
	var player := add_player()
	var other := add_player(Vector3.ZERO, {"possessions/nails": 1})
	world.advance(1)
	var quest: NpcQuest = ann.interact(player).quest
	quest.accept()
	player.perform("borrow", {"lender": other})
	world.advance(1)
	var save := world.save_state()
	var asked := record(other.consent_requested)
	world.load_state(save)
	assert_eq([quest.state, quest.abandon()], ["lapsed", false])
	assert_eq([player.get_quests()[0].title, player.get_quests()[0].state], [quest.title, "active"])
	assert_eq(world.get_message_manager().get_log().size(), 1)
	assert_true(other.answer_consent(asked[0][0], true))
	world.advance(40)
	assert_eq(player.get_fact("nails"), 1)


func test_a_handler_can_save_and_load_in_the_middle_of_a_tick() -> void:
	var ann := add_brain({"character_id": "ann"})
	var reload := func(_goal: String) -> void: assert_eq(world.load_state(world.save_state()), OK)
	ann.goal_chosen.connect(reload, CONNECT_ONE_SHOT)
	var deeds := record_deeds(ann)
	world.advance(1)
	world.advance(A_GOOD_WHILE)
	assert_eq([deeds.count("sell"), ann.get_fact("gold")], [3, 30])


func test_a_brain_that_was_out_of_the_tree_cannot_touch_another_character() -> void:
	var save := world.save_state()
	var away := add_brain()
	away.get_id()
	var body := away.get_parent()
	world.remove_child(body)
	world.load_state(save)
	var newcomer := add_brain()
	newcomer.get_id()
	expect_error("it was out of the tree when a save was loaded")
	assert_false(away.set_fact("gold", 5))
	body.free()
	assert_eq([world.get_ids().size(), newcomer.get_fact("gold")], [1, 0])


func _add_named(body_name: String) -> NpcBrain:
	var body := Node3D.new()
	body.name = body_name
	var brain := add_brain({}, body)
	brain.name = "Brain"
	return brain
