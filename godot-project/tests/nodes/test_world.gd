extends "res://tests/farm_test.gd"


func test_a_world_ticks_by_itself_and_follows_pause_and_time_scale() -> void:
	world.running = true
	var body := Node3D.new()
	add_walker(body, {"facts/speed": 1})
	assert_near(await _ticks_in_a_second(), 20, 1)
	assert_near(body.position.length(), 1.0, 0.2)
	get_tree().paused = true
	var paused_at := body.position
	assert_eq(await _ticks_in_a_second(), 0)
	assert_eq(body.position, paused_at)
	get_tree().paused = false
	Engine.time_scale = 5
	assert_near(await _ticks_in_a_second(), 100, 3)
	assert_near(body.position.distance_to(paused_at), 5.0, 0.2)
	world.running = false
	assert_eq(await _ticks_in_a_second(), 0)


func test_the_clock_tells_the_time() -> void:
	world.advance(4800 + 100)
	assert_eq([world.get_tick(), world.get_day()], [4900, 2])
	assert_eq([world.get_hour(), world.get_time_text()], [6.5, "06:30"])


func test_the_cast_joins_only_when_it_is_asked_for() -> void:
	assert_eq(world.get_ids(), [])
	world.include_cast = true
	assert_eq(world.get_ids(), ["ann", "bob"])
	assert_eq([world.is_type("ann", "farmer"), world.is_type("bob", "farmer")], [true, false])
	world.remove_character("bob")
	world.advance(1)
	assert_eq(world.get_ids(), ["ann"])


func test_two_worlds_run_side_by_side() -> void:
	var other := add_world()
	var here := add_brain({"character_id": "ann"})
	var there := add_brain({"character_id": "ann", "world": other})
	world.advance(A_GOOD_WHILE)
	assert_eq([here.get_fact("gold"), there.get_fact("gold"), other.get_tick()], [30, 0, 0])


func test_the_same_seed_tells_the_same_story() -> void:
	var stories := []
	for story_seed: int in [7, 7, 8]:
		var village := add_world("village")
		village.seed = story_seed
		village.include_cast = true
		village.advance(2400)
		stories.append(village.get_recent_events(200))
	assert_eq(stories[0], stories[1])
	assert_ne(stories[0], stories[2])


func test_events_are_announced_and_kept() -> void:
	var events := record(world.event_happened)
	advance_to(add_brain({"character_id": "ann"}), "sell").finish()
	var sale: Dictionary = events.back()[0]
	assert_eq([sale.kind, sale.actor, sale.action, sale.target], ["did", "ann", "sell", "store"])
	assert_contains(sale.causes, events[0][0].id)
	assert_eq(world.get_recent_events(2), [events[-2][0], sale])


func test_any_entitys_facts_can_be_set_watched_and_evaluated() -> void:
	world.include_cast = true
	await frames()
	var facts := record(world.fact_changed)
	var relations := record(world.relation_changed)
	assert_true(world.set_fact("world", "raining", true))
	assert_true(world.set_relation("friendship", "bob", "ann", 2.5))
	assert_eq(facts, [["world", "raining", true]])
	assert_eq(relations, [["friendship", "bob", "ann", 2.5]])
	assert_eq(world.evaluate("world.raining"), true)
	assert_eq(world.evaluate("friendship(self, ann) * 2", "bob"), 5)
	assert_eq(world.evaluate("ann.home"), "cottage")


func _ticks_in_a_second() -> int:
	var before := world.get_tick()
	await frames(60)
	return world.get_tick() - before
