extends "ui_test.gd"

const REPAIR := "reprogrammed the mainframe"

var journal: NpcJournal


func before_each() -> void:
	await super()
	world.keep_journal = true
	journal = NpcJournal.new()
	add_child(journal)


func test_the_story_comes_in_chapters_whose_events_can_be_traced() -> void:
	await reprogram(true)
	var chapter: Dictionary = world.get_journal()[0]
	assert_eq([chapter.heading, chapter.first_day, chapter.last_day], ["Day 1", 1, 1])
	assert_contains(chapter.text, REPAIR)
	assert_contains(chapter.text, world.why(chapter.paragraphs[0].events[0])[0].text.substr(1))
	assert_false(REPAIR in world.get_journal(null, world.get_tick() + 1)[0].text)


func test_a_panel_shows_what_its_character_knows_or_else_everything() -> void:
	await reprogram(true)
	journal.world = world
	for row in [[null, true], [player, true], [john, false]]:
		journal.character = row[0]
		journal.open()
		assert_eq(REPAIR in text_of(journal), row[1])
	john.free()
	journal.open()
	assert_eq(text_of(journal), "")
	await press(KEY_ESCAPE)
	assert_false(journal.visible)


func test_a_journal_survives_a_save_long_after_the_chronicle_has_moved_on() -> void:
	var village := NpcWorld.new()
	village.include_cast = true
	village.keep_journal = true
	add_child(village)
	village.advance(5 * 4800)
	var told := [village.get_journal(), village.get_journal("farmer1")]
	var saved := village.save_state()
	village.restart(2)
	assert_ne(village.get_journal(), told[0])
	assert_eq(village.load_state(saved), OK)
	assert_eq([village.get_journal(), village.get_journal("farmer1")], told)
	assert_contains(told[0][0].text, " stole ")


func test_a_journal_is_told_in_the_language_of_the_moment() -> void:
	var translation := Translation.new()
	translation.locale = TranslationServer.get_locale()
	translation.add_message("line.story_nothing", "Rien.")
	TranslationServer.add_translation(translation)
	await frames(2)
	assert_eq(world.get_journal()[0].text, "Rien.")
	TranslationServer.remove_translation(translation)


func test_mistakes_say_what_to_do() -> void:
	expect_error("is not a character")
	assert_eq(world.get_journal("lab"), [])
	world.keep_journal = false
	expect_error("turn on `keep_journal`")
	assert_eq(world.get_journal(), [])
