@tool
extends RefCounted
## Copies a built-in storyworld into the project, where it can be changed.

const _Dialogs := preload("../dialogs.gd")
const _Desk := preload("desk.gd")
const _STORYWORLDS := "res://addons/wagtongue/storyworlds/"


## Asks first. `then` is called once the copy is open.
static func offer(desk: _Desk, then: Callable = Callable()) -> void:
	var called := desk.storyworld.get_file().get_basename()
	var folder := _free_folder(called)
	var question := "The %s storyworld is built in, so it cannot be changed.\n" % called
	question += "Copy its files to %s and work on the copy?" % folder
	if desk.draft.get_scene_nodes().world != null:
		question += "\nThe open scene will use the copy."
	# Deferred, so that the dialog has let go of the keyboard.
	_Dialogs.confirm(
		question, "Make a copy", func() -> void: _copy.call_deferred(desk, folder, then)
	)


static func _free_folder(storyworld: String) -> String:
	var folder := "res://" + storyworld
	var number := 1
	while DirAccess.dir_exists_absolute(folder) or FileAccess.file_exists(folder):
		number += 1
		folder = "res://%s_%d" % [storyworld, number]
	return folder


static func _copy(desk: _Desk, folder: String, then: Callable) -> void:
	var original := desk.files[0].get_base_dir() + "/"
	# What it includes from other built-in storyworlds stays built in.
	for file in desk.files:
		if file.begins_with(original):
			var text: String = desk.draft.get_snapshot(file).bytes.get_string_from_utf8()
			var path := folder.path_join(file.trim_prefix(original))
			DirAccess.make_dir_recursive_absolute(path.get_base_dir())
			var error := desk.draft.create_file(path, text)
			if error:
				_Dialogs.complain(error)
				return
	var fault := _copy_tables(original.replace("built-in:", _STORYWORLDS), folder)
	if fault != OK:
		_Dialogs.complain("The tables could not be copied: %s." % error_string(fault))
		return
	EditorInterface.get_resource_filesystem().scan()
	var copy := folder.path_join(desk.files[0].get_file())
	var world: NpcWorld = desk.draft.get_scene_nodes().world
	if world != null:
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Use storyworld", UndoRedo.MERGE_DISABLE, world)
		history.add_do_property(world, "storyworld", copy)
		history.add_undo_property(world, "storyworld", world.storyworld)
		history.commit_action()
		desk.is_scene_edited = true
	desk.open(copy)
	if then.is_valid():
		then.call()


## Tables are not open for editing, so they come from the addon's own folder.
static func _copy_tables(source: String, folder: String) -> Error:
	for file in DirAccess.get_files_at(source):
		if file.ends_with(".csv") or file.ends_with(".csv.import"):
			var fault := DirAccess.copy_absolute(source.path_join(file), folder.path_join(file))
			if fault != OK:
				return fault
	return OK
