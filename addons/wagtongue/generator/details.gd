@tool
extends Tree
## All that was generated for one character.

const SECTIONS: Array[String] = ["traits", "possessions", "looks", "facts"]
const TINTS: Dictionary[String, String] = {"good": "success_color", "bad": "error_color"}


func _init() -> void:
	columns = 2
	size_flags_horizontal = SIZE_EXPAND_FILL
	scroll_horizontal_enabled = false
	hide_folding = true
	set_column_expand_ratio(0, 2)
	set_column_clip_content(0, true)
	set_column_clip_content(1, true)


## Lists a character's values, or nothing for an empty one.
func show_character(character: Dictionary) -> void:
	clear()
	if character.is_empty():
		return
	_add(null, character.name, character.stereotype)
	if not character.abilities.is_empty():
		var pool := _add_heading("Abilities", "sum " + _words(character.ability_sum))
		for ability: String in character.abilities:
			var side: String = character.abilities[ability]
			var tint := get_theme_color(TINTS.get(side, "font_color"), "Editor")
			_add(pool, ability.capitalize(), side).set_custom_color(1, tint)
	for section in SECTIONS:
		var values: Dictionary = character[section]
		var heading := null if values.is_empty() else _add_heading(section.capitalize(), "")
		for fact: String in values:
			var item := _add(heading, fact.capitalize(), _words(values[fact]))
			if values[fact] is Color:
				item.set_custom_bg_color(1, values[fact])
				item.set_custom_color(1, Color.BLACK if values[fact].v > 0.6 else Color.WHITE)


func _add_heading(title: String, remark: String) -> TreeItem:
	var heading := _add(get_root(), title, remark)
	heading.set_custom_color(0, get_theme_color("accent_color", "Editor"))
	return heading


func _add(parent: TreeItem, title: String, value: String) -> TreeItem:
	var item := create_item(parent)
	item.set_text(0, title)
	item.set_text(1, value)
	return item


static func _words(value: Variant) -> String:
	if value is Color:
		return "#" + value.to_html(false)
	return str(value).trim_suffix(".0") if value is float else str(value)
