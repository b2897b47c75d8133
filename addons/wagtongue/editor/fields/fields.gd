@tool
extends RefCounted
## Chooses the field for what a part holds.

const Part := preload("../part.gd")
const Field := preload("field.gd")
const CodeField := preload("code_field.gd")
const FlagField := preload("flag_field.gd")
const NameField := preload("name_field.gd")
const SliderField := preload("slider_field.gd")


## `names` gives the storyworld's lists, as they are when it is called.
static func make(part: Part, names: Callable, hint: String = "") -> Field:
	if not part.choices.is_empty():
		return NameField.new(hint, func() -> PackedStringArray: return part.choices)
	match part.holds:
		"expression", "words":
			return CodeField.new(hint, names, part.holds == "words")
		"flag":
			return FlagField.new()
		"trait":
			return SliderField.new(part.fact)
		"text":
			return NameField.new(hint)
	var choices := func() -> PackedStringArray: return names.call().get(part.holds, [])
	return NameField.new(hint, choices, part.is_list)
