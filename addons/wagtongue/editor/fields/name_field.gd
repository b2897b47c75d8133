@tool
extends "field.gd"
## A line of text, with a list to pick from if it has one.

const _Menu := preload("../menu.gd")

var _line := LineEdit.new()
var _is_list: bool


## `choices` gives the names when the list opens. A list takes several, with commas between.
func _init(hint: String, choices: Callable = Callable(), is_list: bool = false) -> void:
	super()
	_is_list = is_list
	_line.placeholder_text = hint
	_line.text_changed.connect(edited.emit)
	add_child(_Look.row([_Look.wide(_line)]))
	if choices.is_valid():
		_line.add_sibling(_Menu.new("", "GuiOptionArrow", _offer.bind(choices)))


static func names_in(list: String) -> PackedStringArray:
	var names: PackedStringArray = []
	for item in list.split(","):
		if not item.strip_edges().is_empty():
			names.append(item.strip_edges())
	return names


func show_value(value: String) -> void:
	var is_same := names_in(value) == names_in(_line.text) if _is_list else value == _line.text
	if not is_same:
		_line.text = value


func get_input() -> Control:
	return _line


func _offer(menu: _Menu, choices: Callable) -> void:
	for choice: String in choices.call():
		if _is_list:
			menu.offer_tick(choice, choice in names_in(_line.text), _toggle.bind(choice))
		else:
			menu.offer(choice, _enter.bind(choice))


func _toggle(choice: String) -> void:
	var names := names_in(_line.text)
	if choice in names:
		names.remove_at(names.find(choice))
	else:
		names.append(choice)
	_enter(", ".join(names))


func _enter(value: String) -> void:
	_line.text = value
	edited.emit(value)
