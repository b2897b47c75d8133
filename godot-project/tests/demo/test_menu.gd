extends "village_test.gd"
## The menu, and the ways between the demo's scenes.


func test_escape_closes_a_panel_first_and_then_pauses() -> void:
	for key: Key in [KEY_J, KEY_ESCAPE]:
		await press(key)
	assert_eq([text_of("Journal"), text_of("Menu")], ["", ""])
	await press(KEY_ESCAPE)
	var tick := world.get_tick()
	await frames(30)
	assert_eq(world.get_tick(), tick)
	await press(KEY_ENTER)
	await frames(30)
	assert_true(world.get_tick() > tick)


func test_the_menu_leads_to_every_scene_and_back_at_the_usual_speed() -> void:
	set_time_limit(180.0)
	await play(VILLAGE.resource_path)
	await press(KEY_T)
	for entry in DemoMenu.SHOWS.slice(1) + [DemoMenu.SHOWS[0]]:
		await tap(JOY_BUTTON_START)
		await tap_choice(entry.title)
		await find_scene()
		assert_eq(scene.scene_file_path, entry.path)
		assert_eq([get_tree().paused, Engine.time_scale], [false, 1.0])


func test_a_scene_with_no_menu_of_its_own_gets_one() -> void:
	await play(VILLAGE.resource_path)
	part("Menu")._go_to("res://examples/starter_2d/starter_2d.tscn")
	await find_scene()
	await tap(JOY_BUTTON_START)
	await tap_choice("The village")
	await find_scene()
	assert_eq(scene.scene_file_path, VILLAGE.resource_path)
