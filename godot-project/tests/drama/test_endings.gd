extends "res://tests/drama/story_test.gd"

const RED_RIDING_HOOD := [
	"Red Riding Hood went from the house to the woods.",
	"The wolf went from the bridge to the woods.",
	"Red Riding Hood went from the woods to the church.",
	"The wolf went from the woods to the church.",
	"Red Riding Hood picked flowers at the church.",
	"The wolf fell upon Red Riding Hood at the church.",
	"Red Riding Hood was killed by the wolf.",
	"The wolf won, at tension 5 to her 5.",
]


func test_the_cake_story_ends_once_and_time_stops() -> void:
	open_story("cake")
	var endings := record(world.ended)
	assert_eq(world.get_ending(), "")
	assert_eq(play_out(), "all_settled")
	assert_true(world.evaluate("baker.has_eaten and child.has_cake"))
	var last_tick := world.get_tick()
	var events := record(world.event_happened)
	world.advance(1 << 60)
	world.running = true
	await frames(10)
	assert_eq([world.get_tick(), events, endings], [last_tick, [], [["all_settled"]]])


func test_a_world_that_ticks_by_itself_reaches_its_ending() -> void:
	open_story("cake")
	var endings := record(world.ended)
	world.running = true
	Engine.time_scale = 8.0
	await until(func() -> bool: return endings == [["all_settled"]], 600.0)


func test_the_sitcom_ends_as_the_date_turned_out() -> void:
	open_story("sitcom")
	var ending := play_out()
	assert_eq(ending, "accepted" if world.get_fact("theo", "has_a_date") else "refused")


func test_with_no_noise_red_riding_hood_is_six_actions() -> void:
	open_story("red-riding-hood")
	world.noise = "none"
	var story := record_story()
	assert_eq(play_out(), "wolf_wins")
	assert_eq(story, RED_RIDING_HOOD)


func test_bodies_that_cannot_walk_follow_their_places() -> void:
	open_story("red-riding-hood")
	world.noise = "none"
	var story := record_story()
	var visits := {"girl": [], "wolf": []}
	for id: String in visits:
		var body := body_at(Vector3(40 if id == "wolf" else 0, 0, 0))
		var brain := add_walker(body, {"character_id": id})
		brain.fact_changed.connect(_note_visit.bind(body, visits[id]))
	assert_eq([world.get_fact("girl", "speed"), world.get_fact("wolf", "speed")], [0.0, 0.0])
	assert_eq(play_out(), "wolf_wins")
	assert_eq(story, RED_RIDING_HOOD)
	assert_eq(visits, {"girl": ["woods", "church"], "wolf": ["woods", "church"]})


func test_an_action_after_the_ending_fails_and_can_be_awaited() -> void:
	open_story("cake")
	var baker := add_brain({"character_id": "baker"})
	play_out()
	var step := baker.perform("bake")
	assert_eq([step.is_running(), step.reason], [false, "the story has ended"])
	assert_false(await step.finished)


func test_a_handler_of_the_ending_may_free_the_world() -> void:
	open_story("cake")
	var ending_world: WeakRef = weakref(world)
	world.ended.connect(world.queue_free.unbind(1))
	world.advance(TO_THE_END)
	await frames(2)
	assert_eq(ending_world.get_ref(), null)


func _note_visit(fact: String, place: Variant, body: Node3D, visits: Array) -> void:
	if fact == "place":
		visits.append(place)
		var gap := world.get_position(place).distance_to(Vector2(body.position.x, body.position.z))
		assert_true(gap <= world.get_fact(place, "radius"), "%s m from %s" % [gap, place])
