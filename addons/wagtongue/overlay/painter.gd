@tool
extends Control
## Draws a layout.

const _Layout := preload("layout.gd")
const _Mark := preload("mark.gd")

const INK := Color(0.1, 0.1, 0.12)
const PAPER := Color(1.0, 0.98, 0.92)
const LIE_PAPER := Color(1.0, 0.76, 0.72)
const RING := Color(1.0, 1.0, 1.0, 0.35)

## What is on show, or null.
var layout: _Layout:
	set(value):
		var is_same := Engine.is_editor_hint() and _outline_of(value) == _outline_of(layout)
		layout = value
		# The editor would otherwise never be idle.
		if not is_same:
			queue_redraw()

var _paper := StyleBoxFlat.new()


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_paper.set_corner_radius_all(8)


func _draw() -> void:
	if layout == null:
		return
	for ring in layout.rings:
		draw_polyline(ring + ring.slice(0, 1), RING, 2.0)
	for token in layout.tokens:
		if not token.mark.has_art:
			_draw_token(token.mark, token.rect)
	for label in layout.labels:
		_draw_label(label)
	for said in layout.speech:
		_draw_tail(said)
	for said in layout.speech:
		_draw_bubble(said)


func _outline_of(drawn: _Layout) -> Array:
	if drawn == null:
		return []
	var tokens := drawn.tokens.map(func(it: Dictionary) -> Array: return [it.rect, it.mark.has_art])
	return [drawn.rings, drawn.labels, tokens]


func _draw_token(mark: _Mark, rect: Rect2) -> void:
	if not mark.is_person():
		draw_rect(rect.grow(1.5), INK)
		draw_rect(rect, _Layout.PLACE_COLOUR)
		return
	var coat := PackedVector2Array()
	for corner: Vector2 in [Vector2(0, 1), Vector2(0.3, 0.3), Vector2(0.7, 0.3), Vector2(1, 1)]:
		coat.append(rect.position + corner * rect.size)
	var head := rect.position + Vector2(0.5, 0.2) * rect.size
	draw_colored_polygon(coat, mark.get_colour())
	draw_polyline(coat + coat.slice(0, 1), INK, 1.5, true)
	draw_circle(head, 0.2 * rect.size.y + 1.5, INK, true, -1.0, true)
	draw_circle(head, 0.2 * rect.size.y, mark.get_colour(), true, -1.0, true)


func _draw_label(label: Dictionary) -> void:
	var font := get_theme_default_font()
	var start: Vector2 = label.rect.position + Vector2(0.0, font.get_ascent(label.size))
	var ink := Color(INK, label.colour.a)
	draw_string_outline(font, start, label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, label.size, 5, ink)
	draw_string(font, start, label.text, HORIZONTAL_ALIGNMENT_LEFT, -1, label.size, label.colour)


## The tail reaches the teller wherever the bubble is.
func _draw_tail(said: Dictionary) -> void:
	var paper := LIE_PAPER if said.bubble.is_lie else PAPER
	var inside: Rect2 = said.rect.grow(-14.0)
	var root: Vector2 = said.mouth.clamp(inside.position, inside.end)
	var across: Vector2 = root.direction_to(said.mouth).orthogonal() * 9.0
	draw_primitive([root - across, root + across, said.mouth], [paper, paper, paper], [])


func _draw_bubble(said: Dictionary) -> void:
	var font := get_theme_default_font()
	var left := HORIZONTAL_ALIGNMENT_LEFT
	var width := _Layout.BUBBLE_WIDTH
	var start: Vector2 = said.rect.position + _Layout.BUBBLE_PADDING
	_paper.bg_color = LIE_PAPER if said.bubble.is_lie else PAPER
	draw_style_box(_paper, said.rect)
	var line := start + Vector2(0.0, font.get_ascent(_Layout.NOTE_SIZE))
	draw_string(font, line, said.heading, left, width, _Layout.NOTE_SIZE, INK.lightened(0.25))
	line.y = start.y + font.get_height(_Layout.NOTE_SIZE) + font.get_ascent(_Layout.BUBBLE_SIZE)
	draw_multiline_string(font, line, said.words, left, width, _Layout.BUBBLE_SIZE, -1, INK)
