@tool
extends MenuButton
## A menu that is filled afresh each time it opens, and whose items each call something.

const _Look := preload("look.gd")

var _calls: Array[Callable] = []


## `fill` is given the menu, and calls `offer` on it.
func _init(title: String, icon_name: String, fill: Callable) -> void:
	text = title
	icon = _Look.icon(icon_name)
	size_flags_vertical = SIZE_SHRINK_BEGIN
	get_popup().auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	get_popup().hide_on_checkable_item_selection = false
	get_popup().index_pressed.connect(_choose)
	about_to_popup.connect(_refill.bind(fill))


func offer(title: String, on_chosen: Callable, help: String = "", icon_name: String = "") -> void:
	get_popup().add_icon_item(_Look.icon(icon_name) if icon_name else null, title)
	get_popup().set_item_tooltip(-1, help)
	_calls.append(on_chosen)


## An item that is ticked or not, and leaves the menu open.
func offer_tick(title: String, is_ticked: bool, on_toggled: Callable) -> void:
	offer(title, on_toggled)
	get_popup().set_item_as_checkable(-1, true)
	get_popup().set_item_checked(-1, is_ticked)


func divide(title: String = "") -> void:
	get_popup().add_separator(title)
	_calls.append(Callable())


func _refill(fill: Callable) -> void:
	get_popup().clear()
	_calls.clear()
	fill.call(self)
	if _calls.is_empty():
		divide("Nothing to choose")
	get_popup().reset_size()


func _choose(index: int) -> void:
	if get_popup().is_item_checkable(index):
		get_popup().toggle_item_checked(index)
	_calls[index].call()
