extends "res://tests/debugger/probe_test.gd"


func test_the_panel_previews_breeds_and_saves_characters_and_replaces_no_file() -> void:
	var output := run_editor("res://tests/generator/fixtures/probe.gd")
	for line: String in [
		"cards: 12", "most are alike: true", "parents: 1", "problem: res://nowhere.xml"
	]:
		assert_contains(output, line)
	var files := DirAccess.get_files_at(path_of("cast"))
	assert_eq([files.size(), files[1]], [2, files[0].replace(".xml", "_2.xml")])
	var brain := NpcBrain.new()
	brain.character_file = path_of("cast").path_join(files[0])
	add_child(brain)
	assert_eq(brain.get_display_name().to_snake_case() + ".xml", files[0])
