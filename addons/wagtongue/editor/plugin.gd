@tool
extends EditorPlugin
## Wagtongue's editor tools. The extension starts this script, so there is no plugin to enable.

const Desk := preload("story/desk.gd")
const Screen := preload("story/screen.gd")
const InspectorTools := preload("inspector/inspector_tools.gd")

## Each is an [EditorPlugin] that adds its tool in `_enter_tree` and removes it in `_exit_tree`.
const TOOLS: Array[String] = [
	# Paths from the addon's folder, one to a line.
	"debugger/plugin.gd",
	"generator/plugin.gd",
]

var _desk: Desk
## It is built when it is first shown.
var _screen: Screen


func _enter_tree() -> void:
	_desk = Desk.new()
	add_child(_desk)
	var inspector := InspectorTools.new()
	inspector.storyworld_requested.connect(_show_storyworld)
	_desk.saved.connect(inspector.refresh_scene)
	add_child(inspector)
	var addon: String = get_script().resource_path.get_base_dir().get_base_dir()
	for path in TOOLS:
		add_child(load(addon.path_join(path)).new())


func _exit_tree() -> void:
	if _screen != null:
		_screen.queue_free()


func _make_visible(visible: bool) -> void:
	if visible and _screen == null:
		_screen = Screen.new(_desk)
		EditorInterface.get_editor_main_screen().add_child(_screen)
	if _screen != null:
		_screen.visible = visible


func _save_external_data() -> void:
	_desk.save()


func _get_unsaved_status(for_scene: String) -> String:
	var edited := _desk.draft.get_edited_files()
	if edited.is_empty() or not for_scene.is_empty():
		return ""
	return "Save the changes to these storyworld files?\n" + "\n".join(edited)


func _show_storyworld(storyworld: String) -> void:
	_desk.open(storyworld)
	EditorInterface.set_main_screen_editor("Story")
