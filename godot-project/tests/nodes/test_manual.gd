extends "res://tests/farm_test.gd"
## Runs the examples of docs/scripting.md, as they are written there.

const Page := preload("res://tests/manual/page.gd")

var example: Node3D


func before_each() -> void:
	super()
	var script := GDScript.new()
	script.source_code = (
		"extends Node3D\n" + "".join(Page.new("docs/scripting.md").get_later_scripts())
	)
	assert_eq(script.reload(), OK)
	example = script.new()
	world.add_child(example)


func test_the_miser_is_greedy() -> void:
	assert_eq(example.add_miser(example).get_fact("greed"), 9)


func test_work_lasts_as_long_as_its_animation() -> void:
	var animations := AnimationLibrary.new()
	var hoe := Animation.new()
	hoe.length = 5.0
	animations.add_animation("hoe", hoe)
	var player := AnimationPlayer.new()
	player.add_animation_library("", animations)
	example.add_child(player, true)
	var farmer := add_brain({}, example)
	farmer.action_started.connect(Callable(example, "_on_action_started"))
	var step := advance_to(farmer, "work")
	world.advance(200)
	assert_true(step.is_running())
	await until(func() -> bool: return step.succeeded, 6.0)


func test_the_planner_finds_a_living() -> void:
	example.add_child(NpcPlanner.new(), true)
	assert_eq(example.plan_a_living().count("sell"), 3)
