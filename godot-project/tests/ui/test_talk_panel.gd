extends "ui_test.gd"

var panel: NpcTalkPanel
var leaked: Array[InputEvent] = []


func before_each() -> void:
	await super()
	panel = NpcTalkPanel.new()
	add_child(panel)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_pressed():
		leaked.append(event)


func test_an_offer_is_shown_and_accepted_through_the_focus() -> void:
	var answers := []
	panel.answered.connect(func(...arguments: Array) -> void: answers.append(arguments))
	panel.talk(tim, player)
	var quest := panel.quest_on_offer
	for words in ["Tim", quest.description, quest.title, "Accept", "Decline"]:
		assert_contains(text_of(panel), words)
	assert_true(tim.is_held())
	await press(KEY_ENTER)
	assert_eq([quest.state, answers], ["active", [[quest, true]]])
	assert_false(panel.visible or tim.is_held())
	assert_eq(leaked, [])


func test_a_save_made_in_a_talk_leaves_nobody_held() -> void:
	john.hold()
	panel.talk(tim, player)
	var closings := []
	panel.closed.connect(closings.append.bind(true))
	world.load_state(world.save_state())
	assert_eq(
		[panel.visible, closings, tim.is_held(), john.is_held()], [false, [true], false, true]
	)


func test_a_load_that_ends_a_talk_keeps_a_hold_of_the_games_own() -> void:
	tim.hold()
	panel.talk(tim, player)
	world.load_state(world.save_state())
	assert_eq([panel.visible, tim.is_held()], [false, true])


func test_a_restart_or_a_removal_ends_a_talk() -> void:
	for end: Callable in [world.restart.bind(2), world.remove_entity.bind("tim")]:
		panel.talk(tim, player)
		end.call()
		await frames(2)
		assert_false(panel.visible)


func test_an_offer_is_declined() -> void:
	panel.talk(tim, player)
	var quest := panel.quest_on_offer
	await press(KEY_RIGHT)
	await press(KEY_ENTER)
	assert_eq(quest.state, "declined")


func test_an_offer_that_is_no_longer_open_is_taken_back() -> void:
	panel.talk(tim, player)
	panel.quest_on_offer.decline()
	panel.answer(true)
	assert_contains(text_of(panel), "Never mind")
	assert_false("Accept" in text_of(panel))


func test_a_games_own_choices_turn_their_pages_and_are_picked_by_number() -> void:
	panel.talk(john, player)
	panel.offer(range(8).map(func(n): return ["Topic %d" % n, panel.say.bind("On %d" % n)]))
	assert_false("Topic 4" in text_of(panel))
	await press(KEY_5)
	await press(KEY_2)
	assert_contains(text_of(panel), "On 5")


func test_the_speaker_is_released_however_the_talk_ends() -> void:
	panel.talk(john, player)
	await press(KEY_ESCAPE)
	assert_false(john.is_held())
	panel.talk(john, player)
	panel.talk(tim, player)
	assert_false(john.is_held())
	panel.hide()
	assert_false(tim.is_held())
	panel.talk(john, player)
	panel.free()
	assert_false(john.is_held())


func test_it_closes_when_the_speaker_dies_or_is_freed() -> void:
	panel.talk(john, player)
	world.get_message_manager().report_death(john)
	await frames(2)
	assert_false(panel.visible)
	panel.talk(tim, player)
	tim.free()
	await frames(2)
	assert_false(panel.visible)


func test_a_missing_brain_is_an_error_and_opens_nothing() -> void:
	expect_error("needs two brains")
	panel.talk(null, player)
	assert_false(panel.visible)


func test_a_games_theme_wins_over_the_default_look() -> void:
	panel.talk(tim, player)
	var heading: Label = panel.find_children("*", "Label", true, false)[0]
	assert_eq(heading.get_theme_font_size("font_size"), 20)
	var theme := Theme.new()
	var paper := StyleBoxFlat.new()
	theme.set_stylebox("panel", "PanelContainer", paper)
	theme.set_font_size("font_size", "NpcHeading", 33)
	panel.theme = theme
	await frames()
	assert_eq(panel.get_theme_stylebox("panel"), paper)
	assert_eq(heading.get_theme_font_size("font_size"), 33)


func test_its_own_words_are_translated_and_names_are_not() -> void:
	var words := Translation.new()
	words.locale = TranslationServer.get_locale()
	words.add_message("Accept", "Annehmen")
	words.add_message("Tim", "Wrong")
	TranslationServer.add_translation(words)
	panel.talk(tim, player)
	var heading: Label = panel.find_children("*", "Label", true, false)[0]
	assert_contains(text_of(panel), "Annehmen")
	assert_eq(heading.atr(heading.text), "Tim")
	TranslationServer.remove_translation(words)
