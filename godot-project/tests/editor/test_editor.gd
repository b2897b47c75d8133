extends EngineTest
## Runs the real editor, headless, on a project of its own.

const ADDON := "res://addons/wagtongue/"
const FILES := {
	"project.godot":
	"""config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/probe/plugin.cfg")
""",
	"addons/probe/plugin.cfg":
	"""[plugin]
name="Probe"
description=""
author=""
version=""
script="probe.gd"
""",
	"export_presets.cfg":
	"""[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
""",
	"farm.tscn":
	"""[gd_scene format=3]
[node name="Farm" type="Node3D"]
[node name="NpcWorld" type="NpcWorld" parent="."]
storyworld = "res://story/farm.xml"
[node name="Ann" type="Node3D" parent="."]
[node name="NpcBrain" type="NpcBrain" parent="Ann"]
character_id = "ann"
""",
	"settings.xml": "<settings/>",
	".godot/extension_list.cfg": "res://wagtongue.gdextension\n",
}
const COPIES := {
	"story/farm.xml": "res://tests/fixtures/farm.xml",
	"story/miser.xml": "res://tests/fixtures/miser.xml",
	"addons/probe/probe.gd": "res://tests/editor/fixtures/probe.gd",
}

## It is deleted with the test.
var project := DirAccess.create_temp("wagtongue")


func before_each() -> void:
	set_time_limit(180.0)
	for path: String in FILES:
		_write(path, FILES[path])
	for path: String in COPIES:
		_write(path, FileAccess.get_file_as_string(COPIES[path]))
	var extension := FileAccess.get_file_as_string(ADDON + "wagtongue.gdextension")
	var libraries := ProjectSettings.globalize_path(ADDON + "bin/")
	_write("wagtongue.gdextension", extension.replace('"bin/', '"' + libraries))


func test_the_editor_shows_inherited_values_saves_touched_fields_and_simulates_nothing() -> void:
	var output := _run(["--editor", "--quit-after", "5000", "--", "--probe"])
	for line: String in ["inherited greed: 6.0", "stereotypes: farmer,idler", "joins: 0"]:
		assert_contains(output, line)
	assert_contains(output, "arithmetic", "a planner that cannot serve a goal is warned of")
	var saved := FileAccess.get_file_as_string(_path("farm.tscn"))
	assert_eq(saved.get_slice('character_id = "ann"', 1).strip_edges(), "possessions/gold = 0")


func test_an_export_holds_storyworlds_and_character_files_and_no_other_xml() -> void:
	_run(["--export-pack", "Linux", _path("game.zip")])
	var pack := ZIPReader.new()
	assert_eq(pack.open(_path("game.zip")), OK)
	var files := Array(pack.get_files()).filter(
		func(it: String) -> bool: return it.ends_with(".xml")
	)
	assert_eq(files, ["story/farm.xml", "story/miser.xml"])


func _run(arguments: Array) -> String:
	var output := []
	var all := ["--headless", "--path", project.get_current_dir()] + arguments
	assert_eq(OS.execute(OS.get_executable_path(), all, output, true), 0)
	assert_false("[panic" in output[0], output[0])
	return output[0]


func _path(file: String) -> String:
	return project.get_current_dir().path_join(file)


func _write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(_path(file).get_base_dir())
	FileAccess.open(_path(file), FileAccess.WRITE).store_string(text)
