@tool
extends "field.gd"
## A tick. An attribute that is off is left out.

var _box := CheckBox.new()


func _init() -> void:
	super()
	_box.size_flags_horizontal = SIZE_SHRINK_BEGIN
	_box.toggled.connect(func(is_on: bool) -> void: edited.emit("true" if is_on else ""))
	add_child(_box)


func show_value(value: String) -> void:
	_box.set_pressed_no_signal(value.to_lower() == "true")


func get_input() -> Control:
	return _box
