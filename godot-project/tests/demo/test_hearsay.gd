extends "village_test.gd"
## Asking, telling, lying and overhearing, and what the journal makes of it all.

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)
const NEARBY := Vector3(-3.5, 0, 1.5)
const OUT_OF_EARSHOT := Vector3(0, 0, -9)
const TICKS_IN_A_DAY := 4800
const THEFT := "Corvin stole from Bram"


func before_each() -> void:
	await super()
	await stage({"farmer1": BESIDE_THE_PLAYER})
	for id in world.get_ids():
		world.set_fact(id, "integrity", 8)
		if id != "player":
			world.set_relation("trust", id, "player", 9)
			world.set_relation("trust", "player", id, 9)
			# A friend would blurt the news out unasked.
			world.set_relation("friendship", id, "player", 3)
			world.get_brain(id).goals = ["serve_time"]


func test_news_that_is_asked_for_is_in_the_journal_with_its_teller() -> void:
	var rumour := steal_before(["hunter"])
	world.get_brain("hunter").tell("farmer1", rumour)
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Nothing yet")
	await press(KEY_SPACE)
	assert_eq(text_of("Journal"), "")
	assert_false(THEFT in text_of("Conversation"))
	await say(["Ask for news"])
	assert_contains(text_of("Conversation"), THEFT + ", or so Isolde says")
	await say(["Ask for news"])
	assert_contains(text_of("Conversation"), "no news")
	await press(KEY_J)
	assert_contains(text_of("Journal"), THEFT + ".  BELIEVED")
	assert_contains(text_of("Journal"), "Heard from Ada, on the word of Isolde, day 1, 06:")
	assert_contains(text_of("Journal"), "Ada told the stranger that " + THEFT)
	var confidence: float = player.brain.get_rumours()[0].confidence
	assert_contains(text_of("Journal"), "%d%% sure" % roundi(100.0 * confidence))


func test_asking_about_someone_brings_out_only_what_concerns_them() -> void:
	steal_before(["farmer1"])
	await press(KEY_SPACE)
	await say(["Ask about someone", "Freya"])
	assert_false(THEFT in text_of("Conversation"))
	await say(["Ask about someone"])
	await press(KEY_BACKSPACE)
	await say(["Ask about someone", "Corvin"])
	assert_contains(text_of("Conversation"), THEFT)


func test_a_rumour_is_believed_only_by_one_who_trusts_the_player() -> void:
	steal_before(["player"])
	world.set_relation("trust", "farmer1", "player", 0)
	world.set_relation("friendship", "farmer1", "player", 0)
	await press(KEY_SPACE)
	await say(["Pass on a rumour", THEFT])
	assert_contains(text_of("Conversation"), "Ada does not seem to believe you")
	world.set_relation("trust", "farmer1", "player", 10)
	await say(["Pass on a rumour", THEFT])
	assert_contains(text_of("Conversation"), "Ada seems to believe you")
	assert_eq(world.get_brain("farmer1").get_rumours().back().teller, "player")


func test_the_player_is_told_when_a_witness_later_shows_up_a_lie() -> void:
	var truth := steal_before(["player", "hunter"])
	world.set_relation("trust", "farmer1", "player", 4)
	await press(KEY_SPACE)
	await say(["shift the blame", THEFT, "Dilly"])
	assert_contains(text_of("Conversation"), "Ada seems to believe you")
	assert_contains(text_of("Conversation"), 'You said: "Dilly stole from Bram."')
	assert_false("seen through" in text_of("News"))
	world.set_relation("trust", "farmer1", "hunter", 10)
	world.set_relation("friendship", "farmer1", "hunter", 10)
	world.get_brain("hunter").tell("farmer1", truth)
	assert_contains(text_of("News"), "Ada has seen through your lie: Dilly stole from Bram")
	assert_true(world.get_relation("trust", "farmer1", "player") < 4.0)
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Dilly stole from Bram.  YOUR LIE")


func test_a_made_up_crime_is_seen_through_at_once_by_its_victim() -> void:
	await press(KEY_SPACE)
	await say(["make up a crime", "An assault", "Gil", "Ada"])
	assert_contains(text_of("Conversation"), "Ada does not seem to believe you")
	assert_contains(text_of("News"), "Ada has seen through your lie: Gil attacked Ada")


