@tool
extends RefCounted
## The editor's colours where there are any, and otherwise some that suit the overlay.


## For what is sound or warm.
static func good(control: Control) -> Color:
	return _colour(control, "success_color", Color("73d68a"))


## For what is false, stuck or cold.
static func bad(control: Control) -> Color:
	return _colour(control, "error_color", Color("ff7a70"))


## For headings and the watched character.
static func accent(control: Control) -> Color:
	return _colour(control, "accent_color", Color("74b6ff"))


## For ordinary text.
static func plain(control: Control) -> Color:
	return _colour(control, "font_color", Color("e0e0e0"))


## For what matters less.
static func faint(control: Control) -> Color:
	return Color(plain(control), 0.6)


static func _colour(control: Control, name: StringName, fallback: Color) -> Color:
	var is_themed := control.has_theme_color(name, "Editor") and Engine.is_editor_hint()
	return control.get_theme_color(name, "Editor") if is_themed else fallback
