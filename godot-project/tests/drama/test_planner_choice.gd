extends "res://tests/drama/story_test.gd"

const BAKING: Array[Dictionary] = [
	{"name": "buy", "cost": 9, "does": "has_cake = true"},
	{"name": "bake", "cost": 2, "does": "has_cake = true"},
	{"name": "eat", "needs": "has_cake", "does": "has_cake = false; fed = true"},
]


func test_a_goals_planner_wins_over_the_brains_which_wins_over_the_worlds() -> void:
	world.storyworld = FIXTURES + "kitchen.xml"
	var plain := add_brain()
	var general := add_brain({"planner": "graphplan"})
	var by_goal: Dictionary[String, String] = {"drink": "htn", "": ""}
	var particular := add_brain({"planner": "graphplan", "goal_planners": by_goal})
	var brains := [plain, general, particular]
	var planner_of := func(brain: NpcBrain) -> String: return brain.get_planner("drink")
	assert_eq(brains.map(planner_of), ["htn", "graphplan", "htn"])
	world.get_planner().default_planner = "goap"
	assert_eq(brains.map(planner_of), ["goap", "graphplan", "htn"])
	world.advance(2)
	var methods_of := func(brain: NpcBrain) -> int: return brain.get_explanation().methods.size()
	assert_eq(brains.map(methods_of), [0, 0, 1])
	world.get_planner().default_planner = ""
	assert_eq(plain.get_planner("drink"), "htn")


func test_goap_serves_a_goal_that_the_default_planner_cannot() -> void:
	world.get_planner().default_planner = "graphplan"
	var farmer := add_brain()
	assert_eq(farmer.get_planner("earn"), "graphplan")
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func test_a_brain_that_chooses_graphplan_for_arithmetic_does_not_join() -> void:
	expect_error("Graphplan does no arithmetic, but for `earn`")
	expect_error("Graphplan does no arithmetic, but for `make_a_nail`")
	add_brain({"planner": "graphplan"})
	add_brain({"goal_planners": {"earn": "graphplan"}})
	await frames(2)
	assert_eq(world.get_ids().size(), 0)


func test_a_brain_with_a_mistaken_choice_does_not_join() -> void:
	expect_error("did you mean `goap`?")
	add_brain({"planner": "gaop"})
	expect_error("did you mean `earn`?")
	add_brain({"goal_planners": {"eran": "goap"}})
	expect_error("`goal_planners`: expected a string, got int")
	add_brain({"goal_planners": {"earn": 5}})
	await frames(2)
	assert_eq(world.get_ids().size(), 0)


func test_planners_are_fixed_once_a_brain_joins() -> void:
	var farmer := add_brain({"goal_planners": {"earn": "goap"}})
	await farmer.joined
	expect_error("NpcBrain.planner: the brain has joined")
	farmer.planner = "htn"
	expect_error("NpcBrain.goal_planners: the brain has joined")
	farmer.goal_planners = {}
	assert_eq([farmer.planner, farmer.goal_planners], ["", {"earn": "goap"}])
	assert_true(farmer.goal_planners.is_read_only())


func test_choices_are_saved_with_a_scene_and_are_not_shared() -> void:
	var brain := NpcBrain.new()
	brain.planner = "htn"
	brain.goal_planners["earn"] = "goap"
	var scene := PackedScene.new()
	scene.pack(brain)
	brain.free()
	var copy: NpcBrain = scene.instantiate()
	assert_eq([copy.planner, copy.goal_planners], ["htn", {"earn": "goap"}])
	copy.free()
	assert_eq(add_brain().goal_planners, {})


func test_orientation_and_willingness_follow_from_a_brains_actions() -> void:
	open_story("cake")
	var greta := add_brain({"character_id": "greta"})
	assert_eq(greta.get_orientation(), "good")
	assert_near(greta.get_willingness("sweep"), 0.8)
	assert_near(greta.get_willingness("snatch"), 0.2)
	assert_near(greta.get_willingness("eat"), 1.0)
	greta.actions = ["sweep", "snatch", "cheat"]
	assert_eq(greta.get_orientation(), "bad")
	greta.actions = ["sweep", "snatch"]
	assert_eq(greta.get_orientation(), "")


func test_unknown_names_are_errors() -> void:
	var farmer := add_brain()
	expect_error("NpcBrain.get_planner: unknown goal `eran`")
	assert_eq(farmer.get_planner("eran"), "")
	expect_error("NpcBrain.get_willingness: unknown action `wrok`")
	assert_eq(farmer.get_willingness("wrok"), 0.0)
	expect_error("NpcPlanner.default_planner: unknown planner `gaop`")
	world.get_planner().default_planner = "gaop"
	assert_eq(world.get_planner().default_planner, "")


func test_graphplan_plans_on_its_own_and_picks_the_cheaper_route() -> void:
	var state := {"has_cake": false, "fed": false}
	var result := world.get_planner().plan(state, "fed", BAKING, "graphplan")
	assert_eq([result.status, Array(result.actions), result.cost], ["found", ["bake", "eat"], 3.0])
	result = world.get_planner().plan(state, "fed", BAKING.slice(0, 2), "graphplan")
	assert_eq(result.status, "impossible")


func test_a_task_that_the_planner_cannot_take_is_an_error() -> void:
	var earning := [{"name": "work", "does": "gold += 1"}]
	var reasons := {
		"graphplan": "`work` adds to or takes from a number",
		"htn": "`htn` needs a storyworld's tasks",
		"gaop": "did you mean `goap`?",
	}
	for planner: String in reasons:
		expect_error(reasons[planner])
		var result := world.get_planner().plan({"gold": 0}, "gold >= 3", earning, planner)
		assert_eq(result.status, "error")
