@tool
extends Control
## A sketch of a look.
##
## A storyworld that has the genes [code]skin[/code] and [code]clothes_colour[/code] gets a figure,
## which also shows [code]hair_colour[/code], [code]hair_style[/code], [code]height[/code],
## [code]girth[/code] and [code]hat[/code]. Any other gets a swatch, bar or word for each gene.

const SIZE := Vector2(110, 150)
const INK := Color("22202a")
const HEAD := 17.0
## Each is a colour, the half-width of a brim, and the half-width and height of a crown.
const HATS: Dictionary[String, Array] = {
	"straw": [Color("e3c66b"), 29.0, 13.0, 12.0],
	"wide": [Color("4a3728"), 31.0, 14.0, 17.0],
	"cap": [Color("8c3b3b"), 19.0, 17.0, 10.0],
}

var _looks: Dictionary
var _genes: Dictionary
var _zoom: float


func _init(looks: Dictionary = {}, genes: Dictionary = {}, zoom: float = 1.0) -> void:
	_looks = looks
	_genes = genes
	_zoom = zoom * EditorInterface.get_editor_scale()
	custom_minimum_size = SIZE * _zoom
	size_flags_horizontal = SIZE_SHRINK_CENTER
	mouse_filter = MOUSE_FILTER_IGNORE


func _draw() -> void:
	if _looks.get("skin") is Color and _looks.get("clothes_colour") is Color:
		draw_set_transform(Vector2(size.x / 2.0, size.y - 4.0 * _zoom), 0.0, Vector2.ONE * _zoom)
		_draw_figure()
	else:
		draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE * _zoom)
		_draw_strips()


## The origin is between its feet.
func _draw_figure() -> void:
	var clothes: Color = _looks.clothes_colour
	var shoulders := -lerpf(66.0, 90.0, _share("height"))
	var hips := shoulders * 0.38
	var width := lerpf(14.0, 26.0, _share("girth"))
	_block(Rect2(-38.0, -6.0, 76.0, 10.0), Color(0.5, 0.5, 0.5, 0.2), 5)
	for side: float in [-1.0, 1.0]:
		_block(Rect2(side * width * 0.45 - 5.5, hips - 6.0, 11.0, 6.0 - hips), Color("6b5d52"), 4)
		var arm := Rect2(side * (width + 3.0) - 4.5, shoulders + 5.0, 9.0, hips - shoulders - 12.0)
		draw_circle(
			Vector2(arm.get_center().x, arm.end.y + 1.0), 4.5, _looks.skin, true, -1.0, true
		)
		_block(arm, clothes.darkened(0.15), 4)
	_block(Rect2(-width, shoulders, 2.0 * width, hips - shoulders), clothes, 10)
	_block(Rect2(-width, hips - 15.0, 2.0 * width, 4.0), clothes.darkened(0.45), 0)
	_draw_head(Vector2(0.0, shoulders - HEAD + 3.0), str(_looks.get("hat")), clothes)


func _draw_head(centre: Vector2, hat: String, clothes: Color) -> void:
	var hair: Color = _looks.hair_colour if _looks.get("hair_colour") is Color else INK
	var style := str(_looks.get("hair_style"))
	if hat == "hood":
		draw_circle(centre, HEAD + 6.0, clothes.darkened(0.25), true, -1.0, true)
	elif style == "bun":
		draw_circle(centre + Vector2(0.9, -0.7) * HEAD, 8.0, hair, true, -1.0, true)
	if style == "long":
		_block(Rect2(centre - Vector2(HEAD + 2.0, HEAD), Vector2(2.0 * HEAD + 4.0, 43.0)), hair, 13)
	for curl in 7 if style == "curly" else 0:
		var spot := centre + Vector2.from_angle(PI + (curl - 0.3) * PI / 5.4) * (HEAD - 1.0)
		draw_circle(spot, 6.5, hair, true, -1.0, true)
	draw_circle(centre, HEAD, _looks.skin, true, -1.0, true)
	if style != "bald":
		draw_arc(centre, HEAD - 3.0, PI * 1.03, PI * 1.97, 16, hair, 8.0, true)
	for side: float in [-1.0, 1.0]:
		draw_circle(centre + Vector2(6.0 * side, 2.0), 2.0, INK, true, -1.0, true)
	draw_arc(centre + Vector2(0.0, 5.0), 5.0, 0.6, PI - 0.6, 8, INK, 1.0, true)
	if HATS.has(hat):
		var shape := HATS[hat]
		var brim := centre.y - 10.0
		_block(Rect2(-shape[2], brim - shape[3], 2.0 * shape[2], shape[3] + 3.0), shape[0], 7)
		_block(Rect2(-shape[1], brim - 2.0, 2.0 * shape[1], 5.0), shape[0].darkened(0.15), 2)


func _draw_strips() -> void:
	var row := Rect2(0.0, 6.0, SIZE.x, minf(22.0, (SIZE.y - 6.0) / maxi(_looks.size(), 1)))
	var font := get_theme_font("font", "Label")
	for gene: String in _looks:
		var value: Variant = _looks[gene]
		var strip := row.grow(-2.0)
		var ink := get_theme_color("font_color", "Editor")
		_block(strip, value if value is Color else Color(ink, 0.1), 3)
		if value is float:
			_block(
				strip.grow_side(SIDE_RIGHT, strip.size.x * (_share(gene) - 1.0)),
				Color(ink, 0.25),
				3
			)
		if value is not Color:
			var words: String = value if value is String else gene.replace("_", " ")
			var baseline := Vector2(0.0, strip.get_center().y + 4.0)
			draw_string(font, baseline, words, HORIZONTAL_ALIGNMENT_CENTER, SIZE.x, 12, ink)
		row.position.y += row.size.y


## Where a gene lies in its range, from 0 to 1.
func _share(gene: String) -> float:
	var limits: Dictionary = _genes.get(gene, {})
	var has_range: bool = limits.get("min", 0.0) < limits.get("max", 0.0)
	return inverse_lerp(limits.min, limits.max, _looks[gene]) if has_range else 0.5


func _block(area: Rect2, colour: Color, rounding: int) -> void:
	var box := StyleBoxFlat.new()
	box.bg_color = colour
	box.set_corner_radius_all(rounding)
	draw_style_box(box, area)
