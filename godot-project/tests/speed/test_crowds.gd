extends "res://tests/farm_test.gd"

const PLANS := "Wagtongue/plans_per_second"


func test_a_thousand_that_spawn_in_one_frame_plan_over_the_following_frames() -> void:
	world.running = true
	for _count in 1000:
		add_walker(Node2D.new())
	var plans := [0]
	var most_in_a_frame := 0
	while plans[-1] < 1000 and plans.size() < 300:
		await frames()
		plans.append(world.get_planner().get_statistics().plans)
		most_in_a_frame = maxi(most_in_a_frame, plans[-1] - plans[-2])
	assert_eq(plans[-1], 1000)
	assert_true(most_in_a_frame <= 9, "%d planned in one frame" % most_in_a_frame)


func test_a_crowd_tells_the_same_story_in_frames_as_when_it_is_advanced() -> void:
	var villages := [add_world("village"), add_world("village")]
	var stories := []
	for village: NpcWorld in villages:
		stories.append(record(village.event_happened))
		village.populate(220)
	villages[0].advance(40)
	villages[1].running = true
	await until(func() -> bool: return villages[1].get_tick() > 40)
	assert_true(stories[0].size() > 200)
	assert_true(stories[0] == stories[1].slice(0, stories[0].size()))


func test_threads_do_not_change_the_story_and_may_change_while_it_runs() -> void:
	var stories := []
	for counts: Array in [[1, 1], [2, 4]]:
		var village := add_world("village")
		var events := record(village.event_happened)
		village.get_planner().threads = counts[0]
		village.populate(40)
		village.advance(200)
		village.get_planner().threads = counts[1]
		village.advance(200)
		stories.append(events)
	assert_true(stories[0].size() > 100)
	assert_true(stories[0] == stories[1])


func test_a_count_of_threads_out_of_range_is_refused() -> void:
	expect_error("NpcPlanner.threads: it is from 1 to 64")
	for count: int in [0, -1, 65]:
		world.get_planner().threads = count
	assert_eq(world.get_planner().threads, 1)


func test_monitors_add_up_the_last_second_of_every_world_and_go_with_the_last() -> void:
	var other := add_world()
	add_brain()
	add_brain()
	other.add_child(NpcBrain.new())
	world.advance(20)
	other.advance(20)
	assert_eq(Performance.get_custom_monitor("Wagtongue/characters"), 3.0)
	assert_eq(Performance.get_custom_monitor(PLANS), 3.0)
	assert_true(Performance.get_custom_monitor("Wagtongue/thinking_ms_per_second") > 0)
	world.advance(20)
	assert_eq(Performance.get_custom_monitor(PLANS), 1.0)
	other.free()
	assert_eq(Performance.get_custom_monitor(PLANS), 0.0)
	world.free()
	assert_false(Performance.has_custom_monitor(PLANS))


func test_the_longest_tick_of_two_worlds_is_one_worlds() -> void:
	var worlds := [add_world("village"), add_world("village")]
	var longest := func() -> float:
		return Performance.get_custom_monitor("Wagtongue/longest_tick_ms")
	for village: NpcWorld in worlds:
		village.populate(20)
	worlds[0].advance(20)
	var first: float = longest.call()
	worlds[1].advance(20)
	var both: float = longest.call()
	worlds[0].free()
	assert_true(first > 0 and longest.call() > 0)
	assert_eq(both, maxf(first, longest.call()))


func test_all_of_a_new_crowd_who_have_not_thought_count_as_waiting() -> void:
	for _count in 200:
		add_brain()
	world.advance(1)
	var decisions: int = world.get_planner().get_statistics().decisions
	assert_eq(Performance.get_custom_monitor("Wagtongue/waiting_to_think"), 200.0 - decisions)


func test_a_walk_under_way_follows_changes_to_speed_and_facing() -> void:
	var body := Node2D.new()
	var farmer := add_walker(body)
	var mover: NpcMover2D = body.get_node("Mover")
	advance_to(farmer, "go")
	world.advance(2)
	var usual := mover.get_velocity().length()
	farmer.set_fact("speed", farmer.get_fact("speed") / 2)
	body.rotation = PI / 2
	mover.face_movement = true
	world.advance(10)
	assert_near(mover.get_velocity().length(), usual / 2, 0.01)
	assert_near(body.rotation, mover.get_velocity().angle(), 0.01)


func test_the_crowd_scene_has_a_thousand_villagers_going_about_their_day() -> void:
	var crowd: Node = load("res://demo/crowd/crowd.tscn").instantiate()
	add_child(crowd)
	await frames(280)
	var bodies := crowd.get_node("Villagers").get_children()
	var walking := bodies.filter(
		func(body: Node) -> bool: return body.get_node("Mover").is_moving()
	)
	assert_eq(bodies.size(), 1000)
	assert_true(walking.size() > 300, "%d are walking" % walking.size())
	assert_contains(crowd.get_node("%Figures").text, "Villagers: 1000")
