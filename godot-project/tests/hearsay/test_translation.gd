extends "town_test.gd"
## Text follows the locale, and names stay plain text.

const LINES := {
	"action.rob.says": "{victim} wurde von {actor} bestohlen.",
	"action.rob.label": "{victim} bestehlen",
	"news.theft.says": "{actor} bestahl {target}",
	"name.thief": "Dieb",
	"quest.fetch_crops.title": "Zwei Garben für {giver}",
}

var _german := Translation.new()
var _usual_locale := TranslationServer.get_locale()


## Asks for a name as soon as it hears of a new locale, as a HUD would.
class LocaleWatcher:
	extends Node

	var brain: NpcBrain
	var text: String

	func _notification(what: int) -> void:
		if what == NOTIFICATION_TRANSLATION_CHANGED:
			text = brain.get_display_name()


func before_each() -> void:
	TranslationServer.set_locale("en")
	_german.locale = "de"
	for key: String in LINES:
		_german.add_message(key, LINES[key])
	TranslationServer.add_translation(_german)
	super()


func _exit_tree() -> void:
	TranslationServer.remove_translation(_german)
	TranslationServer.set_locale.call_deferred(_usual_locale)


func test_names_events_and_rumours_follow_the_locale_there_and_back() -> void:
	var theft := robbery([wit])
	var words := func() -> Array:
		return [world.get_display_name(thief), world.why(theft)[0].text, believed_by(wit)[0]]
	TranslationServer.set_locale("de")
	assert_eq(thief.display_name, "Dieb")
	assert_eq(words.call(), ["Dieb", "Vic wurde von Dieb bestohlen.", "Dieb bestahl Vic"])
	TranslationServer.set_locale("en")
	assert_eq(words.call(), ["Thief", "Thief robbed Vic.", "Thief robbed Vic"])


func test_a_world_starts_in_the_current_locale() -> void:
	TranslationServer.set_locale("de")
	assert_eq(add_world(FIXTURES + "town.xml").get_display_name("thief"), "Dieb")


func test_a_node_that_hears_of_the_locale_before_the_world_gets_the_new_words() -> void:
	var tag := LocaleWatcher.new()
	tag.brain = thief
	add_child(tag)
	move_child(tag, 0)
	TranslationServer.set_locale("de")
	assert_eq(tag.text, "Dieb")


func test_a_translation_that_comes_or_goes_is_noticed_within_a_frame() -> void:
	TranslationServer.set_locale("de")
	assert_eq(thief.get_display_name(), "Dieb")
	TranslationServer.remove_translation(_german)
	await frames(2)
	assert_eq(thief.get_display_name(), "Thief")
	TranslationServer.add_translation(_german)
	await frames(2)
	assert_eq(thief.get_display_name(), "Dieb")


func test_an_edited_translation_is_read_when_the_world_is_notified() -> void:
	TranslationServer.set_locale("de")
	assert_eq(vic.get_display_name(), "Vic")
	_german.add_message("name.vic", "Viktor")
	world.propagate_notification(NOTIFICATION_TRANSLATION_CHANGED)
	assert_eq(vic.get_display_name(), "Viktor")


func test_running_steps_and_open_quests_are_reworded() -> void:
	thief.set_fact("place", "room2")
	var step := thief.perform("rob", {"victim": vic})
	world = add_world()
	var ann := add_brain({"character_id": "ann"})
	world.advance(1)
	var quest: NpcQuest = ann.interact(add_player()).quest
	assert_eq([step.label, quest.title], ["rob Vic", "Bring two crops to Ann"])
	TranslationServer.set_locale("de")
	assert_eq([step.label, quest.title], ["Vic bestehlen", "Zwei Garben für Ann"])


func test_a_line_that_is_missing_or_has_a_strange_hole_stays_as_written() -> void:
	_german.add_message("news.killing.says", "{mörder} tötete {target}")
	expect_error("The `de` translation of news.killing.says: unknown hole `mörder`")
	TranslationServer.set_locale("de")
	post.report_death(vic, gus, [wit])
	assert_eq(latest({"kind": "saw"}).text, "Wit saw that Gus killed Vic.")


func test_a_template_that_is_filled_in_is_read_by_godot() -> void:
	var entry := 'msgid "{actor} robbed {target}"\nmsgstr "'
	var words := '{actor} {actor: she=okradła | other=okradł} \\"{target}\\"'
	var po := world.get_translation_template().replace(entry, entry + words)
	var path := "user://filled_%d.po" % OS.get_process_id()
	FileAccess.open(path, FileAccess.WRITE).store_string(po)
	var polish: Translation = load(path)
	DirAccess.remove_absolute(path)
	polish.locale = "pl"
	TranslationServer.add_translation(polish)
	TranslationServer.set_locale("pl")
	thief.pronoun = "she"
	robbery([wit])
	assert_eq(latest({"kind": "saw"}).text, 'Wit saw that Thief okradła "Vic".')
	TranslationServer.remove_translation(polish)


func test_every_key_is_listed_with_its_own_words() -> void:
	TranslationServer.set_locale("de")
	var lines := world.get_translatable()
	assert_eq(lines["news.theft.says"], "{actor} robbed {target}")
	assert_eq([lines["name.thief"], lines["noun.gold"]], ["Thief", "gold"])
	robbery([wit])
	assert_true(lines.has_all(events.map(func(it: Dictionary) -> String: return it.key)))


func test_a_name_full_of_markup_stays_text_in_any_language() -> void:
	var odd := "[b]{target}[/b] %s {{0}} 100% [url=x]"
	thief.display_name = odd
	var theft := robbery([wit])
	assert_eq(texts(wit.ask(hero)), [odd + " robbed Vic. I know it for a fact."])
	TranslationServer.set_locale("de")
	assert_eq(thief.get_display_name(), odd)
	assert_eq(believed_by(hero), [odd + " bestahl Vic"])
	assert_eq(world.why(theft)[0].text, "Vic wurde von " + odd + " bestohlen.")
