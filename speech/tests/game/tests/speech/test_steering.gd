extends "speech_test.gd"


func test_left_alone_theo_is_rude_and_is_refused():
	_take_the_diary_first()
	assert_eq(_play_out(), "refused")


func test_a_spoken_word_of_advice_wins_him_his_date():
	_take_the_diary_first()
	var outcome = await say("polite")
	assert_eq([outcome.answer.advice, outcome.answer.roles], ["be_kind", {"person": "juno"}])
	assert_eq(_play_out(), "accepted")


func test_the_player_holds_the_key_and_speaks():
	_take_the_diary_first()
	var buses := AudioServer.bus_count
	speech.source = AudioStreamWAV.load_from_file(Recordings.scene("polite"))
	await press(true)
	assert_true(speech.is_listening() and AudioServer.is_bus_mute(buses))
	var player = speech.find_children("", "AudioStreamPlayer", false, false)[0]
	while player.playing:
		await rest()
	await press(false)
	assert_false(speech.is_listening())
	assert_true((await next_outcome()).answer.heeded)
	assert_eq(_play_out(), "accepted")
	speech.free()
	assert_eq(AudioServer.bus_count, buses)


func test_unrelated_talk_is_heard_and_changes_nothing():
	_take_the_diary_first()
	var outcome = await say("unrelated")
	assert_contains(outcome.text, "rain")
	assert_false(outcome.answer.understood)
	assert_eq(_play_out(), "refused")


func test_a_game_can_have_the_player_confirm_first():
	_take_the_diary_first()
	speech.acts_at_once = false
	var answer = (await say("polite")).answer
	assert_eq([answer.advice, answer.heeded], ["be_kind", false])
	assert_eq(_play_out(), "refused")


func test_the_player_accuses_and_asks():
	open_story("village", "sheriff")
	speech.speaker = add_brain("is_player", true)
	var answer = (await say("accusation")).answer
	assert_eq([answer.meaning, answer.person], ["accusation", "farmer1"])
	var rumour = speech.hearer.get_rumours()[0]
	assert_eq([rumour.news, rumour.actor, rumour.target], ["theft", "farmer1", "shopkeeper"])
	answer = (await say("question")).answer
	assert_eq([answer.meaning, answer.person], ["question", "farmer1"])
	assert_false(answer.answers.is_empty())


func test_utterances_are_answered_in_order_while_frames_go_on():
	open_story("sitcom", "theo")
	var theo := speech.hearer
	speech.hear_file(Recordings.scene("chocolates"))
	speech.hearer = null
	speech.hear_file(Recordings.scene("unrelated"))
	await frames(3)
	assert_true(speech.is_busy() and outcomes.is_empty())
	assert_eq((await next_outcome()).answer.advice, "likes")
	assert_eq((await next_outcome()).answer, {})
	assert_eq(theo.get_belief("mira", "taste"), "chocolates")


func test_the_hearer_or_the_node_may_be_freed_meanwhile():
	open_story("sitcom", "theo")
	speech.hear_file(Recordings.scene("polite"))
	speech.hearer.free()
	assert_eq((await next_outcome()).answer, {})
	speech.hear_file(Recordings.scene("polite"))
	speech.free()
	await frames(3)
	assert_eq(outcomes, [])


## The opening of the sitcom's rude.txt.
func _take_the_diary_first():
	open_story("sitcom", "theo")
	var facts := {"place": "study", "nosiness": 10, "shyness": 10, "patience": 2}
	for fact in facts:
		world.set_fact(speech.hearer, fact, facts[fact])
	world.advance(10)
	world.take_object("diary")


func _play_out():
	world.advance(100_000)
	return world.get_ending()
