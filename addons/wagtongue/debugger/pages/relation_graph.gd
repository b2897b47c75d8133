@tool
extends Control
## Characters in a ring. Each one's feeling is the half of a line that starts from it.

## A character was clicked.
signal picked(id: String)

const _Palette := preload("../palette.gd")
## The room at each side for names, in font heights.
const MARGIN := 9.0

var _web := {}
var _own := -1


func _init() -> void:
	size_flags_vertical = SIZE_EXPAND_FILL
	clip_contents = true
	tooltip_text = "Green is above the usual value, and red below. Click a character to watch it."


func _draw() -> void:
	if _web.is_empty():
		return
	var strongest := 0.001
	for tie: Dictionary in _web.ties:
		strongest = maxf(strongest, absf(tie.value - _web.usual))
	for tie: Dictionary in _web.ties:
		var strength: float = absf(tie.value - _web.usual) / strongest
		var weight := 0.5 + strength / 2.0 if _own in [tie.from, tie.to] else 0.3 * strength
		var middle := spot(tie.from).lerp(spot(tie.to), 0.5)
		var colour := Color(colour_of(tie.value), weight)
		if _own in [tie.from, tie.to]:
			draw_line(spot(tie.from), spot(tie.to), Color(_Palette.plain(self), 0.2), 1.0, true)
		draw_line(spot(tie.from), middle, colour, _letter() * (0.05 + 0.15 * strength), true)
	for index: int in _web.ids.size():
		_draw_character(index)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click == null or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	for index: int in _web.get("ids", []).size():
		var is_on_dot := spot(index).distance_to(click.position) < _letter()
		if is_on_dot or _label(index).has_point(click.position):
			picked.emit(_web.ids[index])
			return


## Draws a relation, with one character picked out.
func show_web(web: Dictionary, character: String) -> void:
	_web = web
	_own = web.get("ids", []).find(character)
	queue_redraw()


## The colour for a feeling of some strength.
func colour_of(value: float) -> Color:
	if absf(value - _web.usual) < 0.05:
		return _Palette.faint(self)
	return _Palette.good(self) if value > _web.usual else _Palette.bad(self)


## Where a character is drawn. Rows are evenly spaced, so that no two names overlap.
func spot(index: int) -> Vector2:
	var per_side := ceili(_web.ids.size() / 2.0)
	var side := 1.0 if index < per_side else -1.0
	var down := side * (2.0 * (index % per_side + 0.5) / per_side - 1.0)
	var radii := size / 2.0 - Vector2(MARGIN * _letter(), 0.0)
	return size / 2.0 + Vector2(side * sqrt(1.0 - down * down), down) * radii.max(Vector2.ZERO)


func _draw_character(index: int) -> void:
	var colour := _Palette.accent(self) if index == _own else _Palette.plain(self)
	draw_circle(spot(index), _letter() * (0.5 if index == _own else 0.3), colour, true, -1.0, true)
	var font := get_theme_font("font", "Label")
	var baseline := _label(index).position + Vector2(0.0, font.get_ascent(_letter()))
	draw_string(font, baseline, _web.names[index], HORIZONTAL_ALIGNMENT_LEFT, -1, _letter(), colour)


func _label(index: int) -> Rect2:
	var font := get_theme_font("font", "Label")
	var extent := font.get_string_size(_web.names[index], HORIZONTAL_ALIGNMENT_LEFT, -1, _letter())
	var gap := 0.8 * _letter()
	var left := gap if spot(index).x >= size.x / 2.0 else -gap - extent.x
	return Rect2(spot(index) + Vector2(left, -extent.y / 2.0), extent)


func _letter() -> int:
	return get_theme_font_size("font_size", "Label")
