extends "res://tests/farm_test.gd"
## The game's hand on the clock, instant actions, counted objectives, and characters with no node.


func before_each() -> void:
	world = add_world(FIXTURES + "market.xml")


func test_a_walker_moves_evenly_at_any_pace_and_stands_still_at_none() -> void:
	var body := Node3D.new()
	add_walker(body, {"character_id": "pia"})
	world.running = true
	await frames(20)
	for pace: float in [0.1, 3.0, 0.0]:
		world.pace = pace
		await frames(2)
		for _frame in 5:
			var before := body.position
			await frames()
			assert_near(body.position.distance_to(before), pace * 4.0 / 60.0, 0.001)
	assert_false(body.get_node("Mover").is_moving())
	expect_error("from 0 to 1000")
	world.pace = -1.0


func test_skipping_leaves_everyone_where_they_would_be() -> void:
	var body := Node3D.new()
	var pia := add_walker(body, {"character_id": "pia"})
	world.advance(20)
	pia.get_step().claim()
	assert_true(world.skip_to("12:30", 2))
	assert_eq(world.get_time_text(), "12:30")
	assert_eq(
		world.get_date(),
		{
			"day": 2,
			"weekday": "tuesday",
			"season": "spring",
			"weekday_text": "Tuesday",
			"season_text": "Spring",
			"date": 2,
			"day_of_year": 2,
			"year": 1,
		}
	)
	assert_eq(pia.get_fact("place"), "shop")
	assert_near(body.position, Vector3(40, 0, 0), 3.0)

	assert_true(world.skip_to(19.5))
	assert_near(body.position.x, 12.0, 8.0)
	world.advance(200)
	assert_near(body.position, Vector3.ZERO, 3.0)


func test_setting_the_time_moves_nobody_and_cannot_go_back() -> void:
	var pia := add_brain({"character_id": "pia"})
	assert_true(world.set_time("5:30 pm", 3))
	assert_eq([world.get_day(), world.get_time_text()], [3, "17:30"])
	assert_eq(world.evaluate("weekday"), "monday")
	assert_eq(pia.get_fact("place"), "house")
	expect_error("cannot go back")
	assert_false(world.set_time("9:00", 1))
	expect_error("not a time of day")
	assert_false(world.skip_to("morning"))


func test_an_instant_action_says_why_it_was_not_done() -> void:
	add_brain({"character_id": "pia"})
	var hero := add_player(Vector3(90, 0, 0))
	var events := record(world.event_happened)
	var roles := {"item": "egg", "to": "pia"}
	assert_eq(hero.perform_now("give", roles), "")
	assert_eq(events[-1][0].roles, roles)
	assert_eq(hero.perform_now("give", roles), "Hal had none")
	assert_eq(world.get_tick(), 0)


func test_an_objective_counts_at_once() -> void:
	var pia := add_brain({"character_id": "pia"})
	var hero := add_player()
	var quest := pia.offer_quest(hero)
	quest.accept()
	var tracker := NpcQuestTracker.new()
	tracker.player = hero
	add_child(tracker)
	var progress := record(quest.progressed)
	hero.set_relation("stock", "egg", 2)
	assert_eq(progress.size(), 1)
	assert_eq([quest.objectives[0].count, quest.objectives[0].of], [2, 3])
	assert_eq(quest.get_seconds_left(), INF)
	var shows := func(label: Label) -> bool: return label.text == "Bring eggs: 2 of 3"
	await frames(30)
	var labels := tracker.find_children("", "Label", true, false)
	assert_true(labels.any(shows))


func test_a_character_with_no_node_can_be_asked_what_a_brain_can() -> void:
	world.include_cast = true
	world.skip_to("9:00")
	var stand_in := world.get_character("pia")
	assert_eq(world.get_brain("pia"), null)
	assert_eq([stand_in.get_goal(), stand_in.get_step().action], ["pia_1", "stay"])
	assert_eq(stand_in.offer_quest(add_player()).name, "eggs")
	var own := add_brain({"character_id": "pia"})
	assert_eq(world.get_character("pia"), own)
	expect_error("not a character")
	assert_eq(world.get_character("shop"), null)
	world.free()
	assert_false(is_instance_valid(stand_in))
