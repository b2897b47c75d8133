extends "village_test.gd"
## Arcs, and what the player is told after sleeping or hurrying time.


func test_a_sleeper_is_told_of_what_happened_meanwhile_and_not_before() -> void:
	await stage()
	world.get_message_manager().report_death("farmer4", "farmer3")
	await frames(10)
	await press(KEY_Z)
	assert_contains(text_of("Rest"), "You sleep")
	world.get_message_manager().report_death("drunk", "farmer3")
	await until(part("Away").is_visible)
	assert_near(world.get_hour(), 10.0, 0.3)
	assert_contains(text_of("Away"), "Old Jory")
	assert_false("Dilly" in text_of("Away"))
	await tap_choice("Carry on")
	assert_eq(text_of("Away"), "")


func test_an_arc_is_announced_and_summed_up_when_time_slows_again() -> void:
	const TALE := "Corvin robbed Bram, was found out, and went to jail for it."
	await stage()
	await press(KEY_T)
	world.get_message_manager().report(
		"steal", "farmer3", {"victim": "farmer2"}, false, ["sheriff"]
	)
	world.get_brain("sheriff").release()
	await until(func() -> bool: return TALE in text_of("News"), 120.0)
	await press(KEY_T)
	assert_eq(text_of("Away"), "")
	await press(KEY_T)
	assert_contains(text_of("Away"), TALE)


func test_a_moment_of_hurry_is_not_summed_up() -> void:
	for _speed in Pace.SPEEDS:
		await press(KEY_T)
	assert_eq([Engine.time_scale, text_of("Away")], [1.0, ""])
