extends "editor_test.gd"
## docs/tutorial.md, from an empty project.

const VISITOR := "res://tests/package/fixtures/game/visitor.gd"
## The act that follows each part, and the scene that it leaves.
const PARTS := {
	"a_villager": "villager",
	"a_theft": "theft",
	"a_lie": "lie",
	"a_quest": "quest",
	"an_action": "action",
	"a_storyworld": "station",
}


func test_each_part_of_the_tutorial_gives_a_scene_that_does_what_it_says() -> void:
	var manual := ProjectSettings.globalize_path("res://").path_join("../docs/tutorial.md")
	var tutorial := FileAccess.get_file_as_string(manual)
	var steps := RegEx.create_from_string("(?m)^\\d+\\. ")
	var to_the_lie := steps.search_all(tutorial.get_slice("## A quest", 0)).size()
	assert_true(to_the_lie <= 15, "the lie takes %d steps" % to_the_lie)
	write("tutorial.txt", tutorial)
	var acts := PARTS.keys() + ["in_3d_too"]
	# The pictures come early, and an editor with a window is slow with no graphics card.
	if _takes_pictures():
		acts = acts.slice(0, acts.find("a_quest"))
	drive("tutorial_acts.gd", acts)

	var scenes := PARTS.values().slice(0, acts.size())
	var scripts := RegEx.create_from_string('type="(GD)?Script"(?!.*res://addons/wagtongue/)')
	for scene: String in scenes:
		write(scene + ".tscn", read(scene + ".txt").replace(" uid=", " old_uid="))
		assert_eq(scripts.search(read(scene + ".tscn")), null, scene + " has no script of its own")
	_play(scenes)


func _takes_pictures() -> bool:
	return OS.get_environment("WAGTONGUE_SCREENSHOTS") != ""


func _play(scenes: Array) -> void:
	write("visitor.gd", FileAccess.get_file_as_string(VISITOR))
	var window := ["--rendering-driver", "opengl3", "--audio-driver", "Dummy"]
	var play := ["--fixed-fps", "20", "--script", "res://addons/driver/play_tutorial.gd"]
	var run := run_project((window if _takes_pictures() else ["--headless"]) + play, scenes)
	for line: String in run.output.split("\n"):
		if line.begins_with("CHECK "):
			assert_true(line.begins_with("CHECK ok"), line)
	assert_contains(run.output, "THE END")
	assert_eq(
		run.errors.filter(func(it: String) -> bool: return "V-Sync" not in it), [], run.output
	)
