extends "res://tests/farm_test.gd"
## Rules that are written as resources, in a running game.


func test_an_action_a_goal_a_property_and_a_reaction_join_the_storyworld() -> void:
	var stall := _rule(
		NpcRole.new(), {"name": "stall", "of_type": "shop", "only_where": "stall.open"}
	)
	world.rules = [
		_rule(NpcProperty.new(), {"kind": "good", "name": "songs"}),
		_rule(
			NpcAction.new(),
			{"name": "sing", "at": "stall", "roles": [stall], "does": "actor.songs += 1"}
		),
		null,
		_rule(NpcGoal.new(), {"name": "fame", "priority": "9", "wants": "actor.songs >= 2"}),
		_rule(NpcReaction.new(), {"to": "sing", "does": "self.greed += 1"}),
	]
	var singer := add_brain({"stereotype": "idler"})
	world.advance(A_GOOD_WHILE)
	assert_eq([singer.get_fact("songs"), singer.get_fact("greed")], [2, 3.0])
	assert_eq(singer.get_fact("place"), "store")


func test_a_task_tries_its_methods_by_rank() -> void:
	var work := _rule(NpcSubtask.new(), {"action": "work"})
	var sell := _rule(NpcSubtask.new(), {"action": "sell", "filling": {"market": "store"}})
	var methods := [
		_rule(NpcMethod.new(), {"name": "hoard", "steps": [work]}),
		_rule(
			NpcMethod.new(),
			{"name": "trade", "rank": "2", "only_while": "store.open", "steps": [work, sell]}
		),
	]
	world.rules = [
		_rule(NpcTask.new(), {"name": "chores", "methods": methods}),
		_rule(NpcGoal.new(), {"name": "duty", "task": "chores", "pause": "900"}),
	]
	var deeds := record_deeds(add_brain({"stereotype": "idler"}))
	world.advance(A_GOOD_WHILE)
	assert_eq(deeds, ["work", "sell"])


func test_a_method_that_interrupts_takes_over_from_a_lesser_one() -> void:
	var work := _rule(NpcSubtask.new(), {"action": "work"})
	var shelter := {"name": "shelter", "interrupts": true, "when": "world.raining"}
	shelter.steps = [_rule(NpcSubtask.new(), {"action": "go", "filling": {"destination": "store"}})]
	var methods := [
		_rule(NpcMethod.new(), shelter), _rule(NpcMethod.new(), {"name": "toil", "steps": [work]})
	]
	world.rules = [
		_rule(NpcTask.new(), {"name": "chores", "methods": methods}),
		_rule(NpcGoal.new(), {"name": "duty", "task": "chores", "pause": "900"}),
	]
	var idler := add_brain({"stereotype": "idler"})
	var step := advance_to(idler, "work")
	world.set_fact("world", "raining", true)
	advance_to(idler, "go")
	assert_false(step.succeeded)
	assert_eq(idler.get_explanation().methods, ["shelter instead of trying to toil"])


func test_a_pattern_gives_a_goal_that_a_sequence_meets() -> void:
	var steps := [{"action": "work"}, {"action": "sell", "filling": {"market": "store"}}]
	steps = steps.map(func(step: Dictionary) -> Resource: return _rule(NpcSubtask.new(), step))
	var pauper := _rule(NpcRole.new(), {"name": "pauper", "only_where": "pauper.gold < 10"})
	var goal := _rule(NpcGoal.new(), {"name": "get_by", "for_role": "pauper", "action": "trade"})
	world.rules = [
		_rule(NpcAction.new(), {"name": "trade", "steps": steps}),
		_rule(NpcPattern.new(), {"name": "poverty", "roles": [pauper], "goals": [goal]}),
	]
	var idler := add_brain({"stereotype": "idler"})
	world.advance(A_GOOD_WHILE)
	assert_eq(idler.get_fact("gold"), 17)


func test_an_action_has_the_rarer_parts_of_its_element() -> void:
	var luck := _rule(NpcOutcome.new(), {"chance": "1", "does": "actor.nails += 1"})
	var doze := {"name": "doze", "until": "7", "retry": "5", "quiet": true, "idle": true}
	doze.merge({"lets": "wage = 3; pay = 2 * wage", "does": "actor.gold += pay"})
	doze.merge({"does_when": "pay == 6", "outcomes": [luck]})
	world.rules = [
		_rule(NpcAction.new(), doze),
		_rule(NpcGoal.new(), {"name": "rest", "action": "doze", "pause": "900"}),
	]
	var idler := add_brain({"stereotype": "idler"})
	var gold: int = idler.get_fact("gold")
	world.advance(100)
	assert_eq(idler.get_fact("gold"), gold, "it is not yet seven")
	world.advance(A_GOOD_WHILE)
	assert_eq([idler.get_fact("gold"), idler.get_fact("nails")], [gold + 6, 1])


