@tool
extends EditorProperty
## Puts one of the Story screen's fields in the inspector, for a string or a list of them.

const _Field := preload("../fields/field.gd")
const _CodeField := preload("../fields/code_field.gd")
const _NameField := preload("../fields/name_field.gd")

var field: _Field


func _init(shown: _Field) -> void:
	field = shown
	field.edited.connect(_on_edited)
	add_child(field)
	add_focusable(field.get_input())
	if field is _CodeField:
		set_bottom_editor(field)


func _update_property() -> void:
	var value: Variant = get_edited_object().get(get_edited_property())
	field.show_value(value if value is String else ", ".join(value))


func _set_read_only(is_read_only: bool) -> void:
	if is_read_only:
		field.lock()


func _on_edited(text: String) -> void:
	var old: Variant = get_edited_object().get(get_edited_property())
	var value: Variant = text
	if not old is String:
		value = _NameField.names_in(text)
	if value != old:
		emit_changed(get_edited_property(), value, "", true)
