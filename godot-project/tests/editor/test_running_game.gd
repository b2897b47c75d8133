extends "editor_test.gd"
## The Story screen with a scene open and with its game running, in the real editor.

const WORLD := """[gd_scene format=3]
%s
[node name="Scene" type="Node2D"]
[node name="NpcWorld" type="NpcWorld" parent="."]
%s
"""
const GAMBLE := """[sub_resource type="NpcAction" id="gamble"]
name = "gamble"
does = "actor.gold += 20 + actor.luck"
"""
const FARM := """storyworld = "res://farm.xml"
rules = [SubResource("gamble")]
[node name="Cat" type="Node2D" parent="."]
[node name="NpcBrain" type="NpcBrain" parent="Cat"]
stereotype = "pirate"
"""
const DAYS_LATER := """[sub_resource type="GDScript" id="days"]
script/source = "extends NpcWorld
func _ready() -> void:
	advance(3 * 4800 + 700)
"
"""


func test_a_scene_is_checked_edited_and_saved_with_its_files() -> void:
	for file: String in ["farm.xml", "bob.xml"]:
		write(file, FileAccess.get_file_as_string(FIXTURES + file))
	write("farm.tscn", WORLD % [GAMBLE, FARM])
	write("village.tscn", WORLD % ["", ""])
	var acts := ["find_a_scenes_mistakes_beside_the_files", "plan_and_save_with_the_scene"]
	acts.append("copy_a_built_in_storyworld_from_new")
	drive("authoring_acts.gd", acts + ["copy_the_starters_storyworld_before_changing_it"])


func test_saving_changes_the_running_game_as_in_the_manuals_example() -> void:
	var manual := ProjectSettings.globalize_path("res://").path_join("../docs/editor.md")
	var example := FileAccess.get_file_as_string(manual).get_slice("```xml\n", 1)
	write("bakery.xml", example.get_slice("```", 0))
	write("bakery.tscn", WORLD % ["", 'storyworld = "res://bakery.xml"\ninclude_cast = true'])
	write("village.tscn", WORLD % ["", ""])
	write("project.godot", read("project.godot") + '[editor]\nrun/main_run_args="--headless"\n')
	var acts := ["mend_a_game_as_it_runs", "change_a_scenes_rule_as_it_runs"]
	# The game reports the mistake that it starts with, and nothing else.
	drive("authoring_acts.gd", acts, ["unknown property `bred`"])
	if OS.has_environment("WAGTONGUE_SCREENSHOTS"):
		var settings := 'include_cast = true\nrunning = false\nscript = SubResource("days")'
		write("days_later.tscn", WORLD % [DAYS_LATER, settings])
		drive("authoring_acts.gd", ["take_the_debuggers_pictures", "take_the_generators_picture"])
