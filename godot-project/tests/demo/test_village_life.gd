extends "village_test.gd"
## The village left to itself.

const LIVELIHOODS := ["work", "hunt", "forge", "sell", "buy_seeds", "buy_product", "collect_tax"]

var walks := 0
var failed_walks: Array[String] = []
var earners := {}


func _init() -> void:
	has_backstory = true


func test_for_a_day_villagers_walk_round_buildings_to_work_and_trade() -> void:
	set_time_limit(240.0)
	Engine.time_scale = 4.0
	var villagers := part("Villagers").get_children()
	for villager: VillagerBody in villagers:
		villager.brain.action_finished.connect(note_step)
	var trespassers := {}
	while world.get_day() == 1 or world.get_hour() < 6.0:
		await get_tree().physics_frame
		for villager: VillagerBody in villagers.filter(is_inside_a_wall):
			trespassers[villager.name] = villager.global_position
	assert_true(walks > 50, "only %d walks" % walks)
	assert_eq(failed_walks, [])
	assert_eq(trespassers, {})
	assert_true(earners.size() > villagers.size() / 2.0, "only %s" % [earners.keys()])


func test_the_story_is_told_without_a_display() -> void:
	var run := run_godot("res://demo/village.tscn", ["--tell-story"], 240.0)
	assert_eq(run.exit_code, 0)
	assert_eq(run.errors, [])
	assert_contains(run.output, "Day 2  1")
	assert_contains(run.output, "harvested")
	assert_false("decided to" in run.output)


func note_step(step: NpcStep, succeeded: bool) -> void:
	if step.action == "go" and succeeded:
		walks += 1
	elif step.action == "go" and "blocked" in step.reason:
		failed_walks.append("%s could not %s" % [step.actor, step.label])
	elif succeeded and step.action in LIVELIHOODS:
		earners[step.actor] = true


func is_inside_a_wall(villager: VillagerBody) -> bool:
	var waist := PhysicsPointQueryParameters3D.new()
	waist.position = villager.global_position + Vector3.UP
	waist.exclude = [player.get_rid()]
	return not villager.get_world_3d().direct_space_state.intersect_point(waist).is_empty()
