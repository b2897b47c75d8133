extends EngineTest
## The two examples, played with the keys.

const PLAYTHROUGH := "res://tests/space/fixtures/play_examples.gd"


func test_the_player_follows_a_villager_through_three_scenes() -> void:
	var run := run_godot(PLAYTHROUGH, ["three_scenes"])
	assert_eq(run.errors, [], run.output)
	var expected := [
		"House: Mira is here",
		"Street: came in at the door true, Mira is here",
		"loaded: Street, Mira is here, within a step true",
		"Shop: came in at the door true, Mira is here",
		"Mira bought a loaf, and was always on walkable ground: true",
	]
	for line: String in expected:
		assert_contains(run.output, line)


func test_a_hated_gift_is_heard_of_from_a_sister_the_next_day() -> void:
	var run := run_godot("res://tests/space/fixtures/play_gift.gd", ["three_scenes"])
	assert_eq(run.errors, [], run.output)
	assert_contains(run.output, "given unseen by Hazel: true")
	assert_contains(run.output, "tuesday: Hazel scolds true")


func test_the_guard_hears_fetches_the_key_unlocks_the_door_and_gives_chase() -> void:
	var run := run_godot(PLAYTHROUGH, ["night_watch"])
	assert_eq(run.errors, [], run.output)
	assert_contains(run.output, "unseen through the floor: true")
	assert_contains(run.output, "in order: smash heard take_key unlock spotted seize")
	assert_contains(run.output, "the thief ran: true")
