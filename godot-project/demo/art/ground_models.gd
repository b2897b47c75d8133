@tool
class_name GroundModels
## What is laid on the ground.

const RING_WIDTH := 0.56


## A circle of cobbles.
static func paving(s: Sculpt, centre: Vector3, rings: int, stone: Color) -> void:
	var inlay := stone.lerp(Palette.ORANGE, 0.25).darkened(0.08)
	s.drum(centre, 0.78 + rings * RING_WIDTH, 0.05, stone.darkened(0.3), 28)
	s.drum(centre, 0.62, 0.08, inlay)
	for ring in range(1, rings + 1):
		var radius := 0.38 + ring * RING_WIDTH
		var count := roundi(TAU * radius / 0.72)
		for cobble in count:
			var turn := Vector3.UP * (TAU * cobble / count + ring)
			var spot := centre + Vector3.BACK.rotated(Vector3.UP, turn.y) * radius
			var colour := s.vary(inlay if ring == rings else stone, 0.08)
			s.box(spot, Vector3(0.62, 0.15, 0.49), colour, turn)
