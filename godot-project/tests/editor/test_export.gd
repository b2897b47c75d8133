extends "editor_test.gd"
## Which XML files and tables an export holds.

const SCENE := """[gd_scene format=3]
[node name="World" type="NpcWorld"]
storyworld = "res://story/main.xml"
"""
const MAIN := """<storyworld name="@">
<include file="parts/work.xml"/><character id="ann" file="ann.xml"/>
<table file="items.tsv"/>
</storyworld>"""
const FILES := {
	"story/main.xml": MAIN,
	"story/parts/work.xml": "<!-- @ --><STORYWORLD/>",
	"story/ann.xml": "<AGENT><NAME>@</NAME></AGENT>",
	"story/items.tsv": "id\tname\negg\t@",
	"story/notes.tsv": "id\tname\negg\t@",
	"dlc/isle.xml": '<storyworld name="@"/>',
	"dlc/deep/Hermit.XML": '<character name="@" greed="3"/>',
	"design.xml": "<design><characters><note>@</note></characters><storyworld/></design>",
	"hero.xml": "<character><name>Hero</name><backstory>@</backstory></character>",
	"quoted.xml": "<!-- <storyworld> --><agents>@</agents>",
}
const STORY := ["story/main.xml", "story/parts/work.xml", "story/ann.xml", "story/items.tsv"]


func before_each() -> void:
	super()
	write("project.godot", "config_version=5\n")
	write("main.tscn", SCENE)
	for file: String in FILES:
		write(file, FILES[file].replace("@", "mark of " + file))


## The files whose contents are in the pack.
func exported(settings: Dictionary) -> Array:
	var preset := {"name": "Game", "platform": "Linux", "export_filter": "all_resources"}
	preset.merge({"include_filter": "", "exclude_filter": "", "runnable": true})
	preset.merge(settings, true)
	var presets := ConfigFile.new()
	for key: String in preset:
		presets.set_value("preset.0", key, preset[key])
	presets.set_value("preset.0.options", "binary_format/embed_pck", false)
	presets.save(path_of("export_presets.cfg"))
	run_project(["--headless", "--export-pack", "Game", path_of("game.pck")])
	var pack := FileAccess.get_file_as_bytes(path_of("game.pck")).hex_encode()
	return FILES.keys().filter(
		func(file: String) -> bool: return ("mark of " + file).to_utf8_buffer().hex_encode() in pack
	)


func test_it_holds_the_story_files_that_the_preset_wants_and_no_other_xml() -> void:
	assert_eq(exported({}), STORY + ["dlc/isle.xml", "dlc/deep/Hermit.XML"])
	assert_eq(exported({"exclude_filter": "*.txt, res://DLC/isle.xml ,dlc/deep/*"}), STORY)
	var removed := {"res://": "strip", "res://dlc/": "remove"}
	assert_eq(exported({"export_filter": "customized", "customized_files": removed}), STORY)
	var scenes := PackedStringArray(["res://main.tscn"])
	assert_eq(exported({"export_filter": "scenes", "export_files": scenes}), STORY)
