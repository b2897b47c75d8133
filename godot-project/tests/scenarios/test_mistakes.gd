extends "res://tests/farm_test.gd"
## A mistake gets a message, changes nothing, and never panics.


func test_a_misspelt_storyworld_names_the_file_line_and_cure() -> void:
	world = add_world(FIXTURES + "misspelt_storyworld.xml")
	expect_error("misspelt_storyworld.xml:4:17: unknown property `glod`")
	assert_false(world.is_loaded())
	assert_contains(world.get_problems()[0], "did you mean `gold`?")


func test_calls_on_a_world_that_did_not_load_are_refused() -> void:
	world = add_world(FIXTURES + "missing.xml")
	world.running = true
	var brain := add_brain()
	expect_error("missing.xml: cannot read the file")
	expect_error("the storyworld did not load")
	await frames(5)
	world.advance(1)
	assert_eq([world.get_ids().size(), world.get_tick(), brain.get_fact("gold")], [0, 0, null])
	assert_false(world.get_message_manager().send("ann", "bob", "Hello"))
	assert_eq(world.get_planner().get_statistics().plans, 0)


func test_a_brain_with_mistakes_logs_them_all_and_does_not_join() -> void:
	var file := FIXTURES + "misspelt_character.xml"
	var brain := add_brain({"character_file": file, "traits/gred": 1, "facts/speed": Vector2.ONE})
	expect_error("misspelt_character.xml:3:6: unknown property `glod`; did you mean `gold`?")
	expect_error("%s: unknown property `gred`; did you mean `greed`?" % brain.get_path())
	expect_error("%s: `speed`: expected a number, a flag or an id, got Vector2" % brain.get_path())
	await frames()
	assert_eq(world.get_ids(), [])


func test_a_misspelt_name_in_a_call_gets_a_suggestion() -> void:
	var farmer := add_brain({"character_id": "ann"})
	expect_error("NpcBrain.get_fact: unknown property `glod`; did you mean `gold`?")
	assert_eq(farmer.get_fact("glod"), null)
	expect_error("NpcBrain.perform: unknown action `wrok`; did you mean `work`?")
	assert_contains(farmer.perform("wrok").reason, "unknown action")
	expect_error("NpcBrain.goals: unknown goal `eran`; did you mean `earn`?")
	farmer.goals = ["eran"]
	assert_eq(farmer.goals, [])
	expect_error("NpcBrain.set: unknown field `traits/gred`; did you mean `traits/greed`?")
	farmer.set("traits/gred", 1)
	expect_error("NpcWorld.get_fact: unknown thing `anne`; did you mean `ann`?")
	world.get_fact("anne", "gold")


func test_no_value_of_any_type_panics_or_changes_anything() -> void:
	var farmer := add_brain({"character_id": "ann"})
	var post := world.get_message_manager()
	var freed := Node.new()
	var junk := [NAN, INF, -1e300, 1 << 62, "nonsense", [1], {1: 2}, Vector3.ONE, self, freed]
	junk += [RefCounted.new(), Callable(), add_brain({"world": add_world()})]
	var typed: Dictionary[int, Node] = {1: self}
	junk.append(typed)
	freed.free()
	for call_name: String in ["NpcBrain.", "NpcWorld.", "NpcMessageManager."]:
		expect_error(call_name)
	for index in junk.size():
		for fact: String in ["gold", "alive", "spouse"]:
			assert_false(farmer.set_fact(fact, junk[index]))
		assert_false(farmer.set_relation("friendship", junk[index], 1))
		assert_false(farmer.perform("sell", {"market": junk[index]}).is_running())
		assert_eq(farmer.available_actions(junk[index]), [])
		assert_eq(farmer.interact(junk[index]).kind, "nothing")
		assert_eq(world.evaluate("self.alive", junk[index]), null)
		assert_false(post.report_death(farmer, junk[index]))
		assert_false(world.has_entity(junk[index]))
		farmer.set("relations/friendship", junk[index])
		world.remove_character(junk[index])
	assert_eq(["gold", "alive", "spouse"].map(farmer.get_fact), [0, true, ""])


func test_senseless_settings_are_refused() -> void:
	expect_error("NpcWorld.advance: time cannot go back")
	world.advance(-1)
	expect_error("NpcWorld.units_per_metre")
	expect_error("NpcWorld.consent_timeout")
	for number: float in [NAN, INF, -1.0]:
		world.units_per_metre = number
		world.consent_timeout = number
	expect_error("NpcWorld.seed: the story has started")
	world.seed = 9
	expect_error("NpcPlanner.nodes_per_tick")
	world.get_planner().nodes_per_tick = -1
	expect_error("NpcMessageManager.log_size")
	world.get_message_manager().log_size = -1
	assert_eq([world.units_per_metre, world.consent_timeout, world.seed], [0.0, 15.0, 1])


func test_calls_on_a_brain_outside_the_tree_are_refused() -> void:
	var brain := NpcBrain.new()
	expect_error("the node has not joined a world")
	brain.hold()
	assert_eq([brain.get_id(), brain.get_quests()], ["", []])
	assert_false(brain.perform("work").is_running())
	brain.free()
