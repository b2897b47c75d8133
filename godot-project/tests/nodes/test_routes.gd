extends EngineTest

var world: NpcWorld
var tim: NpcBrain
var player: NpcBrain


func before_each() -> void:
	world = NpcWorld.new()
	world.storyworld = "mainframe"
	add_child(world)
	tim = add_brain("tim")
	add_brain("john")
	player = add_brain("player")


func add_brain(id: String) -> NpcBrain:
	var brain := NpcBrain.new()
	brain.character_id = id
	brain.is_player = id == "player"
	world.add_child(brain)
	return brain


func actions_of(route: Array) -> Array:
	return route.map(func(step: Dictionary) -> String: return step.action)


func test_a_quest_has_a_reason_routes_and_objectives() -> void:
	player.set_player_model({"actions": {"solve_code": {"succeeded": 1}}})
	var quest: NpcQuest = tim.interact(player).quest
	assert_eq(
		[quest.name, quest.kind, quest.reason],
		["mend_the_mainframe", "repair", "Tim wants to have the mainframe working again."]
	)
	assert_eq([quest.routes.size(), actions_of(quest.routes[0])], [4, ["reprogram"]])
	assert_eq(
		quest.objectives,
		[
			{"text": "Reprogram the mainframe", "done": false, "destination": "old_mainframe"},
			{"text": "Report back to Tim", "done": false, "destination": "tim"},
		]
	)


func test_signals_follow_a_failed_step_and_a_second_try() -> void:
	var quest := tim.offer_quest(player)
	var heard := []
	quest.routes_changed.connect(func() -> void: heard.append(quest.routes.size()))
	quest.became_ready.connect(func() -> void: heard.append("ready"))
	quest.ended.connect(func(state: String) -> void: heard.append(state))
	quest.accept()
	player.set_fact("place", "lab")
	for succeeds: bool in [false, true]:
		var step := player.perform("reprogram")
		assert_eq(step.atomic_action, "solve_code")
		step.finish(succeeds)
		world.advance(1)
	tim.interact(player)
	assert_eq(heard, [3, 0, "ready", "done"])
	assert_eq(player.get_player_model().actions.solve_code, {"succeeded": 1, "failed": 1})


func test_dialogue_conditions_need_no_quest_object() -> void:
	assert_true(tim.has_quest_for(player))
	assert_eq([tim.get_quest_state("mend_the_mainframe"), tim.get_quests()], ["", []])
	tim.offer_quest(player).accept()
	assert_false(tim.has_quest_for(player))
	player.get_quest("mend_the_mainframe").abandon()
	assert_eq(player.get_quest_state("mend_the_mainframe"), "abandoned")
	assert_eq(tim.offer_quest(player, "mend_the_mainframe").state, "offered")
	expect_error("did you mean `mend_the_mainframe`")
	tim.get_quest_state("mend_the_mainframes")


func test_a_player_model_survives_json_and_a_bad_one_is_refused() -> void:
	var model := {
		"personalisation": "negative", "actions": {"solve_code": {"succeeded": 2, "failed": 1}}
	}
	assert_true(player.set_player_model(JSON.parse_string(JSON.stringify(model))))
	var quest := tim.offer_quest(player)
	assert_ne(actions_of(quest.routes[0]), ["reprogram"])
	expect_error("`-1` is not a count")
	assert_false(player.set_player_model({"actions": {"take": {"failed": -1}}}))
	assert_eq(player.get_player_model(), model)
	player.set_personalisation("positive")
	assert_eq(actions_of(quest.routes[0]), ["reprogram"])


func test_a_goal_given_to_a_player_is_a_quest() -> void:
	assert_true(player.give_goal("mend_the_mainframe", {"machine": "old_mainframe"}))
	assert_eq(player.get_quest_state("mend_the_mainframe"), "active")


## A quest and a step that each hold, and are held by, a lambda.
func entangled() -> Array[WeakRef]:
	var quest := tim.offer_quest(player, "mend_the_mainframe")
	_hold_by_every_signal(quest)
	quest.accept()
	player.set_fact("place", "lab")
	var step := player.perform("reprogram")
	_hold_by_every_signal(step)
	return [weakref(quest), weakref(step)]


func _hold_by_every_signal(object: Object) -> void:
	for each in ClassDB.class_get_signal_list(object.get_class(), true):
		object.connect(each.name, func(_argument = null) -> void: object.get_class())


func assert_freed(held: Array[WeakRef]) -> void:
	await frames(2)
	assert_eq(held.filter(func(it: WeakRef) -> bool: return it.get_ref() != null), [])


func test_a_lambda_does_not_keep_an_ended_quest_or_step_alive() -> void:
	var held := entangled()
	held[1].get_ref().finish(false)
	held[0].get_ref().abandon()
	await assert_freed(held)


func test_nor_those_that_a_load_has_replaced() -> void:
	var saved := world.save_state()
	var held := entangled()
	world.load_state(saved)
	await assert_freed(held)


func test_nor_those_of_a_freed_world() -> void:
	var held := entangled()
	world.queue_free()
	await assert_freed(held)
