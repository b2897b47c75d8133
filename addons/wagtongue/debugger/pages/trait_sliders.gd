@tool
extends GridContainer
## A slider for each trait, which changes it in the running story.

## Asks the game to do something.
signal ordered(order: Dictionary)

## Reports that were asked for before a change still show the old value.
const SETTLING_MSEC := 600
## In font heights: the least room for a slider, and the most that a trait's name insists on.
const SHORTEST_SLIDER := 5.0
const LONGEST_TITLE := 10.0

var _sliders: Dictionary[String, HSlider] = {}
var _numbers: Dictionary[String, Label] = {}
var _character := ""
var _touched_at := -SETTLING_MSEC


func _init() -> void:
	columns = 3


## Moves the sliders, unless one has just been touched.
func show_traits(traits: Array, character: String) -> void:
	var names := traits.map(func(it: Dictionary) -> String: return it.name)
	if character == _character and Time.get_ticks_msec() - _touched_at < SETTLING_MSEC:
		return
	_character = character
	if names != _sliders.keys():
		_build(names)
	for shown: Dictionary in traits:
		var slider := _sliders[shown.name]
		# A new range would otherwise be sent to the game as a new value.
		slider.set_block_signals(true)
		slider.min_value = shown.min
		slider.max_value = shown.max
		slider.step = 1.0 if shown.whole else 0.001 if shown.max - shown.min <= 1.0 else 0.1
		slider.value = shown.value
		slider.set_block_signals(false)
		_numbers[shown.name].text = String.num(shown.value, 2)


func _build(names: Array) -> void:
	for child in get_children():
		child.free()
	_sliders.clear()
	_numbers.clear()
	var font := get_theme_font("font", "Label")
	var letter := get_theme_font_size("font_size", "Label")
	for fact: String in names:
		var title := Label.new()
		title.text = fact.capitalize()
		title.tooltip_text = title.text
		title.mouse_filter = MOUSE_FILTER_PASS
		title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		var width := font.get_string_size(title.text, HORIZONTAL_ALIGNMENT_LEFT, -1, letter).x
		title.custom_minimum_size.x = minf(width + letter, LONGEST_TITLE * letter + letter)
		var slider := HSlider.new()
		slider.name = fact
		slider.scrollable = false
		slider.custom_minimum_size.x = SHORTEST_SLIDER * letter
		slider.size_flags_horizontal = SIZE_EXPAND_FILL
		slider.size_flags_vertical = SIZE_SHRINK_CENTER
		slider.value_changed.connect(_change.bind(fact))
		_sliders[fact] = slider
		_numbers[fact] = Label.new()
		_numbers[fact].custom_minimum_size.x = 2.5 * letter
		for control: Control in [title, slider, _numbers[fact]]:
			add_child(control)


func _change(value: float, fact: String) -> void:
	_touched_at = Time.get_ticks_msec()
	_numbers[fact].text = String.num(value, 2)
	ordered.emit({"order": "set", "character": _character, "fact": fact, "value": value})
