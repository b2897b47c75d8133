extends "village_test.gd"
## What the screen tells the player.


func test_the_console_toggles_and_shows_feelings_and_messages() -> void:
	await stage()
	assert_eq(text_of("Console"), "")
	await press(KEY_C)
	for friendship in [6, 4.5]:
		world.set_relation("friendship", "farmer1", "farmer2", friendship)
		await frames(5)
	world.set_fact("farmer1", "happiness", 1.25)
	world.get_message_manager().send("farmer1", "farmer2", "Good morning", "tavern")
	await frames(10)
	assert_contains(text_of("Console"), "Ada's friendship for Bram: 4.50 (-1.50)")
	assert_contains(text_of("Console"), "Ada's mood: 1.25")
	assert_contains(text_of("Console"), "Ada to Bram, at the tavern: custom Good morning")
	await press(KEY_C)
	assert_eq(text_of("Console"), "")


func test_a_name_full_of_markup_stays_text() -> void:
	const NAME := "[b]%s[/b] 100%d [img]x[/img] {0}"
	village.free()
	village = VILLAGE.instantiate()
	part("Villagers").get_node("Ada/Brain").display_name = NAME
	add_child(village)
	world = part("World")
	player = part("Player")
	await stage({"farmer1": player.position + Vector3.RIGHT})
	world.set_fact("farmer1", "seeds", 0)
	make_needy("farmer1", "more_seeds")
	for key: Key in [KEY_C, KEY_X, KEY_SPACE]:
		await press(key)
	assert_contains(text_of("Conversation"), NAME)
	await press(KEY_Y)
	await press(KEY_F)
	for panel in ["NameTags", "Console", "Thoughts", "QuestList", "News", "ActionMenu"]:
		assert_contains(text_of(panel), NAME, panel)


func test_a_tag_marks_the_wanted_and_the_dead() -> void:
	await stage({"farmer3": Vector3.ZERO})
	assert_false("WANTED" in text_of("NameTags"))
	world.set_fact("farmer3", "wanted", true)
	await frames(10)
	assert_contains(text_of("NameTags"), "Corvin\nWANTED")
	world.get_message_manager().report_death("farmer3")
	await frames(10)
	assert_contains(text_of("NameTags"), "Corvin\ndead")


func test_a_key_shows_the_nearest_villagers_thoughts() -> void:
	await stage({"hunter": Vector3.ZERO})
	await press(KEY_X)
	assert_contains(text_of("Thoughts"), world.get_brain("hunter").explain().strip_edges())


func test_a_key_speeds_time_up() -> void:
	var start := world.get_tick()
	await frames(60)
	var usual := world.get_tick() - start
	await press(KEY_T)
	start = world.get_tick()
	await frames(60)
	assert_near(world.get_tick() - start, 4 * usual, 5.0)
	assert_contains(text_of("Status"), "×4")
