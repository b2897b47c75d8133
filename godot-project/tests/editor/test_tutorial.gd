extends "editor_test.gd"
## docs/tutorial.md, from an empty project.

const VISITOR := "res://tests/package/fixtures/game/visitor.gd"
const HAMLETS: Array[String] = ["villager", "theft", "lie", "quest", "action"]


func test_each_part_of_the_tutorial_gives_a_scene_that_does_what_it_says() -> void:
	var manual := ProjectSettings.globalize_path("res://").path_join("../docs/tutorial.md")
	var tutorial := FileAccess.get_file_as_string(manual)
	var steps := RegEx.create_from_string("(?m)^\\d+\\. ")
	var to_the_lie := steps.search_all(tutorial.get_slice("## A quest", 0)).size()
	assert_true(to_the_lie <= 15, "the lie takes %d steps" % to_the_lie)
	write("tutorial.txt", tutorial)
	var parts := ["a_villager", "a_theft", "a_lie", "a_quest", "an_action", "a_storyworld"]
	drive("tutorial_acts.gd", parts + ["in_3d_too"])

	for part in HAMLETS:
		write(part + ".tscn", read(part + ".txt").replace(" uid=", " old_uid="))
	for part: String in HAMLETS + ["station"]:
		var scripts := RegEx.create_from_string('type="(GD)?Script"(?!.*res://addons/wagtongue/)')
		assert_eq(scripts.search(read(part + ".tscn")), null, part + " has no script of its own")
	_play_each_part()


func _play_each_part() -> void:
	write("visitor.gd", FileAccess.get_file_as_string(VISITOR))
	var takes_pictures := OS.get_environment("WAGTONGUE_SCREENSHOTS") != ""
	var window := ["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]
	var play := ["--fixed-fps", "20", "--script", "res://addons/driver/play_tutorial.gd"]
	var run := run_project((window if takes_pictures else ["--headless"]) + play)
	for line: String in run.output.split("\n"):
		if line.begins_with("CHECK "):
			assert_true(line.begins_with("CHECK ok"), line)
	assert_contains(run.output, "THE END")
	assert_eq(
		run.errors.filter(func(it: String) -> bool: return "V-Sync" not in it), [], run.output
	)
