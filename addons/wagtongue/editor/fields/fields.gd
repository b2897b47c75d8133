@tool
extends RefCounted
## Chooses the field for what a part holds.

const _Part := preload("../part.gd")
const _Field := preload("field.gd")
const _CodeField := preload("code_field.gd")
const _FlagField := preload("flag_field.gd")
const _NameField := preload("name_field.gd")
const _SliderField := preload("slider_field.gd")


## `names` gives the storyworld's lists, as they are when it is called.
static func make(part: _Part, names: Callable, hint: String = "") -> _Field:
	if not part.choices.is_empty():
		return _NameField.new(hint, func() -> PackedStringArray: return part.choices)
	match part.holds:
		"expression", "words":
			return _CodeField.new(hint, names, part.holds == "words")
		"flag":
			return _FlagField.new()
		"trait":
			return _SliderField.new(part.fact)
		"text":
			return _NameField.new(hint)
	var choices := func() -> PackedStringArray: return names.call().get(part.holds, [])
	return _NameField.new(hint, choices, part.is_list)
