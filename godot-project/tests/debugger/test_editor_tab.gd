extends "probe_test.gd"

const OWN_FIXTURES := "res://tests/debugger/fixtures/"
const SCENE := """[gd_scene format=3]
[ext_resource type="Script" path="res://crowd.gd" id="1"]
[node name="Crowd" type="Node2D"]
script = ExtResource("1")
"""


func test_the_editor_watches_and_steers_a_game_of_500_npcs_with_no_errors_and_no_flood() -> void:
	write("crowd.gd", FileAccess.get_file_as_string(OWN_FIXTURES + "crowd.gd"))
	write("crowd.tscn", SCENE)
	var output := run_editor(OWN_FIXTURES + "probe.gd")
	for line: String in [
		"messages while hidden: 1",
		"at most five a second: true",
		"cast: 500",
		"listed: 100",
		"stepped: 1",
		"answers at a breakpoint: true",
		"the game quits",
		"afterwards: No world is running.",
	]:
		assert_contains(output.replace("\r", "").split("\n"), line)
