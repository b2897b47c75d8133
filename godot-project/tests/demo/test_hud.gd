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
	part("Backstory").free()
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

	await press(KEY_SPACE)
	await say(["make up a crime", "A theft", "Gil", NAME])
	assert_contains(text_of("Conversation"), NAME + " does not seem")
	assert_contains(text_of("News"), NAME + " has seen through")
	world.get_brain("farmer1").lie("farmer2", "assault", "drunk", "farmer1")
	await press(KEY_J)
	await pick("Journal", "Old Jory attacked")
	assert_contains(text_of("NameTags"), "Old Jory attacked " + NAME)
	assert_contains(text_of("Journal"), "Heard from " + NAME)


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
	var hunter := world.get_brain("hunter")
	hunter.release()
	await until(func() -> bool: return not hunter.get_plan().is_empty())
	world.running = false
	await frames(3)
	var explanation := hunter.get_explanation()
	var thoughts := text_of("Thoughts")
	assert_contains(thoughts, explanation.summary)
	assert_contains(thoughts, "1. " + explanation.plan[0])
	for rejection: Dictionary in explanation.rejected_goals + explanation.rejected_actions:
		assert_contains(thoughts, rejection.name.replace("_", " "))
		if rejection.reason not in ["outranked", "not_needed"]:
			assert_contains(thoughts, rejection.text.replace("`", ""))
	assert_contains(thoughts, "hunter.integrity = ")


func test_long_thoughts_fit_above_the_console_and_stay_scrolled_as_they_change() -> void:
	const HEIGHT := 720.0
	# With no display, the window is taller than any real one.
	var screen: Control = village.get_node("Hud/Screen")
	screen.offset_bottom = HEIGHT - screen.size.y
	await stage({"farmer1": Vector3.ZERO})
	await press(KEY_X)
	await press(KEY_C)
	assert_true(part("Console").get_global_rect().end.y < HEIGHT)
	var bar: VScrollBar = part("Thoughts").get_node("%Reasons").get_v_scroll_bar()
	bar.value = 20.0
	var before := text_of("Thoughts")
	await frames(30)
	assert_ne(text_of("Thoughts"), before)
	assert_eq(bar.value, 20.0)


func test_a_key_speeds_time_up() -> void:
	var start := world.get_tick()
	await frames(60)
	var usual := world.get_tick() - start
	await press(KEY_T)
	start = world.get_tick()
	await frames(60)
	assert_near(world.get_tick() - start, 4 * usual, 5.0)
	assert_contains(text_of("Status"), "×4")


func test_a_key_or_a_button_opens_the_debugger_on_the_nearest_villager() -> void:
	await stage({"hunter": Vector3.ZERO})
	await press(KEY_F3)
	var summary: String = world.get_brain("hunter").get_explanation().summary
	await until(func() -> bool: return summary in text_of("Debugger"))
	await press(KEY_ESCAPE)
	assert_eq([part("Debugger").is_open, text_of("Menu")], [false, ""])
	await tap(JOY_BUTTON_RIGHT_STICK)
	assert_true(part("Debugger").is_open)


func test_a_trade_shows_the_price_that_is_then_paid() -> void:
	await stage()
	world.advance(600)
	world.set_fact("shopkeeper", "place", "shop")
	await frames(5)
	player.global_position = body_of("shopkeeper").global_position + Vector3.BACK * 0.5
	player.brain.set_fact("product", 40)
	await frames(5)
	await press(KEY_F)
	assert_contains(text_of("ActionMenu"), "Sell produce to Gil (40 for 30 gold)")
	assert_contains(text_of("ActionMenu"), "Buy seeds from Gil (30 for 15 gold)")
	var gold: int = player.brain.get_fact("gold")
	await choose("buy_seeds")
	assert_eq([player.brain.get_fact("seeds"), gold - player.brain.get_fact("gold")], [30, 15])


func test_a_prisoner_is_said_to_be_in_jail() -> void:
	await stage()
	player.brain.set_fact("jailed_until", world.evaluate("time + 2"))
	await frames(10)
	assert_contains(text_of("Status"), "In jail")


func test_a_farmer_with_produce_to_sell_does_not_plead_hunger() -> void:
	await stage()
	var ada := world.get_brain("farmer1")
	ada.set_fact("product", 60)
	make_needy("farmer1", "more_product")
	var quest := ada.offer_quest(player.brain, "fetch_produce")
	assert_contains(quest.description, "more produce, to eat or to sell")
