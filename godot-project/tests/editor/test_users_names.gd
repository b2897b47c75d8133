extends "editor_test.gd"
## A game's `class_name` wins over a script's own constant where either is used as a type.

const LOADER := """extends SceneTree
func _init():
	for path in OS.get_cmdline_user_args():
		print("loaded " if load(path).can_instantiate() else "only compiled ", path)
	quit()
"""


func test_a_game_may_give_its_classes_the_names_that_the_addon_uses_inside() -> void:
	var scripts := _scripts_in(ADDON)
	var declaration := RegEx.create_from_string("(?m)^(?:const|class|enum) _?([A-Z][a-z]\\w*)")
	for path in scripts:
		for found in declaration.search_all(FileAccess.get_file_as_string(path)):
			var word := found.get_string(1)
			write("game/%s.gd" % word.to_snake_case(), "class_name %s\nextends Timer\n" % word)
	assert_contains(read("game/card.gd"), "class_name Card")
	write("project.godot", "config_version=5\n")
	write("loader.gd", LOADER)
	var imported := run_project(["--headless", "--import"])
	assert_eq(imported.errors, [], imported.output)
	var run := run_project(["--headless", "-s", "loader.gd"], scripts)
	assert_eq(run.errors, [], run.output)
	assert_contains(run.output, "loaded %s/ui/talk_panel.gd" % ADDON)


func _scripts_in(folder: String) -> Array:
	var scripts := []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			scripts.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		scripts += _scripts_in(folder.path_join(inner))
	return scripts
