extends "editor_test.gd"
## The editor loads the library again when the addon is upgraded while it is open.

const SCENE := """[gd_scene format=3]
[sub_resource type="NpcGoal" id="goal"]
[node name="Farm" type="Node2D"]
[node name="World" type="NpcWorld" parent="."]
seed = 7
rules = [SubResource("goal")]
[node name="Brain" type="NpcBrain" parent="."]
character_id = "ann"
traits/greed = 9.0
"""


func test_an_open_scene_survives_a_reload_of_the_library() -> void:
	write("farm.tscn", SCENE)
	drive("reloading_acts.gd", ["reload"])