func test_a_quest_is_a_resource_too() -> void:
	var job := {"name": "nails", "needs": "player.nails > 0", "reward": "2", "reward_good": "gold"}
	world.rules = [_rule(NpcQuestRule.new(), job)]
	assert_true(world.is_loaded())


func test_a_mistake_in_any_expression_is_traced_to_its_property() -> void:
	var checked := 0
	for kind in ClassDB.get_inheriters_from_class("Resource"):
		if not kind.begins_with("Npc") or not ClassDB.can_instantiate(kind):
			continue
		for property in ClassDB.class_get_property_list(kind, true):
			var rule: Resource = ClassDB.instantiate(kind)
			var field := NpcWorkbench.get_rule_field(rule, property.name)
			if field.get("holds") != "expression" or kind in ["NpcRole", "NpcMethod", "NpcOutcome"]:
				continue
			_rule(rule, {"name": "probe", property.name: "glod = glod"})
			if rule is NpcPattern:
				rule.roles = [_rule(NpcRole.new(), {"name": "one"})]
				rule.goals = [NpcGoal.new()]
			var blamed := NpcWorkbench.check_rule(rule, null).map(func(it): return it.property)
			assert_true(property.name in blamed, "%s.%s" % [kind, property.name])
			checked += 1
	assert_true(checked > 30, "the expressions are found")


## The scene sets every property that the first rule resources had.
func test_a_scene_from_before_the_resources_had_every_part_opens_whole() -> void:
	var path := FIXTURES + "early_rules.tscn"
	var opened: NpcWorld = load(path).instantiate()
	world.free()
	add_child(opened)
	assert_eq(Array(opened.get_problems()), [])
	assert_true(opened.is_loaded())
	var written := RegEx.create_from_string("(?m)^(\\w+) = (.*)$")
	for section in FileAccess.get_file_as_string(path).split("[sub_resource ").slice(1):
		var rule := load("%s::%s" % [path, section.get_slice('"', 3)])
		for line in written.search_all(section.get_slice("[node", 0)):
			var value: Variant = rule.get(line.get_string(1))
			if value is Array or value is Dictionary:
				assert_false(value.is_empty(), line.get_string())
			else:
				assert_eq(value, str_to_var(line.get_string(2)), line.get_string())


## Scenario 17.
func test_a_typo_is_reported_with_its_resource_and_property() -> void:
	var role := _rule(NpcRole.new(), {"name": "mark", "only_where": "mark.glod > 0"})
	world.rules = [_rule(NpcAction.new(), {"name": "beg", "roles": [role]})]
	expect_error("rules[0].roles[0].only_where (NpcRole mark): unknown property `glod`")
	assert_false(world.is_loaded())
	assert_contains(world.get_problems()[0], "did you mean `gold`?")


func test_a_list_that_holds_itself_or_a_stranger_is_a_mistake() -> void:
	var action := _rule(NpcAction.new(), {"name": "beg"})
	action.roles = [action]
	world.rules = [action, Curve.new()]
	expect_error("unknown")
	assert_eq(world.get_problems().size(), 2)
	action.roles = []


func test_a_new_resource_shows_its_main_fields_first() -> void:
	var firsts := func(kind: String) -> Array:
		return ClassDB.class_get_property_list(kind, true).slice(0, 3).map(func(it): return it.name)
	assert_eq(firsts.call("NpcAction"), ["name", "needs", "does"])
	assert_eq(firsts.call("NpcGoal"), ["name", "wants", "action"])


func test_a_resources_mistakes_speak_of_its_fields_and_not_of_xml() -> void:
	var said := func(rule: Resource, values: Dictionary) -> String:
		var findings := NpcWorkbench.check_rule(_rule(rule, values), null)
		return "\n".join(findings.map(func(it): return it.message))
	assert_eq(said.call(NpcAction.new(), {}), "fill in Name")
	assert_eq(said.call(NpcGoal.new(), {"name": "fame"}), "a goal needs Wants, Action or Task")
	assert_eq(
		said.call(NpcPattern.new(), {"name": "feud"}),
		"a pattern needs an NpcRole under Roles and an NpcGoal under Goals"
	)
	assert_contains(said.call(NpcTask.new(), {"name": "chore"}), "one NpcMethod under Methods")
	assert_contains(said.call(NpcAction.new(), {"name": "a", "consent": "true"}), "Consent needs")
	assert_contains(said.call(NpcAction.new(), {"name": "a", "tells_about": "a"}), "in Tells Role")
	for kind in [NpcQuestRule, NpcReaction, NpcProperty, NpcTask, NpcPattern, NpcGoal]:
		for values in [{}, {"name": "probe"}]:
			var message: String = said.call(kind.new(), values)
			assert_false("<" in message or '="' in message, message)


func test_rules_are_fixed_once_the_story_starts() -> void:
	world.advance(1)
	expect_error("the story has started")
	world.rules = [NpcGoal.new()]
	assert_eq(world.rules, [])


func _rule(rule: Resource, values: Dictionary) -> Resource:
	for property: String in values:
		rule.set(property, values[property])
	return rule
