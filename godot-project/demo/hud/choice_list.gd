class_name ChoiceList
extends GridContainer
## Buttons that are pressed by the mouse or by their number keys.

const KEYS: Array[Key] = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0]


func _unhandled_key_input(event: InputEvent) -> void:
	var index := KEYS.find((event as InputEventKey).physical_keycode)
	var is_chosen := index >= 0 and index < get_child_count()
	if is_chosen and is_visible_in_tree() and event.is_pressed() and not event.is_echo():
		get_viewport().set_input_as_handled()
		(get_child(index) as Button).pressed.emit()


func add(label: String, on_chosen: Callable) -> Button:
	var index := get_child_count()
	var key := OS.get_keycode_string(KEYS[index]) if index < KEYS.size() else " "
	var choice := Button.new()
	choice.text = "%s   %s" % [key, label]
	choice.alignment = HORIZONTAL_ALIGNMENT_LEFT
	choice.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	choice.focus_mode = Control.FOCUS_NONE
	choice.pressed.connect(on_chosen)
	add_child(choice)
	return choice


func clear() -> void:
	for choice in get_children():
		remove_child(choice)
		choice.queue_free()
