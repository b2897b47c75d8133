extends "editor_test.gd"
## docs/tutorial.md, from an empty project.


func test_the_tutorial_gives_a_working_farmer_who_then_learns_to_dance() -> void:
	var manual := ProjectSettings.globalize_path("res://").path_join("../docs/tutorial.md")
	var tutorial := FileAccess.get_file_as_string(manual)
	assert_false("\n6. " in tutorial, "neither part has over five steps")
	write("tutorial.txt", tutorial)
	var icon := FileAccess.get_file_as_string(ADDON + "/icons/NpcBrain.svg")
	write("icon.svg", icon.replace('"16"', '"128"'))
	drive("tutorial_acts.gd", ["make_a_farmer", "teach_him_to_dance"])

	write("first_farm.tscn", read("first_farm.txt").replace(" uid=", " old_uid="))
	assert_false("Script" in read("first_farm.tscn"))
	var first_day := _play("res://first_farm.tscn")
	assert_contains(first_day, "did work")
	assert_contains(first_day, '"walked": true, "turned": false')

	var second_day := _play("res://farm.tscn")
	for words: String in ["did work", "did dance", '"walked": true, "turned": true']:
		assert_contains(second_day, words)


func _play(scene: String) -> String:
	var watcher := ["--script", "res://addons/driver/watch_farmer.gd"]
	var run := run_project(["--headless", "--fixed-fps", "20"] + watcher, [scene])
	assert_eq(run.errors, [] as Array[String], run.output)
	return run.output
