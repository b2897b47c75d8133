extends "village_test.gd"
## Plays each kind of quest as a player would.

const WEST_OF_THE_SQUARE := Vector3(-4, 0, 3)
const EAST_OF_THE_SQUARE := Vector3(5, 0, 2)


func test_fetching_seeds_completes_a_quest_and_raises_friendship() -> void:
	await open_the_shops()
	await stage({"farmer1": WEST_OF_THE_SQUARE})
	var ada := world.get_brain("farmer1")
	ada.set_fact("seeds", 0)
	var quest := await hear_offer("farmer1", "more_seeds")
	if not assert_ne(quest, null, text_of("Conversation")):
		return
	assert_true(ada.is_held())
	assert_contains(text_of("Conversation"), quest.description)
	await press(KEY_Y)
	assert_eq(quest.state, "active")
	assert_contains(text_of("QuestList"), quest.title)
	assert_contains(text_of("QuestList"), world.get_display_name("shopkeeper"))

	await walk_to(body_of("shopkeeper"))
	await press(KEY_F)
	await choose("buy_seeds")
	assert_contains(text_of("ActionMenu"), "Done: buy seeds")
	assert_contains(text_of("QuestList"), "Report back to " + ada.get_display_name())

	await walk_to(body_of("farmer1"))
	var friendship: float = ada.get_relation("friendship", player.brain)
	var gold: int = player.brain.get_fact("gold")
	await press(KEY_SPACE)
	assert_eq(quest.state, "done")
	assert_true(ada.get_relation("friendship", player.brain) > friendship)
	assert_true(ada.get_fact("seeds") > 0)
	assert_eq(player.brain.get_fact("gold"), gold + quest.reward.gold)
	assert_contains(text_of("News"), "completed")
	assert_eq(text_of("QuestList"), "")


func test_declining_a_quest_lowers_friendship() -> void:
	await stage({"farmer1": WEST_OF_THE_SQUARE})
	var ada := world.get_brain("farmer1")
	ada.set_fact("seeds", 0)
	var quest := await hear_offer("farmer1", "more_seeds")
	var friendship: float = ada.get_relation("friendship", player.brain)
	await press(KEY_N)
	assert_eq(quest.state, "declined")
	assert_true(ada.get_relation("friendship", player.brain) < friendship)
	assert_false(ada.is_held())


func test_an_offer_is_made_again_after_a_change_of_subject() -> void:
	await stage({"farmer1": WEST_OF_THE_SQUARE})
	world.set_fact("farmer1", "seeds", 0)
	var quest := await hear_offer("farmer1", "more_seeds")
	await say(["Ask for news"])
	await press(KEY_Y)
	assert_eq(quest.state, "offered")
	for key: Key in [KEY_SPACE, KEY_SPACE, KEY_Y]:
		await press(key)
	assert_eq(quest.state, "active")


func test_a_delivery_is_accepted_by_button_and_completed_at_the_receiver() -> void:
	await stage({"farmer1": WEST_OF_THE_SQUARE})
	world.set_fact("farmer1", "gold", 50)
	world.set_fact("farmer1", "product", 200)
	var quest := await hear_offer("farmer1", "more_gold")
	await click(part("Conversation").find_child("Accept", true, false))
	assert_eq([quest.kind, quest.state], ["deliver", "active"])
	assert_contains(text_of("QuestList"), "Go and see " + world.get_display_name(quest.receiver))
	await walk_to(body_of(quest.receiver))
	await press(KEY_SPACE)
	assert_eq(quest.state, "done")


