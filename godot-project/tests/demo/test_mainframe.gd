extends "played_test.gd"
## The mainframe, played through by key presses.

var quest: NpcQuest


func before_each() -> void:
	await play("res://demo/mainframe/mainframe.tscn")
	await visit("Tim")
	await press(KEY_Y)
	quest = player.brain.get_quest("mend_the_mainframe")


func test_the_papers_walk_through_fails_twice_and_then_reads_the_handbook() -> void:
	assert_eq(quest.routes.size(), 4)
	await visit("Console")
	await pick("Thing", "Reprogram")
	await answer(["1", "+="])
	assert_contains(text_of("Puzzle"), '"1" is wrong. Starting at 1 makes every total one too many')
	assert_contains(text_of("Puzzle"), '"0" is right.')
	await answer(["Close"])
	assert_eq(quest.routes.size(), 3)

	await visit("John")
	await pick("Conversation", "question")
	await answer(["A mistake"])
	assert_contains(text_of("Puzzle"), '"A mistake" is wrong. A card with a mistake was thrown')
	assert_contains(text_of("Puzzle"), '"Part of a character" is right.')
	await answer(["Close"])
	await press(KEY_L)
	assert_false("Reprogram" in text_of("QuestLog") or "question" in text_of("QuestLog"))
	assert_contains(text_of("QuestLog"), "Read the handbook")
	await press(KEY_L)

	await visit("Chest")
	await pick("Thing", "Take the handbook")
	await until(func() -> bool: return "handbook" in part("Carried").text)
	await press(KEY_F)
	assert_contains(text_of("Puzzle"), "punched cards")
	await answer(["Close"])
	await be_given_the_board()
	await repair()
	await be_thanked()


func test_the_right_code_mends_it_and_nothing_happens_until_the_answer() -> void:
	await visit("Console")
	await pick("Thing", "Reprogram")
	world.advance(400)
	assert_true(player.brain.get_step().is_claimed())
	assert_false(part("Machine").is_working)
	await answer(["0", "+=", "Close"])
	await be_thanked()


func test_the_right_answer_earns_the_board() -> void:
	await visit("John")
	await pick("Conversation", "question")
	await answer(["Part of a character", "Close"])
	await be_given_the_board()
	await repair()
	await be_thanked()


func test_a_stolen_board_serves_but_angers_john() -> void:
	await visit("John")
	await pick("Conversation", "Steal")
	await until(func() -> bool: return "board" in part("Carried").text)
	await frames(2)
	assert_eq(part("John").get_node("Figure").mood, Figure.Mood.ANGRY)
	await repair()
	await be_thanked()


func test_leaving_a_puzzle_closes_no_route_and_a_failed_one_is_not_set_again() -> void:
	await visit("Console")
	await pick("Thing", "Reprogram")
	await press(KEY_ESCAPE)
	assert_eq(quest.routes.size(), 4)
	assert_true(player.brain.get_step() == null)
	for words: Array in [["card", "=", "Close"], [">", "-=", "Close"]]:
		await visit("Console")
		await pick("Thing", "Reprogram")
		await answer(words)
	await be_thanked()


func visit(unique_name: String) -> void:
	await walk_to(part(unique_name))
	await press(KEY_SPACE)


func answer(choices: Array) -> void:
	for words: String in choices:
		var lines := Array(text_of("Puzzle").split("\n"))
		var matching := lines.filter(func(line: String) -> bool: return line.substr(4) == words)
		if assert_eq(matching.size(), 1, "%s in: %s" % [words, lines]):
			await press(OS.find_keycode_from_string(matching[0].left(1)))


func be_given_the_board() -> void:
	await walk_to(part("John"))
	await until(func() -> bool: return "board" in part("Carried").text, 20.0)
	assert_contains(text_of("News"), "John gave the circuit board")


func repair() -> void:
	await visit("Console")
	await pick("Thing", "Repair")
	await until(func() -> bool: return part("Machine").is_working)


func be_thanked() -> void:
	assert_contains(text_of("QuestList"), "Tim")
	await visit("Tim")
	assert_contains(text_of("Conversation"), "Listen to it hum")
	assert_eq(quest.state, "done")
	await until(part("Ending").is_visible)
