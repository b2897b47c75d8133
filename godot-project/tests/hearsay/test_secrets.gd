extends "res://tests/farm_test.gd"
## What a player is offered or told depends only on what that player knows.

var player: NpcBrain


func before_each() -> void:
	world = add_world(FIXTURES + "lab.xml")
	world.include_cast = true
	player = add_player()


func reason(action: String, mark: String) -> String:
	return player.perform(action, {"mark": mark}).reason.replace(mark.capitalize(), "them")


func test_a_menu_is_the_same_for_two_strangers_until_a_secret_is_learnt() -> void:
	assert_eq(player.available_actions("vale"), player.available_actions("okoro"))
	assert_false("blackmail" in player.available_actions())
	player.perform("audit", {"mark": "vale"}).finish()
	assert_contains(Array(player.available_actions("vale")), "blackmail")
	assert_false("blackmail" in player.available_actions("okoro"))


func test_a_menu_does_not_follow_a_secret_that_changes_unseen() -> void:
	player.perform("audit", {"mark": "vale"}).finish()
	world.set_fact("vale", "embezzler", false)
	assert_contains(Array(player.available_actions("vale")), "blackmail")
	assert_eq(reason("blackmail", "vale"), "there was nothing to tell")
	assert_false("blackmail" in player.available_actions("vale"))


func test_what_is_in_plain_sight_is_offered_at_once_and_looking_changes_nothing() -> void:
	world.set_fact("okoro", "limping", true)
	var save := world.save_state()
	assert_contains(Array(player.available_actions("okoro")), "bandage")
	assert_true(world.save_state() == save)
	player.get_parent().position.x = 100
	assert_false("bandage" in player.available_actions("okoro"))


func test_words_and_the_choice_of_a_target_give_nothing_away() -> void:
	assert_eq(player.describe_action("blackmail"), "blackmail Okoro")
	assert_eq(player.describe_action("count", {"mark": "vale"}), "count 0 coins")
	assert_eq(player.perform("count", {"mark": "vale"}).label, "count 0 coins")


func test_an_attempt_that_could_not_have_begun_teaches_nothing() -> void:
	for action: String in ["denounce", "frame", "raid"]:
		assert_eq(reason(action, "vale"), reason(action, "okoro"))
	assert_eq(reason("raid", "vale"), "the yard was out of reach")
	assert_eq(player.get_beliefs(), [])


func test_a_player_does_not_know_what_someone_failed_to_do_to_it() -> void:
	var events := record(world.event_happened)
	add_brain({"character_id": "vale"}).perform("swindle", {"mark": player}).finish(false)
	assert_eq([events.back()[0].kind, world.why(events.back()[0].id, player)], ["failed", []])