func test_a_kill_quest_is_completed_with_a_bought_blade() -> void:
	await open_the_shops()
	await stage({"farmer3": WEST_OF_THE_SQUARE, "farmer2": EAST_OF_THE_SQUARE})
	world.set_fact("farmer3", "happiness", 0)
	world.set_fact("farmer3", "integrity", 0)
	world.set_fact("farmer3", "aggressiveness", 10)
	for id in world.get_ids():
		if id != "farmer3":
			world.set_relation("friendship", "farmer3", id, 0 if id == "farmer2" else 6)
	var quest := await hear_offer("farmer3", "kill_enemy")
	if not assert_ne(quest, null, text_of("Conversation")):
		return
	await press(KEY_Y)
	assert_contains(text_of("QuestList"), "Buy a blade")

	await walk_to(body_of("blacksmith"))
	await press(KEY_F)
	await choose("buy_weapon")
	var bram := body_of("farmer2")
	assert_contains(text_of("QuestList"), "Attack " + bram.brain.get_display_name())
	await walk_to(bram)
	await press(KEY_F)
	for _blow in 10:
		if bram.is_alive():
			await choose("attack")
	await until(func() -> bool: return not bram.figure.is_upright(), 2.0)
	assert_false("WANTED" in text_of("Status"))

	await walk_to(body_of("farmer3"))
	await press(KEY_SPACE)
	assert_eq([quest.kind, quest.state], ["kill", "done"])

	var sheriff := world.get_brain("sheriff")
	sheriff.set_relation("trust", player.brain, 10)
	player.brain.tell(sheriff, player.brain.get_rumours().back())
	sheriff.release()
	await until(func() -> bool: return "WANTED" in text_of("Status"))


func test_a_marked_villager_who_does_not_ask_takes_an_offer_of_help() -> void:
	await stage({"farmer1": WEST_OF_THE_SQUARE})
	make_needy("farmer1", "more_seeds")
	var ada := world.get_brain("farmer1")
	for fact: String in ["friendliness", "happiness", "activeness"]:
		ada.set_fact(fact, 5)
	ada.set_fact("seeds", 0)
	await until(func() -> bool: return "!\nAda" in text_of("NameTags"), 5.0)
	await walk_to(body_of("farmer1"))
	await press(KEY_SPACE)
	assert_eq(ada.get_quests(), [])
	await say(["Offer to help"])
	await tap_choice("Accept")
	var quest: NpcQuest = ada.get_quests().back()
	await press(KEY_L)
	assert_contains(text_of("QuestLog"), "Reward: %d gold" % quest.reward.gold)
	var marked: Vector3 = part("Waypoint").global_position
	var destination: String = NpcQuestTracker.next_objective(quest).destination
	assert_near(Vector2(marked.x, marked.z), world.get_position(destination), 0.1)
	await until(func() -> bool: return "!\nAda" not in text_of("NameTags"), 5.0)


func test_a_thief_is_found_by_asking_a_witness_and_telling_the_victim() -> void:
	await stage({"farmer1": WEST_OF_THE_SQUARE, "hunter": EAST_OF_THE_SQUARE})
	for pair in [["farmer1", "player"], ["hunter", "player"], ["player", "hunter"]]:
		world.set_relation("trust", pair[0], pair[1], 10)
	world.set_relation("friendship", "hunter", "player", 3)
	world.get_message_manager().report("steal", "farmer3", {"victim": "farmer1"}, true, ["hunter"])
	var ada := world.get_brain("farmer1")
	await until(func() -> bool: return not ada.get_rumours().is_empty(), 60.0)
	var quest := ada.offer_quest(player.brain)
	quest.accept()
	assert_eq(quest.name, "find_the_thief")
	await walk_to(body_of("hunter"))
	await press(KEY_SPACE)
	await say(["Ask: " + quest.title])
	assert_contains(text_of("Conversation"), "Corvin stole from Ada")
	await walk_to(body_of("farmer1"))
	await press(KEY_SPACE)
	await say([quest.routes[0][0].text])
	await until(func() -> bool: return quest.state == "done", 1.0)
	assert_contains(text_of("Conversation"), "who it was")


func open_the_shops() -> void:
	await stage()
	while not world.evaluate("is_trading_hour"):
		world.advance(20)


## Walks up to a villager who wants nothing but [param goal], and returns what talking offers.
func hear_offer(id: String, goal: String) -> NpcQuest:
	make_needy(id, goal)
	await walk_to(body_of(id))
	await press(KEY_SPACE)
	return world.get_brain(id).get_quests().pop_back()
