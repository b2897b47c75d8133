@icon("../icons/NpcChoiceList.svg")
class_name NpcChoiceList
extends GridContainer
## Buttons that are pressed by the mouse, by their number keys, or through the focus, as with a
## gamepad. A long list is shown a page at a time.

const _Parts := preload("parts.gd")
const KEYS: Array[Key] = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0]

## The most rows on a page.
@export_range(2, 10) var rows := 5


func _init() -> void:
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	visibility_changed.connect(focus_first)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or key.echo or not is_visible_in_tree():
		return
	var index := KEYS.find(key.physical_keycode)
	if index >= 0 and index < get_child_count():
		get_viewport().set_input_as_handled()
		var choice: Button = get_child(index)
		choice.grab_focus()
		choice.pressed.emit()


## Replaces the list. Each of [param choices] is a label and the [Callable] that it calls.
func offer(choices: Array, first: int = 0) -> void:
	clear()
	var room := clampi(rows * columns, 2, KEYS.size())
	var end := choices.size() if choices.size() <= room else first + room - 1
	for choice: Array in choices.slice(first, end):
		add(choice[0], choice[1])
	if end < choices.size():
		add(tr("More..."), offer.bind(choices, end))
	elif first > 0:
		add(tr("Back to the first"), offer.bind(choices))


## Adds one button to the end of the page.
func add(label: String, on_chosen: Callable) -> Button:
	var index := get_child_count()
	var key := OS.get_keycode_string(KEYS[index]) if index < KEYS.size() else " "
	var choice := _Parts.button(self, on_chosen)
	choice.text = "%s   %s" % [key, label]
	choice.alignment = HORIZONTAL_ALIGNMENT_LEFT
	choice.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	choice.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	if index == 0:
		focus_first()
	return choice


## Removes every choice.
func clear() -> void:
	for choice in get_children():
		remove_child(choice)
		choice.queue_free()


## Gives the focus to the first choice, if the list is showing.
func focus_first() -> void:
	if is_visible_in_tree() and get_child_count() > 0:
		(get_child(0) as Button).grab_focus()
