@tool
extends EditorProperty
## A relation such as friendship: a slider for each other character, and a list to add one from.

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")

## Beyond this, a range has no slider.
const WIDEST := 1000.0

var _rows := VBoxContainer.new()


func _init() -> void:
	add_child(_Menu.new("Add", "Add", _offer))
	add_child(_rows)
	set_bottom_editor(_rows)


func _update_property() -> void:
	_Look.empty(_rows)
	var inherited := _inherited()
	var values := _own().merged(inherited)
	var others := values.keys()
	others.sort()
	for other: Variant in others:
		var input := (
			_tick(other, values[other]) if _fact().is_flag else _slider(other, values[other])
		)
		var row := _Look.row([_Look.wide(input)])
		row.set_meta("other", other)
		var remove := _Look.button(
			"", "Reload" if other in inherited else "Remove", _remove.bind(other)
		)
		remove.flat = true
		remove.disabled = not other in _own()
		row.add_child(remove)
		_rows.add_child(row)


func _tick(other: Variant, value: Variant) -> Control:
	var box := CheckBox.new()
	box.text = str(other)
	box.button_pressed = str(value) == "true"
	box.toggled.connect(_set_toward.bind(other, true))
	return box


func _slider(other: Variant, value: Variant) -> Control:
	var fact := _fact()
	var slider := EditorSpinSlider.new()
	slider.label = str(other)
	slider.step = 1.0 if fact.whole else 0.001
	slider.min_value = maxf(fact.min, -WIDEST)
	slider.max_value = minf(fact.max, WIDEST)
	slider.allow_lesser = fact.min < -WIDEST
	slider.allow_greater = fact.max > WIDEST
	slider.set_value_no_signal(float(value))
	slider.value_changed.connect(_set_toward.bind(other, true))
	return slider


func _offer(menu: _Menu) -> void:
	var brain: NpcBrain = get_edited_object()
	var ids: PackedStringArray = []
	for other: NpcBrain in EditorInterface.get_edited_scene_root().find_children("*", "NpcBrain"):
		ids.append(other.character_id)
	var listed := _own().merged(_inherited()).keys() + ["", brain.character_id]
	for id: String in ids + NpcWorkbench.get_names(brain).characters:
		if not id in listed:
			listed.append(id)
			var first: Variant = true if _fact().is_flag else float(_fact().default)
			menu.offer(id, _set_toward.bind(first, id, false))


func _set_toward(value: Variant, other: Variant, is_sliding: bool) -> void:
	var values := _own()
	values[other] = value
	emit_changed(get_edited_property(), values, "", is_sliding)
	if is_sliding:
		for row in _rows.get_children():
			row.get_child(1).disabled = not row.get_meta("other") in values


func _remove(other: Variant) -> void:
	var values := _own()
	values.erase(other)
	emit_changed(get_edited_property(), null if values.is_empty() else values)


## The brain saves only those that were set here. They are laid over the inherited ones.
func _own() -> Dictionary:
	var brain := get_edited_object()
	var value: Variant = brain.get(get_edited_property())
	var is_touched := brain.property_can_revert(get_edited_property())
	return {}.merged(value) if is_touched and value is Dictionary else {}


func _inherited() -> Dictionary:
	var value: Variant = NpcWorkbench.get_inherited(get_edited_object(), get_edited_property())
	return value if value is Dictionary else {}


func _fact() -> Dictionary:
	var facts: Dictionary = NpcWorkbench.get_names(get_edited_object()).facts
	var unknown := {"min": -INF, "max": INF, "whole": false, "is_flag": false, "default": "0"}
	return facts.get(get_edited_property().get_file(), unknown)
