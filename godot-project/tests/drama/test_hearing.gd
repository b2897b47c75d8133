extends "res://tests/drama/story_test.gd"
## A player's own words, as advice, questions and accusations.

var sheriff: NpcBrain
var player: NpcBrain


func test_padded_advice_is_read_without_being_given_and_then_given() -> void:
	open_story("sitcom")
	var theo := add_brain({"character_id": "theo"})
	var words := "“Theo, could you please be nicer to Juneau…”"
	var reading := theo.interpret_text(words)
	assert_eq([reading.meaning, reading.advice], ["advice", "be_kind"])
	assert_eq([reading.roles, reading.heeded], [{"person": "juno"}, false])
	assert_ne(theo.get_belief("theo", "courtesy", "juno"), 10)
	assert_true(theo.hear_text(words).heeded)
	assert_eq(theo.get_belief("theo", "courtesy", "juno"), 10)


func test_an_accusation_is_told_to_the_hearer_who_can_then_be_asked() -> void:
	_meet_the_sheriff()
	var answer := sheriff.hear_text("I think Ada stole from Gil.", player)
	assert_eq([answer.meaning, answer.person], ["accusation", "farmer1"])
	assert_eq(Array(answer.believers), ["sheriff"])
	answer = sheriff.hear_text("Who stole from Gil?", player)
	assert_eq([answer.meaning, answer.answers[0].rumour.actor], ["question", "farmer1"])


func test_the_hearer_is_accused_aloud() -> void:
	_meet_the_sheriff()
	var events := record(world.event_happened)
	assert_eq(sheriff.hear_text("You stole from me!", player).person, "sheriff")
	assert_true(events.any(func(it: Array) -> bool: return it[0].kind == "accused"))


func test_a_baseless_accusation_or_one_with_no_speaker_changes_nothing() -> void:
	_meet_the_sheriff()
	assert_true(sheriff.hear_text("It was Ada", player).is_baseless)
	assert_false(sheriff.hear_text("Ada stole from Gil").understood)
	assert_eq(sheriff.get_rumours(), [])


func _meet_the_sheriff() -> void:
	open_story("village")
	sheriff = add_brain({"character_id": "sheriff"})
	player = add_player()
