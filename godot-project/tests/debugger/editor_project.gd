extends EngineTest
## The base of tests that run the real editor, headless, on an empty project with the addon in it.

const ADDON := "res://addons/wagtongue/"
const PROJECT := """config_version=5
[editor]
run/main_run_args="--headless"
[editor_plugins]
enabled=PackedStringArray("res://addons/probe/plugin.cfg")
"""
const PLUGIN := '[plugin]\nname="Probe"\ndescription=""\nauthor=""\nversion=""\nscript="probe.gd"\n'

## It is deleted with the test.
var project := DirAccess.create_temp("wagtongue")


func before_each() -> void:
	set_time_limit(300.0)
	_copy_addon(ADDON)
	var extension := FileAccess.get_file_as_string(ADDON + "wagtongue.gdextension")
	var libraries := ProjectSettings.globalize_path(ADDON + "bin/")
	write("addons/wagtongue/wagtongue.gdextension", extension.replace('"bin/', '"' + libraries))
	write(".godot/extension_list.cfg", ADDON + "wagtongue.gdextension\n")
	write("project.godot", PROJECT)
	write("addons/probe/plugin.cfg", PLUGIN)


## Runs the editor with a plugin that drives it, and returns all that was printed.
func run_editor(probe: String) -> String:
	write("addons/probe/probe.gd", FileAccess.get_file_as_string(probe))
	var output := []
	var arguments := ["--headless", "--editor", "--path", path_of(""), "--quit-after", "40000"]
	assert_eq(OS.execute(OS.get_executable_path(), arguments, output, true), 0, output[0])
	assert_false("ERROR" in output[0] or "WARNING" in output[0], output[0])
	return output[0]


func path_of(file: String) -> String:
	return project.get_current_dir().path_join(file)


func write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path_of(file).get_base_dir())
	FileAccess.open(path_of(file), FileAccess.WRITE).store_string(text)


func _copy_addon(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		write(path.trim_prefix("res://"), FileAccess.get_file_as_string(path))
	for below in DirAccess.get_directories_at(folder):
		if below != "bin":
			_copy_addon(folder.path_join(below))
