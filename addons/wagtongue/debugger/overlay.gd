@icon("../icons/NpcDebugOverlay.svg")
class_name NpcDebugOverlay
extends CanvasLayer
## Shows Wagtongue's debugger over the running game.
##
## Add one anywhere in the tree, and press [member toggle_key]. It is the same panel as the
## Wagtongue tab of the editor's debugger, and costs nothing while it is closed.

const _DebuggerPanel := preload("panel.gd")
const FONT_SIZE := 13

## The key that opens and closes it. With none, set [member is_open] from a script.
@export var toggle_key: Key = KEY_F3
## Whether it is showing.
@export var is_open := false:
	set(value):
		is_open = value
		_show_or_hide()
## The part of the screen's height that it covers, from the bottom.
@export_range(0.2, 1.0, 0.05) var height := 0.55:
	set(value):
		height = value
		_show_or_hide()
## Whether it opens in a release export too. It shows every secret, and can change any trait.
@export var in_release_builds := false:
	set(value):
		in_release_builds = value
		_show_or_hide()

var _frame: PanelContainer
var _panel: _DebuggerPanel


func _init() -> void:
	layer = 100
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	_show_or_hide()


func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo or toggle_key == KEY_NONE:
		return
	if key.keycode == toggle_key and _is_allowed():
		is_open = not is_open
		get_viewport().set_input_as_handled()


## Opens it on a character.
func watch(brain: NpcBrain) -> void:
	is_open = true
	if _panel != null:
		_panel.watch(brain.get_id(), brain.get_world_node().get_path())


func _is_allowed() -> bool:
	return OS.is_debug_build() or in_release_builds


func _show_or_hide() -> void:
	if _frame == null and is_open and is_inside_tree() and _is_allowed():
		_build()
	if _frame != null:
		_frame.visible = is_open and _is_allowed()
		_frame.set_anchor(SIDE_TOP, 1.0 - height, true)


func _build() -> void:
	_frame = PanelContainer.new()
	_frame.theme = Theme.new()
	_frame.theme.default_font_size = FONT_SIZE
	_frame.theme.set_stylebox("panel", "TabContainer", _backdrop(Color(0.25, 0.27, 0.32)))
	_frame.theme.set_stylebox("panel", "Tree", _backdrop(Color(0.11, 0.12, 0.14)))
	_frame.add_theme_stylebox_override("panel", _backdrop(Color(0.18, 0.19, 0.23)))
	_frame.set_anchors_preset(Control.PRESET_FULL_RECT)
	_frame.grow_vertical = Control.GROW_DIRECTION_BEGIN
	_panel = _DebuggerPanel.new()
	_panel.asked.connect(
		func(question: Dictionary) -> void: _panel.show_report(NpcProbe.answer(question))
	)
	_panel.followed.connect(_show_in_editor)
	_panel.set_live(true)
	_frame.add_child(_panel)
	add_child(_frame)


func _show_in_editor(link: Dictionary) -> void:
	if EngineDebugger.is_active():
		EngineDebugger.send_message("wagtongue:followed", [link])


static func _backdrop(colour: Color) -> StyleBox:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_content_margin_all(5.0)
	return box
