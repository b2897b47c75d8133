extends Node2D
## Draws a dotted line from a gossip's head to a ring round the listener's.

const HEAD := Vector3(0.0, 1.65, 0.0)
const INK := Color("fffaf0")
const OUTLINE := Color("2a2520")
const RING_RADIUS := 22.0
const DOT_SPACING := 10.0
const LONGEST_METRES := 8.0

@export var bubble: GossipBubble


func _process(_delta: float) -> void:
	if is_visible_in_tree():
		queue_redraw()


func _draw() -> void:
	var camera := get_viewport().get_camera_3d()
	if bubble.listener == null or camera.is_position_behind(bubble.listener.global_position + HEAD):
		return
	if bubble.teller.global_position.distance_to(bubble.listener.global_position) > LONGEST_METRES:
		return
	var mouth := to_local(camera.unproject_position(bubble.teller.global_position + HEAD))
	var ear := to_local(camera.unproject_position(bubble.listener.global_position + HEAD))
	var gap := minf(mouth.distance_to(ear) - RING_RADIUS, get_viewport_rect().size.x)
	for along: int in range(DOT_SPACING, gap, DOT_SPACING):
		draw_circle(mouth.move_toward(ear, along), 3.5, OUTLINE)
		draw_circle(mouth.move_toward(ear, along), 2.5, INK)
	draw_circle(ear, RING_RADIUS, OUTLINE, false, 4.0, true)
	draw_circle(ear, RING_RADIUS, INK, false, 2.0, true)
