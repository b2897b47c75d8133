extends Node2D
## Draws a worker, its load and what it is doing. A click picks it, to give it orders.

var is_picked := false

@onready var brain: NpcBrain = $Brain


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var coat := Color.from_hsv(brain.get_id().hash() % 360 / 360.0, 0.55, 0.85)
	var step := brain.get_step()
	if is_picked:
		draw_arc(Vector2(0, -8), 20, 0, TAU, 24, Color.WHITE, 2)
	draw_colored_polygon([Vector2(-9, 2), Vector2(-5, -14), Vector2(5, -14), Vector2(9, 2)], coat)
	draw_circle(Vector2(0, -19), 6, Color("e8b890"))
	if brain.get_fact("is_laden"):
		draw_rect(Rect2(-13, -13, 26, 6), Color("7a5230"))
	if step != null and step.action not in ["go", "wait"]:
		var font := ThemeDB.fallback_font
		draw_string(font, Vector2(-60, 16), step.label, HORIZONTAL_ALIGNMENT_CENTER, 120, 12)
