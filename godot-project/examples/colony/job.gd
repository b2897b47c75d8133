extends Node2D
## Draws a tree or a building site, with its mark and how much of the work is done.

const TIMBER := Color("7a5230")

@onready var entity: NpcEntity = $Entity


func _ready() -> void:
	entity.fact_changed.connect(queue_redraw.unbind(2))
	entity.removed.connect(queue_free)


func _draw() -> void:
	if entity.is_removed():
		return
	if "tree" in entity.types:
		draw_rect(Rect2(-3, -10, 6, 12), TIMBER)
		draw_colored_polygon([Vector2(-15, -8), Vector2(0, -42), Vector2(15, -8)], Color("24552c"))
	elif entity.get_fact("built"):
		draw_rect(Rect2(-28, -34, 56, 36), Color("c9a36b"))
		draw_colored_polygon(
			[Vector2(-35, -34), Vector2(0, -60), Vector2(35, -34)], Color("a8553c")
		)
	else:
		draw_rect(Rect2(-28, -34, 56, 36), Color(1, 1, 1, 0.5), false, 2)
		for nth: int in entity.get_fact("timber"):
			draw_rect(Rect2(-20, -8 - 8 * nth, 40, 6), TIMBER)
	if entity.get_fact("marked"):
		draw_circle(Vector2(0, -48), 5, Color.GOLD)
	var work: float = entity.get_fact("work")
	if work > 0.0:
		draw_rect(Rect2(-16, -60, 32, 4), Color.BLACK)
		draw_rect(Rect2(-16, -60, 32 * work, 4), Color.GOLD)
