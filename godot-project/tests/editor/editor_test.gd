extends EngineTest
## The base of tests that drive the real editor, on an empty project with the addon in it.
##
## With a folder in $WAGTONGUE_SCREENSHOTS the editor opens a window, and pictures are saved there.

const EditorRun := preload("../runner/godot_run.gd")
const ADDON := "res://addons/wagtongue"
const FIXTURES := "res://tests/editor/fixtures/"
## Godot says this when it saves a scene with no window to take a picture of.
const NO_THUMBNAIL := 'ERROR: Parameter "t" is null.'
const SECONDS := 240.0

## It is deleted with the test.
var project := DirAccess.create_temp("wagtongue")

## It stays so when the project is opened again.
var _has_unfolded_an_array := false


func before_each() -> void:
	set_time_limit(3 * SECONDS)
	_copy(ADDON, "addons/wagtongue")
	_copy(FIXTURES, "addons/driver")
	var extension := "addons/wagtongue/wagtongue.gdextension"
	var libraries := ProjectSettings.globalize_path(ADDON + "/bin/")
	write(extension, read(extension).replace('"bin/', '"' + libraries))
	write(".godot/extension_list.cfg", "res://%s\n" % extension)
	var plugin := '[plugin]\nname=""\ndescription=""\nauthor=""\nversion=""\nscript="driver.gd"'
	write("addons/driver/plugin.cfg", plugin)
	var settings := ConfigFile.new()
	settings.set_value("", "config_version", 5)
	settings.set_value(
		"editor_plugins", "enabled", PackedStringArray(["res://addons/driver/plugin.cfg"])
	)
	settings.save(path_of("project.godot"))


## Opens the editor, runs the named methods of a script in `fixtures`, and quits.
## An error that holds any of the `expected` texts is no fault.
func drive(script: String, acts: Array, expected: Array = []) -> void:
	var pictures := OS.get_environment("WAGTONGUE_SCREENSHOTS")
	# A window redraws its progress bar for each file, which takes minutes with no graphics card.
	if pictures and not DirAccess.dir_exists_absolute(path_of(".godot/imported")):
		run_project(["--headless", "--import"])
	var window := ["--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--single-window"]
	var run := run_project(["--editor"] + (window if pictures else ["--headless"]), [script] + acts)
	for line: String in run.output.split("\n"):
		if line.begins_with("CHECK "):
			assert_true(line.begins_with("CHECK ok"), line)
	assert_contains(run.output, "THE END")
	_has_unfolded_an_array = _has_unfolded_an_array or "UNFOLDED AN ARRAY" in run.output
	if pictures:
		print("\n".join(run.errors))
	else:
		var is_a_fault := func(error: String) -> bool:
			return not _is_godots_own(error) and not expected.any(error.contains)
		assert_eq(run.errors.filter(is_a_fault), [], run.output)


func run_project(arguments: Array, user_arguments: Array = []) -> EditorRun:
	var all := ["--path", project.get_current_dir()] + arguments
	var run := EditorRun.new("", user_arguments, SECONDS, all)
	assert_eq(run.exit_code, 0, run.output)
	return run


func path_of(file: String) -> String:
	return project.get_current_dir().path_join(file)


func read(file: String) -> String:
	return FileAccess.get_file_as_bytes(path_of(file)).get_string_from_utf8()


func write(file: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path_of(file).get_base_dir())
	FileAccess.open(path_of(file), FileAccess.WRITE).store_string(text)


## Godot 4.6 leaks two buttons for each unused row of an array that the inspector has unfolded.
func _is_godots_own(error: String) -> bool:
	return error == NO_THUMBNAIL or ("leaked" in error and _has_unfolded_an_array)


func _copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(path_of(to))
	for file in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), path_of(to).path_join(file))
	for folder in DirAccess.get_directories_at(from):
		if folder != "bin":
			_copy(from.path_join(folder), to.path_join(folder))
