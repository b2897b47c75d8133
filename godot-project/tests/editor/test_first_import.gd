extends "editor_test.gd"
## A project's first import or export, in which Godot finds the extension and then quits at once.

const PRESETS := """[preset.0]
name="Game"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"""
const CACHE := "XDG_CACHE_HOME"

var _users_cache := OS.get_environment(CACHE)


func before_each() -> void:
	super()
	write("project.godot", "config_version=5\n")
	write("export_presets.cfg", PRESETS)


func _exit_tree() -> void:
	if _users_cache:
		OS.set_environment(CACHE, _users_cache)
	else:
		OS.unset_environment(CACHE)


func test_a_first_import_exits_cleanly() -> void:
	# The fault was a race, which Godot lost about half of the time.
	for attempt in 3:
		_run_afresh(["--import"])


func test_a_first_export_exits_cleanly() -> void:
	_run_afresh(["--export-pack", "Game", path_of("game.pck")])
	assert_true(FileAccess.file_exists(path_of("game.pck")))


func test_so_does_one_on_a_machine_where_godot_has_never_run() -> void:
	var cache := DirAccess.create_temp("wagtongue")
	OS.set_environment(CACHE, cache.get_current_dir())
	_run_afresh(["--import"])


func _run_afresh(arguments: Array) -> void:
	_remove(path_of(".godot"))
	var run := run_project(["--headless"] + arguments)
	assert_eq(run.errors, [], run.output)


func _remove(path: String) -> void:
	var folder := DirAccess.open(path)
	folder.include_hidden = true
	for file in folder.get_files():
		folder.remove(file)
	for child in folder.get_directories():
		_remove(path.path_join(child))
	DirAccess.remove_absolute(path)
