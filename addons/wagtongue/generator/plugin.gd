@tool
extends EditorPlugin
## Adds the character generator to the Project > Tools menu.

const _GeneratorPanel := preload("panel.gd")
const TITLE := "Generate Characters"
const SIZE := Vector2(1260, 660)

var _dialog: AcceptDialog
var _panel: _GeneratorPanel


func _enter_tree() -> void:
	add_tool_menu_item(TITLE + "...", open)


func _exit_tree() -> void:
	remove_tool_menu_item(TITLE + "...")
	if is_instance_valid(_dialog):
		_dialog.queue_free()


## Opens it on the storyworld of the scene that is being edited.
func open() -> void:
	if not is_instance_valid(_dialog):
		_make_dialog()
	var scene := EditorInterface.get_edited_scene_root()
	var worlds := [] if scene == null else [scene] + scene.find_children("*", "NpcWorld")
	worlds = worlds.filter(func(node: Node) -> bool: return node is NpcWorld)
	_panel.open(_panel.settings.storyworld.text if worlds.is_empty() else worlds[0].storyworld)
	_dialog.popup_centered_clamped(SIZE * EditorInterface.get_editor_scale(), 0.9)


func _make_dialog() -> void:
	_panel = _GeneratorPanel.new()
	_panel.saved.connect(EditorInterface.get_resource_filesystem().scan)
	_dialog = AcceptDialog.new()
	_dialog.title = TITLE
	_dialog.ok_button_text = "Close"
	_dialog.dialog_hide_on_ok = true
	_dialog.add_child(_panel)
	EditorInterface.get_base_control().add_child(_dialog)
