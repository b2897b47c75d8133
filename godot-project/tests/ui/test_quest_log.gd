extends "ui_test.gd"

var quest_log: NpcQuestLog
var tracker: NpcQuestTracker


func before_each() -> void:
	await super()
	player.set_player_model({"actions": {"solve_code": {"succeeded": 1}}})
	quest_log = NpcQuestLog.new()
	tracker = NpcQuestTracker.new()
	for panel in [quest_log, tracker]:
		panel.player = player
		add_child(panel)
	quest_log.open()


func test_an_offer_is_not_listed_until_it_is_accepted() -> void:
	var quest := tim.offer_quest(player)
	await frames(2)
	assert_contains(text_of(quest_log), "no quests yet")
	assert_false(tracker.visible)
	quest.accept()
	await frames(2)
	for words in [quest.title, quest.reason, "Report back to Tim", "1. Reprogram", "\n4. "]:
		assert_contains(text_of(quest_log), words)


func test_routes_and_objectives_follow_the_story_to_its_end() -> void:
	tracker.directions = func(id: String) -> String: return "toward " + id
	await accept()
	assert_contains(text_of(tracker), "Reprogram the mainframe\ntoward old_mainframe")
	await reprogram(false)
	assert_false("Reprogram" in text_of(quest_log) + text_of(tracker))
	player.set_fact("place", "shed")
	player.perform("take", {"item": "manual"}).finish()
	await frames(10)
	assert_contains(text_of(quest_log), "[x] Take the handbook")
	await reprogram(true)
	assert_contains(text_of(tracker), "Report back to Tim")
	tim.interact(player)
	await frames(2)
	assert_contains(text_of(quest_log), "working (Done)")
	assert_false(tracker.visible)


func test_a_quest_is_given_up_and_stays_in_the_list() -> void:
	var quest := await accept()
	await press(KEY_DOWN)
	await press(KEY_ENTER)
	assert_eq(quest.state, "abandoned")
	assert_contains(text_of(quest_log), "(Given up)")
	assert_false("Give up" in text_of(quest_log))
	await press(KEY_ESCAPE)
	assert_false(quest_log.visible)


func test_a_load_brings_back_the_saved_quests_and_no_later_ending() -> void:
	var quest := await accept()
	var save := world.save_state()
	quest.abandon()
	world.load_state(save)
	await frames(2)
	assert_eq(quest_log.get_quests().map(func(one): return one.state), ["active"])
	assert_true(tracker.visible)


func test_ended_quests_stay_in_the_log_after_a_load_and_go_with_a_restart() -> void:
	var quest := await accept()
	quest.abandon()
	await frames(2)
	assert_eq(quest_log.get_quests(), [quest])
	var page := text_of(quest_log)
	world.load_state(world.save_state())
	await frames(2)
	assert_eq([text_of(quest_log), player.get_ended_quests()[0].state], [page, "abandoned"])
	world.restart(1)
	await frames(2)
	assert_contains(text_of(quest_log), "no quests yet")


func test_a_freed_player_leaves_the_panels_empty() -> void:
	await accept()
	player.free()
	await frames(2)
	assert_contains(text_of(quest_log), "no quests yet")
	assert_false(tracker.visible)


func accept() -> NpcQuest:
	var quest := tim.offer_quest(player)
	quest.accept()
	await frames(2)
	return quest
