@tool
extends VBoxContainer
## The rows of one element: its attributes, and a card for each element inside it.

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")
const _Part := preload("../part.gd")
const _Fields := preload("../fields/fields.gd")
const _Field := preload("../fields/field.gd")
const _Card := preload("card.gd")
const _Form := preload("form.gd")
const _Sheets := preload("sheets.gd")

const LABEL_WIDTH := 150
const INDENT := 14

var _form: _Form
var _part: _Part
var _element: Dictionary
var _depth: int


## `element` is as `NpcDraft.get_element` gives it. One that is left out needs only an address.
func _init(form: _Form, part: _Part, element: Dictionary, depth: int) -> void:
	_form = form
	_element = element.merged({"attributes": {}, "children": [], "text": "", "note": ""})
	_part = _Sheets.fitted(part, _element, form.desk.get_names())
	_depth = depth
	if depth > 0:
		add_child(_indented(_Look.paragraph("# " + _element.note, _Look.faint())))
		get_child(0).visible = not _element.note.is_empty()
		_add_heading()
	for inner in _part.parts:
		if inner.is_attribute:
			_add_attribute(inner)
		else:
			_add_elements(inner)
	if depth == 0 and _part.holds:
		add_child(_row("Value", _part.help, 0, _field(_part, "", _element.text)))


## Lists what the element lacks, or may have more of.
func offer_parts(menu: _Menu) -> void:
	# Typing may have added parts since the rows were made.
	_element.merge(_form.desk.draft.get_element(_form.desk.file, _element.address), true)
	for inner in _part.parts:
		if inner.is_attribute and not _has_row(inner):
			menu.offer(inner.title(), _form.reveal.bind(_element.address, inner.name), inner.help)
		elif not inner.is_attribute and _may_add(inner):
			var add := _form.desk.add_part.bind(_element.address, "<%s/>" % inner.name)
			menu.offer(inner.title(), add, inner.help)


func _may_add(inner: _Part) -> bool:
	return not inner.is_shown if _children_like(inner).is_empty() else inner.may_repeat


func _has_row(attribute: _Part) -> bool:
	var is_revealed := _form.is_revealed(_element.address, attribute.name)
	return attribute.is_shown or is_revealed or not _written_name(attribute).is_empty()


func _written_name(attribute: _Part) -> String:
	for written: String in _element.attributes:
		if _Part.plain(written) == _Part.plain(attribute.name):
			return written
	return ""


func _children_like(inner: _Part) -> Array:
	return _element.children.filter(
		func(child: Dictionary) -> bool: return _Part.plain(child.name) == _Part.plain(inner.name)
	)


func _add_heading() -> void:
	var field: Control = (
		_field(_part, "", _element.text) if _part.holds else _form.notice(_element.address)
	)
	var heading := _row(_part.title(), _part.help, _depth - 1, field)
	if not _part.holds:
		heading.get_child(0).get_child(0).theme_type_variation = "HeaderSmall"
	if not _form.is_locked:
		heading.get_child(-1).free()
		heading.add_child(_Menu.new("", "GuiTabMenuHl", _offer_changes))
	add_child(heading)


func _add_attribute(attribute: _Part) -> void:
	if _has_row(attribute):
		var value: String = _element.attributes.get(_written_name(attribute), "")
		add_child(
			_row(
				attribute.title(), attribute.help, _depth, _field(attribute, attribute.name, value)
			)
		)


func _add_elements(inner: _Part) -> void:
	var found := _children_like(inner)
	if found.is_empty() and inner.is_shown:
		found = [{"address": _element.address.path_join(_Part.plain(inner.name) + ":0")}]
	for child: Dictionary in found:
		add_child(_Card.new(_form, inner, child, _depth + 1))


func _offer_changes(menu: _Menu) -> void:
	var desk := _form.desk
	var at: String = _element.address
	if desk.draft.get_element(desk.file, at, 0).is_empty():
		return
	menu.divide("Add")
	offer_parts(menu)
	menu.divide()
	var step := at.rsplit(":", true, 1)
	for shift: int in [-1, 1]:
		var other := "%s:%d" % [step[0], int(step[1]) + shift]
		if not desk.draft.get_element(desk.file, other, 0).is_empty():
			var way := "Up" if shift < 0 else "Down"
			menu.offer("Move " + way.to_lower(), desk.swap.bind(at, other), "", "Move" + way)
	menu.offer("Remove", desk.remove.bind(at), "", "Remove")


func _field(part: _Part, attribute: String, value: String) -> _Field:
	var field := _Fields.make(part, _form.desk.get_names, part.hint())
	field.show_value(value)
	_form.bind(field, _element.address, attribute)
	return field


func _row(title: String, help: String, depth: int, field: Control) -> HBoxContainer:
	var label := _Look.label(title)
	label.tooltip_text = title + "\n" + help
	label.mouse_filter = MOUSE_FILTER_PASS
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var margin := _indented(label, depth)
	margin.custom_minimum_size.x = _Look.scaled(LABEL_WIDTH)
	margin.size_flags_vertical = SIZE_SHRINK_BEGIN
	# It keeps fields that have no menu as wide as those that have.
	var gap := Control.new()
	gap.custom_minimum_size.x = _Look.scaled(28)
	return _Look.row([margin, field, gap])


func _indented(control: Control, depth: int = _depth - 1) -> MarginContainer:
	var margin := MarginContainer.new()
	margin.add_theme_constant_override("margin_left", _Look.scaled(INDENT * depth))
	margin.add_child(control)
	return margin
