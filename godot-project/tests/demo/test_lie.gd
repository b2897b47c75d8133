extends "village_test.gd"
## The demo's first minutes: a lie, its way through the village, and "why?".

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)
const FAR_AWAY := Vector3(-24, 0, -25)
const LIE := "Dilly stole from Gil"


func test_the_first_tip_invites_a_lie_and_the_next_leads_to_the_journal() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	assert_true(text_of("Guide").get_slice("\n", 1).begins_with("• Tell a lie."))
	await tell_the_lie()
	assert_contains(text_of("Guide").get_slice("\n", 1), "See who believes your lie")
	for _press in 2:
		await press(KEY_J)
	assert_contains(text_of("Guide").get_slice("\n", 1), "ask him why")


func test_the_journal_shows_who_believes_a_lie_and_whom_they_heard_it_from() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	await tell_the_lie()
	pass_on("farmer1", "hunter")
	pass_on("hunter", "farmer4")
	await press(KEY_J)
	var spread := [
		"Who has heard it (author's view: your character cannot know this)",
		"\tAda believes it.  Heard from you.",
		"\t\tIsolde believes it.  Heard from Ada.",
		"\t\t\tDilly does not believe it.  Heard from Isolde.",
	]
	assert_contains(text_of("Journal"), "\n".join(spread))
	assert_false("Freya" in text_of("Journal"))


func test_the_journal_does_not_follow_what_others_say() -> void:
	await stage()
	world.get_brain("farmer1").lie("player", "theft", "farmer4", "shopkeeper")
	await press(KEY_J)
	assert_contains(text_of("Journal"), LIE)
	assert_false("Who has heard it" in text_of("Journal"))


func test_a_lie_can_be_told_again_to_someone_else() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	await tell_the_lie()
	await stage({"farmer1": FAR_AWAY, "hunter": BESIDE_THE_PLAYER})
	await press(KEY_SPACE)
	await say(["Pass on a rumour", LIE + " (your lie)"])
	await press(KEY_J)
	assert_contains(text_of("Journal"), "\tIsolde believes it.  Heard from you.")
	assert_contains(text_of("Journal"), "\tAda believes it.  Heard from you.")


func test_the_sheriff_says_why_he_made_an_arrest_and_it_is_traced_to_the_player() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	await tell_the_lie()
	pass_on("farmer1", "sheriff")
	for id in ["sheriff", "farmer4"]:
		world.set_fact(id, "place", "jail")
	world.get_brain("sheriff").release()
	await until(func() -> bool: return world.evaluate("is_jailed(farmer4)"), 30.0)
	await press(KEY_J)
	assert_contains(text_of("Journal"), "Dilly is in jail")
	await press(KEY_J)

	await stage({"farmer1": FAR_AWAY, "sheriff": BESIDE_THE_PLAYER})
	await press(KEY_SPACE)
	await say(["Ask why", "Why did you arrest Dilly?"])
	var answer := "I wanted to earn the bounty on Dilly. Ada told me that %s, on your word." % LIE
	assert_contains(text_of("Conversation"), answer)
	assert_false("lied" in text_of("Conversation"), "the sheriff does not know that")
	await say(["author's view"])
	var trail := "Because: Ada told Sheriff Hale that %s.\nBecause: The stranger lied to Ada" % LIE
	assert_contains(text_of("Conversation"), trail)
	assert_false("ask him why" in text_of("Guide"))


func test_every_villager_can_say_why_it_is_doing_something() -> void:
	await frames(30)
	await stage()
	for villager: VillagerBody in part("Villagers").get_children():
		var home := villager.global_position
		villager.global_position = player.global_position + Vector3.RIGHT * 0.3
		await press(KEY_SPACE)
		await say(["Ask why", "Why did you set out to"])
		assert_contains(text_of("Conversation"), "I wanted to ", villager.name)
		await press(KEY_SPACE)
		villager.global_position = home


func test_a_thief_is_asked_only_by_a_witness_and_does_not_own_up() -> void:
	await frames(30)
	await stage({"farmer3": BESIDE_THE_PLAYER})
	var messages := world.get_message_manager()
	messages.report("steal", "farmer3", {"victim": "farmer1"}, false, [])
	messages.report("steal", "farmer3", {"victim": "farmer2"}, false, ["player"])
	await press(KEY_SPACE)
	await say(["Ask why"])
	assert_false("stole from Ada" in text_of("Conversation"))
	await say(["I saw it: Corvin stole from Bram. Why?"])
	assert_contains(text_of("Conversation"), WhyAnswers.DENIAL)


func test_a_friend_on_an_errand_says_who_sent_it_and_a_save_keeps_the_answer() -> void:
	var errands: Array[Dictionary] = []
	world.event_happened.connect(
		func(event: Dictionary) -> void:
			if event.kind == "did" and event.get("errand") == "work":
				errands.append(event)
	)
	await until(func() -> bool: return not errands.is_empty(), 90.0)
	await frames(30)
	var answer := "%s asked me to." % world.get_display_name(errands[0].actor)
	assert_eq(part("Deeds").get_deeds(errands[0].target).back().answer, answer)
	part("Saves").path = "user://test_lie_%d.save" % OS.get_process_id()
	for key: Key in [KEY_F5, KEY_F9]:
		await press(key)
	DirAccess.remove_absolute(part("Saves").path)
	assert_eq(part("Deeds").get_deeds(errands[0].target).back().answer, answer)


## The player slanders Dilly to whoever is near, in a village where everyone is trusted.
func tell_the_lie() -> void:
	for id in world.get_ids():
		for other in world.get_ids():
			if id != other:
				world.set_relation("trust", id, other, 9)
	await press(KEY_SPACE)
	await say(["make up a crime", "A theft", "Dilly", "Gil"])
	await press(KEY_SPACE)


func pass_on(teller: String, listener: String) -> void:
	world.get_brain(teller).tell(listener, world.get_brain(teller).get_rumours()[0])
