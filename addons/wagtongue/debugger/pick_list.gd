@tool
extends OptionButton
## A pick list whose choices come with each report.

## One of the choices was picked.
signal picked(choice: String)

var _choices := PackedStringArray()


func _init() -> void:
	item_selected.connect(func(index: int) -> void: picked.emit(_choices[index]))


## Lists the choices, unless its menu is open.
func show_choices(choices: PackedStringArray, chosen: String) -> void:
	if get_popup().visible:
		return
	if choices != _choices:
		_choices = choices
		clear()
		for choice in choices:
			add_item(choice)
	select(choices.find(chosen))
