@tool
extends EditorPlugin
## Wagtongue's editor tools. The extension starts this script, so there is no plugin to enable.

const _Desk := preload("story/desk.gd")
const _Screen := preload("story/screen.gd")
const _Declarations := preload("story/declarations.gd")
const _Debugger := preload("../debugger/plugin.gd")
const _LiveEdits := preload("live_edits.gd")
const _InspectorTools := preload("inspector/inspector_tools.gd")

## Each is an [EditorPlugin] that adds its tool in `_enter_tree` and removes it in `_exit_tree`.
const TOOLS: Array[String] = [
	# Paths from the addon's folder, one to a line.
	"generator/plugin.gd",
	"translation/plugin.gd",
]

var _desk: _Desk
## It is built when it is first shown.
var _screen: _Screen


func _enter_tree() -> void:
	_desk = _Desk.new()
	add_child(_desk)
	var inspector := _InspectorTools.new(_desk)
	inspector.storyworld_requested.connect(_show_storyworld)
	_desk.saved.connect(inspector.refresh_scene)
	add_child(inspector)
	var debugger := _Debugger.new()
	debugger.sessions.followed.connect(_follow)
	add_child(debugger)
	var live_edits := _LiveEdits.new(debugger.sessions)
	_desk.saved.connect(live_edits.apply)
	add_child(live_edits)
	# The editor signals only to the plugin that it added itself.
	var host: EditorPlugin = get_parent()
	host.scene_changed.connect(_follow_scene.unbind(1))
	host.scene_saved.connect(_desk.note_scene_saved.unbind(1))
	host.scene_saved.connect(live_edits.apply_scene)
	host.resource_saved.connect(live_edits.apply_resource)
	var addon: String = get_script().resource_path.get_base_dir().get_base_dir()
	for path in TOOLS:
		add_child(load(addon.path_join(path)).new())


func _exit_tree() -> void:
	if _screen != null:
		_screen.queue_free()


func _make_visible(visible: bool) -> void:
	_desk.is_shown = visible
	if visible and _screen == null:
		_screen = _Screen.new(_desk)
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


func _follow_scene() -> void:
	if _desk.is_shown:
		_desk.follow_scene()


## Opens a rule or a mistake that was clicked in the debugger.
func _follow(link: Dictionary) -> void:
	_show_storyworld(link.source.storyworld)
	if _visit(link):
		return
	if ResourceLoader.exists(link.source.scene):
		EditorInterface.open_scene_from_path(link.source.scene)
		# The editor picks a main screen for the scene once it has opened.
		await get_tree().process_frame
		await get_tree().process_frame
		_show_storyworld(link.source.storyworld)
		if _visit(link):
			return
	var words := "That mistake is no longer in the files or the scene."
	if link.has("kind"):
		words = "No file or scene has the %s `%s`. The engine or a script made it."
		words %= [link.kind, link.name]
	EditorInterface.get_editor_toaster().push_toast(words)


func _visit(link: Dictionary) -> bool:
	if link.has("kind"):
		_screen.form.show()
		return _Declarations.select(_desk, link.kind, link.name)
	# Lines move as a file is edited, so the message comes first.
	var alike := _desk.findings.filter(
		func(it: Dictionary) -> bool: return it.file == link.file and it.message == link.message
	)
	var exact := alike.filter(func(it: Dictionary) -> bool: return it.line == link.line)
	if not alike.is_empty():
		_screen.visit((exact + alike)[0])
	return not alike.is_empty()
