extends "editor_test.gd"
## The editor marks nodes that have no id, so that they can be renamed, moved and copied.

const VILLAGER := """[gd_scene format=3]
[node name="Villager" type="Node2D"]
[node name="NpcBrain" type="NpcBrain" parent="."]
"""
const STREET := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://villager.tscn" id="1"]
[node name="Street" type="Node2D"]
[node name="Ann" type="Node2D" parent="."]
[node name="NpcBrain" type="NpcBrain" parent="Ann"]
[node name="Bob" parent="." instance=ExtResource("1")]
[node name="Cal" parent="." instance=ExtResource("1")]
[node name="Folk" type="Node2D" parent="."]
"""
const GAME := "res://addons/driver/earn_in_the_street.gd"


func test_a_save_outlasts_a_designer_who_renames_moves_copies_and_replaces() -> void:
	write("villager.tscn", VILLAGER)
	write("street.tscn", STREET)
	run_project(["--headless", "-s", GAME], ["res://street.tscn", "save"])
	drive("identity_acts.gd", ["rearrange"])
	var run := run_project(["--headless", "-s", GAME], ["res://street.tscn", "load"])
	for line: String in ["Anna has 1001", "Robert has 1002", "Cal is new", "Twin is new"]:
		assert_contains(run.output, line)

	run_project(["--headless", "-s", GAME], ["res://street.tscn", "save"])
	DirAccess.rename_absolute(path_of("street.tscn"), path_of("high_street.tscn"))
	drive("identity_acts.gd", ["settle"])
	run = run_project(["--headless", "-s", GAME], ["res://high_street.tscn", "load"])
	assert_eq([run.output.count(" has 100"), run.errors], [4, []], run.output)
