extends "res://tests/farm_test.gd"

const FARMING: Array[Dictionary] = [
	{"name": "work", "cost": 2, "does": "crops += 1"},
	{"name": "sell", "needs": "crops >= 1", "does": "crops -= 1; gold += 10"},
]

var planner: NpcPlanner


func before_each() -> void:
	super()
	planner = world.get_planner()


func test_it_plans_on_its_own_with_flags_and_numbers() -> void:
	var actions := FARMING + [{"name": "rob", "cost": 0.5, "needs": "dark", "does": "gold += 30"}]
	var by_day := planner.plan({"crops": 0, "gold": 0, "dark": false}, "gold >= 30", actions)
	assert_eq([by_day.status, by_day.actions.count("sell"), by_day.cost], ["found", 3, 9.0])
	var by_night := planner.plan({"crops": 0, "gold": 0, "dark": true}, "gold >= 30", actions)
	assert_eq(by_night.actions, ["rob"])


func test_an_impossible_goal_differs_from_a_spent_budget() -> void:
	assert_eq(planner.plan({"crops": 0, "gold": 0}, "gold < 0", FARMING).status, "impossible")
	planner.nodes_per_search = 2
	assert_eq(planner.plan({"crops": 0, "gold": 0}, "gold >= 90", FARMING).status, "budget_spent")


func test_a_mistaken_task_is_an_error() -> void:
	var state := {"crops": 0, "gold": 0}
	expect_error("did you mean `gold`?")
	assert_eq(planner.plan(state, "glod >= 30", FARMING).status, "error")
	expect_error("NpcPlanner.plan: action 0: ")
	for action: Variant in [5, {"name": "a", "cost": -1}, {"name": "a", "dose": ""}, {}]:
		assert_eq(planner.plan(state, "gold >= 30", [action]).status, "error")
	expect_error("NpcPlanner.plan: state `gold`: ")
	assert_eq(planner.plan({"gold": NAN}, "gold >= 30", []).status, "error")


func test_it_sets_its_worlds_budget_before_and_after_the_start() -> void:
	planner.nodes_per_search = 1
	var farmer := add_brain()
	var failures := record(farmer.plan_failed)
	world.advance(1)
	assert_eq(failures, [["earn", "budget_spent"]])
	planner.nodes_per_search = 2000
	world.advance(2 * A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)
	assert_eq(planner.get_statistics().plans, 1)


func test_a_crowd_that_joins_at_once_plans_over_several_ticks() -> void:
	for _count in 200:
		add_brain()
	world.advance(1)
	assert_true(planner.get_statistics().plans < 200)
	world.advance(60)
	assert_eq(planner.get_statistics().plans, 200)
	assert_true(planner.get_statistics().longest_wait > 0)
