extends "res://tests/editor/editor_test.gd"
## The base of tests in which a plugin of their own drives the real editor, and prints what it sees.


## Returns all that the editor printed, and any game that it ran.
func run_editor(probe: String) -> String:
	write("addons/probe/probe.gd", FileAccess.get_file_as_string(probe))
	write("addons/probe/plugin.cfg", read("addons/driver/plugin.cfg").replace("driver", "probe"))
	var settings := ConfigFile.new()
	settings.load(path_of("project.godot"))
	settings.set_value("editor_plugins", "enabled", ["res://addons/probe/plugin.cfg"])
	settings.set_value("editor", "run/main_run_args", "--headless")
	settings.save(path_of("project.godot"))
	var run := run_project(["--headless", "--editor"])
	assert_eq(run.errors, [], run.output)
	return run.output
