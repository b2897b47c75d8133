@tool
extends Button
## Offers every kind of declaration under its heading, with a box to search them.

signal picked(part: _Part, attributes: Dictionary)

const _Look := preload("../look.gd")
const _Part := preload("../part.gd")

const SIZE := Vector2(340, 480)

var popup := PopupPanel.new()
var search := LineEdit.new()
var kinds := Tree.new()

var _help := _Look.paragraph(" ", _Look.faint())


func _init() -> void:
	text = "New"
	icon = _Look.icon("Add")
	pressed.connect(_open)
	search.placeholder_text = "Search"
	search.right_icon = _Look.icon("Search")
	search.text_changed.connect(_refill.unbind(1))
	search.text_submitted.connect(_pick.unbind(1))
	search.gui_input.connect(_steer)
	kinds.hide_root = true
	kinds.hide_folding = true
	kinds.focus_mode = FOCUS_NONE
	kinds.size_flags_vertical = SIZE_EXPAND_FILL
	kinds.item_selected.connect(_show_help)
	kinds.item_mouse_selected.connect(_pick.unbind(2), CONNECT_DEFERRED)
	# Its height is fixed, so that the list does not jump as the selection moves.
	_help.max_lines_visible = 2
	_help.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_help.custom_minimum_size = Vector2(_Look.scaled(SIZE.x - 24), _Look.scaled(56))
	var column := VBoxContainer.new()
	for control: Control in [search, kinds, _help]:
		column.add_child(control)
	popup.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	popup.add_child(column)
	add_child(popup)


func _open() -> void:
	search.text = ""
	_refill()
	var room := get_viewport_rect().size.y - get_global_rect().end.y - _Look.scaled(8)
	var extent := Vector2(_Look.scaled(SIZE.x), minf(_Look.scaled(SIZE.y), room))
	popup.popup(Rect2(get_screen_position() + Vector2(0.0, size.y), extent))
	search.grab_focus()


func _refill() -> void:
	kinds.clear()
	kinds.create_item()
	var words := search.text.strip_edges()
	var headings: Dictionary[String, TreeItem] = {}
	for part in _Part.root().parts:
		for title: String in part.starters:
			if words.is_empty() or " ".join([title, part.shelf, part.help]).containsn(words):
				if not part.shelf in headings:
					headings[part.shelf] = _add_heading(part.shelf)
				var item := headings[part.shelf].create_child()
				item.set_text(0, title)
				item.set_icon(0, _Look.icon(part.icon))
				item.set_tooltip_text(0, part.help)
				item.set_metadata(0, part)
	# Enter takes the one whose title was typed, and not one that only mentions it.
	var items := _items()
	var named := items.filter(func(it: TreeItem) -> bool: return it.get_text(0).findn(words) == 0)
	_help.text = "Nothing fits."
	if not items.is_empty():
		_select((named + items)[0])


func _add_heading(shelf: String) -> TreeItem:
	var heading := kinds.create_item()
	heading.set_text(0, shelf)
	heading.set_selectable(0, false)
	heading.set_custom_color(0, _Look.faint())
	return heading


func _items() -> Array[TreeItem]:
	var items: Array[TreeItem] = []
	for heading in kinds.get_root().get_children():
		items.append_array(heading.get_children())
	return items


func _select(item: TreeItem) -> void:
	item.select(0)
	kinds.scroll_to_item(kinds.get_root().get_child(0) if item == _items()[0] else item)


## The arrow keys move through the list while the search box keeps the keyboard.
func _steer(event: InputEvent) -> void:
	var step := int(event.is_action_pressed("ui_down", true))
	step -= int(event.is_action_pressed("ui_up", true))
	var items := _items()
	if step != 0 and not items.is_empty():
		_select(items[posmod(items.find(kinds.get_selected()) + step, items.size())])
		search.accept_event()


func _show_help() -> void:
	_help.text = kinds.get_selected().get_metadata(0).help


func _pick() -> void:
	var item := kinds.get_selected()
	if item != null and popup.visible:
		popup.hide()
		var part: _Part = item.get_metadata(0)
		picked.emit(part, part.starters[item.get_text(0)])
