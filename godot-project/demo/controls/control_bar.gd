class_name ControlBar
extends PanelContainer
## Shows the controls as keys or as a gamepad's buttons, whichever was last used.

## What each action does.
@export var captions: Dictionary[StringName, String] = {}:
	set(value):
		if captions != value:
			captions = value
			_list()

var _row := HBoxContainer.new()
var _shows_gamepad := false


func _init() -> void:
	theme_type_variation = &"Tag"
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(_row)


func _input(event: InputEvent) -> void:
	Controls.notice(event)
	if _shows_gamepad != Controls.is_gamepad:
		_list()


func _list() -> void:
	_shows_gamepad = Controls.is_gamepad
	for label in _row.get_children():
		label.free()
	for action in captions:
		if Controls.name_of(action) != "":
			_add(Controls.name_of(action), &"Key")
			_add(captions[action] + "  ", &"Hint")


func _add(text: String, variation: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = variation
	label.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_row.add_child(label)