func test_an_accusation_before_the_sheriff_makes_the_thief_wanted() -> void:
	for id in ["farmer1", "sheriff"]:
		world.set_fact(id, "place", "square")
	await stage({"farmer1": BESIDE_THE_PLAYER, "sheriff": NEARBY})
	steal_before(["player"])
	await press(KEY_SPACE)
	await say(["Accuse someone aloud", THEFT])
	assert_contains(text_of("Conversation"), "convinced Ada")
	assert_contains(text_of("Conversation"), "Sheriff Hale")
	world.get_brain("sheriff").goals = ["earn_a_bounty"]
	world.get_brain("sheriff").release()
	await until(func() -> bool: return world.get_fact("farmer3", "wanted"), 20.0)


func test_a_bubble_shows_when_villagers_gossip_and_the_player_overhears() -> void:
	for id in ["hunter", "farmer4"]:
		world.set_fact(id, "place", "square")
	steal_before(["hunter"])
	world.set_relation("friendship", "hunter", "farmer4", 10)
	world.set_relation("friendship", "hunter", "farmer1", 0)
	world.set_fact("hunter", "friendliness", 5)
	assert_false(bubble_of("Isolde").visible)
	world.get_brain("hunter").release()
	await until(func() -> bool: return "to Dilly\n" + THEFT in text_of("NameTags"))
	assert_eq(bubble_of("Isolde").listener, body_of("farmer4"))
	world.get_brain("hunter").hold()
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Heard from Isolde, on their own word")
	await press(KEY_J)
	await until(func() -> bool: return THEFT not in text_of("NameTags"), 6.0)


func test_gossip_is_a_murmur_until_the_player_comes_near() -> void:
	await stage({"hunter": OUT_OF_EARSHOT, "farmer4": OUT_OF_EARSHOT + Vector3.LEFT})
	world.get_brain("hunter").tell("farmer4", steal_before(["hunter"]))
	await frames(5)
	assert_contains(text_of("NameTags"), "to Dilly\n" + GossipBubble.MURMUR)
	assert_eq(player.brain.get_rumours(), [])
	await walk_to(body_of("hunter"), 6.0)
	assert_contains(text_of("NameTags"), "to Dilly\n" + THEFT)


func test_a_villagers_lie_looks_like_the_truth() -> void:
	await stage({"hunter": NEARBY})
	world.get_brain("hunter").lie("farmer1", "theft", "farmer3", "farmer2")
	await press(KEY_J)
	for panel in ["NameTags", "News", "Journal"]:
		assert_contains(text_of(panel), THEFT, panel)
		assert_false(" lie" in text_of(panel).to_lower(), panel)


func test_rival_accounts_share_an_entry_and_the_weaker_is_marked() -> void:
	var lie := steal_before(["player", "hunter"])
	lie.actor = "farmer4"
	world.get_brain("hunter").tell("player", lie)
	world.get_brain("farmer1").lie("player", "assault", "shopkeeper", "drunk")
	await press(KEY_J)
	assert_false("Dilly" in text_of("Journal"))
	await pick("Journal", THEFT + " (3 accounts)")
	assert_contains(text_of("Journal"), THEFT + ".  BELIEVED\nYou saw it")
	assert_contains(text_of("Journal"), "Dilly stole from Bram.  DISBELIEVED")
	assert_contains(text_of("Journal"), "Isolde lied about Dilly.  BELIEVED")


func test_a_long_journal_turns_its_pages() -> void:
	steal_before(["player"])
	for victim in world.get_ids():
		if victim != "drunk":
			world.get_brain("farmer1").lie("player", "assault", "drunk", victim)
	await press(KEY_J)
	assert_false(THEFT in text_of("Journal"))
	await pick("Journal", "More")
	await pick("Journal", THEFT)
	assert_contains(text_of("Journal"), "You saw it")


func test_a_faded_rumour_stays_in_the_journal_but_cannot_be_passed_on() -> void:
	set_time_limit(180.0)
	world.get_brain("farmer1").tell("player", steal_before(["farmer1"]))
	world.advance(10 * TICKS_IN_A_DAY)
	world.get_brain("hunter").lie("player", "assault", "drunk", "shopkeeper")
	await press(KEY_J)
	await pick("Journal", THEFT)
	assert_contains(text_of("Journal"), "It has faded from your memory")
	assert_contains(text_of("Journal"), "Ada told the stranger that " + THEFT)
	await press(KEY_SPACE)
	await say(["Pass on a rumour"])
	assert_false(THEFT in text_of("Conversation"))


## Has Corvin rob Bram, and returns the last witness's account.
func steal_before(witnesses: Array) -> Dictionary:
	world.get_message_manager().report("steal", "farmer3", {"victim": "farmer2"}, false, witnesses)
	return world.get_brain(witnesses.back()).get_rumours().back()


func bubble_of(villager: String) -> GossipBubble:
	return part("NameTags").get_node(villager).bubble
