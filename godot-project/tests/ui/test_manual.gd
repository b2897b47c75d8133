extends "ui_test.gd"
## Runs the examples of docs/ready-made-ui.md, as they are written there.


func test_the_script_talks_and_asks_for_news() -> void:
	var script := GDScript.new()
	script.source_code = "extends Node\n" + example("gdscript", 2)
	assert_eq(script.reload(), OK)
	var game: Node = script.new()
	game.player = player
	for panel: Control in [NpcTalkPanel.new(), NpcQuestLog.new()]:
		panel.name = panel.get_script().get_global_name()
		game.add_child(panel)
	add_child(game)
	game.talk_to(john)
	await press(KEY_1)
	assert_contains(text_of(game.talk_panel), "John\nNothing new.")
	await press(KEY_2)
	assert_false(john.is_held())


func test_the_dialogue_follows_the_quest_from_offer_to_thanks() -> void:
	assert_eq(converse("Not now.")[-1], "A pity.")
	assert_eq(player.get_quests(), [])
	assert_contains(converse("Of course.")[0], "Will you help?")
	assert_eq(converse(), ["Any luck?"])
	player.set_fact("trustworthy", true)
	assert_contains(converse()[0], "Ask him for the board")
	await reprogram(true)
	assert_eq(converse(), ["You did it!"])
	assert_eq(converse(), ["It has never run better."])
	assert_false(tim.is_held())


func example(language: String, number := 1) -> String:
	var path := ProjectSettings.globalize_path("res://").path_join("../docs/ready-made-ui.md")
	return FileAccess.get_file_as_string(path).get_slice("```" + language, number).get_slice(
		"```", 0
	)


## Plays the dialogue, giving [param response] if asked, and returns what Tim says.
func converse(response: String = "") -> Array:
	var said := []
	var deepest := 0
	var has_branched := {}
	for raw in example("text").split("\n", false):
		var line := raw.strip_edges()
		var depth := raw.count("\t")
		var word := line.get_slice(" ", 0)
		var rest := line.trim_prefix(word).strip_edges()
		if depth > deepest:
			continue
		deepest = depth
		if word == "if":
			has_branched[depth] = false
		if word in ["if", "elif", "else"] and not has_branched[depth]:
			has_branched[depth] = word == "else" or evaluate(rest)
			deepest += int(has_branched[depth])
		elif word == "-":
			deepest += int(rest == response)
		elif word == "do":
			evaluate(rest)
		elif word == "Tim:":
			said.append(rest)
	return said


func evaluate(code: String) -> Variant:
	var expression := Expression.new()
	assert_eq(expression.parse(code, ["npc", "player"]), OK, code)
	var value: Variant = expression.execute([tim, player])
	assert_false(expression.has_execute_failed(), code)
	return value
