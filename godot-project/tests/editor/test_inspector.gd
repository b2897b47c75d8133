extends "editor_test.gd"
## The inspector and the built-in help, in the real editor.

const SCENE := """[gd_scene format=3]
[node name="Farm" type="Node2D"]
[node name="NpcWorld" type="NpcWorld" parent="."]
storyworld = "res://farm.xml"
[node name="Barn" type="Node2D" parent="."]
[node name="NpcEntity" type="NpcEntity" parent="Barn"]
entity_id = "barn"
[node name="Ann" type="Node2D" parent="."]
[node name="NpcBrain" type="NpcBrain" parent="Ann"]
character_id = "ann"
[node name="Twin" type="Node2D" parent="."]
[node name="NpcBrain" type="NpcBrain" parent="Twin"]
"""


func test_a_designer_sets_up_characters_and_rules_and_finds_help_for_everything() -> void:
	var bob := FileAccess.get_file_as_string(FIXTURES + "bob.xml")
	write("farm.xml", FileAccess.get_file_as_string(FIXTURES + "farm.xml"))
	write("bob.xml", bob)
	write("farm.tscn", SCENE)
	var acts := ["slide_then_undo", "pick_actions_and_a_friend", "export_and_import"]
	drive("inspector_acts.gd", acts + ["write_back_to_a_character_file", "mistype_a_rule"])
	var items := "    <ITEMS>\n        <GOLD>12</GOLD>\n    </ITEMS>\n</AGENT>"
	assert_eq(read("bob.xml"), bob.replace(">2<", ">4<").replace("</AGENT>", items))

	acts = ["find_the_edits_after_reopening", "mistype_a_place", "read_the_help"]
	drive("inspector_acts.gd", acts)
