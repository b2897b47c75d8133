@tool
class_name PropModels
## The furniture of the village. Each is added to a [Sculpt], standing at its origin and facing +Z.


static func well(s: Sculpt) -> void:
	s.lathe(Vector3.ZERO, [Vector2(0.95, 0), Vector2(0.88, 0.75)], Palette.STONE, 10)
	s.drum(Vector3.UP * 0.75, 0.98, 0.12, Palette.SLATE.lightened(0.15), 10)
	s.drum(Vector3.UP * 0.8, 0.68, 0.09, Palette.WATER.darkened(0.2), 10)
	for side: float in [-1.0, 1.0]:
		s.rod(Vector3(side * 0.8, 0.8, 0), Vector3(side * 0.8, 2.4, 0), 0.1, Palette.TIMBER)
		var slope := Vector3(side * 0.65, 0.0, 0.0)
		s.box(Vector3(0, 2.35, side * 0.36), Vector3(2.1, 0.1, 1.0), Palette.RED, slope)
	s.rod(Vector3(-0.8, 1.75, 0), Vector3(1.05, 1.75, 0), 0.08, Palette.WOOD, 6)
	s.rod(Vector3(0, 1.75, 0), Vector3(0, 1.3, 0), 0.025, Palette.STRAW)
	s.lathe(Vector3.UP * 1.05, [Vector2(0.13, 0), Vector2(0.19, 0.28)], Palette.WOOD, 6)


static func stall(s: Sculpt) -> void:
	s.box(Vector3.UP * 0.42, Vector3(2.2, 0.84, 1.0), Palette.WOOD)
	for corner: Vector3 in [Vector3(1, 0, 0.5), Vector3(1, 0, -0.5)]:
		for foot: Vector3 in [corner, -corner]:
			s.rod(foot, foot + Vector3.UP * (2.15 - foot.z * 0.3), 0.06, Palette.TIMBER)
	for stripe in 7:
		var cloth := Palette.RED if stripe % 2 == 0 else Palette.LINEN
		var along := stripe * 0.36 - 1.08
		s.box(Vector3(along, 2.2, -0.05), Vector3(0.36, 0.05, 1.3), cloth, Vector3(0.3, 0, 0))
		s.box(Vector3(along, 1.92, 0.57), Vector3(0.36, 0.2, 0.04), cloth)
	for ware in 12:
		var colour: Color = [Palette.ORANGE, Color("a9d67c"), Palette.RED][floori(ware / 4.0)]
		var spot := Vector3(floori(ware / 2.0) * 0.33 - 0.83, 0.95, ware % 2 * 0.34 - 0.02)
		s.ball(spot, Vector3.ONE * 0.16, colour, 5)


static func forge(s: Sculpt) -> void:
	s.box(Vector3.UP * 0.45, Vector3(1.5, 0.9, 1.2), Palette.SLATE)
	s.box(Vector3(0, 1.3, -0.45), Vector3(1.5, 0.9, 0.3), Palette.SLATE)
	var hood: Array[Vector2] = [Vector2(1.05, 0), Vector2(0.45, 0.8), Vector2(0.42, 1.9)]
	s.lathe(Vector3(0, 1.75, -0.1), hood, Palette.STONE, 4)
	for coal in 5:
		var spot := Vector3(coal * 0.22 - 0.44, 0.9, coal % 2 * 0.25)
		s.cone(spot, 0.22, s.dice.randf_range(0.25, 0.6), Palette.FLAME, 4)


static func anvil(s: Sculpt) -> void:
	s.drum(Vector3.ZERO, 0.36, 0.45, Palette.WOOD)
	s.box(Vector3.UP * 0.55, Vector3(0.3, 0.22, 0.2), Palette.IRON)
	s.box(Vector3.UP * 0.74, Vector3(0.66, 0.18, 0.3), Palette.IRON.lightened(0.15))
	s.box(Vector3(0.42, 0.77, 0), Vector3(0.28, 0.1, 0.14), Palette.IRON.lightened(0.15))


static func barrels(s: Sculpt) -> void:
	var staves: Array[Vector2] = [Vector2(0.32, 0), Vector2(0.41, 0.45), Vector2(0.32, 0.9)]
	for spot: Vector3 in [Vector3(-0.42, 0, 0), Vector3(0.42, 0, 0.15)]:
		s.lathe(spot, staves, s.vary(Palette.WOOD, 0.12))
		for height: float in [0.18, 0.66]:
			s.drum(spot + Vector3.UP * height, 0.385, 0.06, Palette.IRON)


static func crates(s: Sculpt) -> void:
	for spot: Vector3 in [Vector3(-0.4, 0.35, 0), Vector3(0.4, 0.35, 0.1), Vector3(-0.1, 1.05, 0)]:
		var turn := Vector3.UP * s.dice.randf_range(-0.3, 0.3)
		s.box(spot, Vector3.ONE * 0.68, s.vary(Palette.WOOD.lightened(0.15)), turn)
		for rim: float in [-0.28, 0.28]:
			s.box(spot + Vector3.UP * rim, Vector3(0.73, 0.1, 0.73), Palette.WOOD, turn)


static func table(s: Sculpt) -> void:
	s.drum(Vector3.ZERO, 0.16, 0.75, Palette.TIMBER, 6)
	s.drum(Vector3.UP * 0.75, 0.72, 0.09, Palette.WOOD.lightened(0.1), 10)
	for seat in 3:
		var out := Vector3.RIGHT.rotated(Vector3.UP, seat * TAU / 3.0)
		s.drum(out, 0.24, 0.45, Palette.WOOD, 6)
		s.drum(out * 0.4 + Vector3.UP * 0.84, 0.09, 0.18, Palette.STRAW, 6)
		s.drum(out * 0.4 + Vector3.UP * 1.02, 0.1, 0.05, Palette.LINEN, 6)


static func lamp_post(s: Sculpt) -> void:
	s.lathe(
		Vector3.ZERO, [Vector2(0.2, 0), Vector2(0.07, 0.4), Vector2(0.06, 2.4)], Palette.IRON, 6
	)
	s.lathe(Vector3.UP * 2.4, [Vector2(0.16, 0), Vector2(0.26, 0.42)], Color(1, 0.93, 0.7, 0), 4)
	s.cone(Vector3.UP * 2.82, 0.36, 0.25, Palette.IRON, 4)


static func cart(s: Sculpt) -> void:
	s.box(Vector3.UP * 0.8, Vector3(2.0, 0.45, 1.2), Palette.WOOD)
	s.ball(Vector3.UP * 1.1, Vector3(0.95, 0.55, 0.58), Palette.STRAW, 7)
	for side: float in [-1.0, 1.0]:
		s.rod(Vector3(0, 0.5, side * 0.62), Vector3(0, 0.5, side * 0.74), 0.52, Palette.TIMBER, 10)
		s.rod(Vector3(0, 0.5, side * 0.6), Vector3(0, 0.5, side * 0.82), 0.12, Palette.STEEL, 6)
		s.rod(Vector3(1, 0.7, side * 0.45), Vector3(2.1, 0.05, side * 0.4), 0.06, Palette.TIMBER)


static func haystack(s: Sculpt) -> void:
	var heap: Array[Vector2] = [Vector2(1, 0), Vector2(1.1, 0.7), Vector2(0.7, 1.5), Vector2(0, 2)]
	s.lathe(Vector3.ZERO, heap, Palette.STRAW)
	s.rod(Vector3.UP, Vector3.UP * 2.4, 0.05, Palette.TIMBER)


static func notice_board(s: Sculpt) -> void:
	for side: float in [-0.7, 0.7]:
		s.rod(Vector3(side, 0, 0), Vector3(side, 2, 0), 0.08, Palette.TIMBER)
		s.box(Vector3(side * 0.45, 1.4, 0.06), Vector3(0.45, 0.6, 0.02), Palette.LINEN)
		s.ball(Vector3(side * 0.45, 1.48, 0.07), Vector3(0.12, 0.13, 0.02), Palette.TIMBER, 6)
	s.box(Vector3.UP * 1.4, Vector3(1.5, 0.9, 0.08), Palette.WOOD)
	s.box(Vector3.UP * 2.02, Vector3(1.8, 0.08, 0.45), Palette.SLATE, Vector3(0.3, 0, 0))


static func target(s: Sculpt) -> void:
	for foot: Vector3 in [Vector3(-0.5, 0, 0), Vector3(0.5, 0, 0), Vector3(0, 0, -0.7)]:
		s.rod(foot, Vector3(0, 1.6, -0.15), 0.05, Palette.TIMBER)
	for ring in 4:
		var paint: Color = [Palette.STRAW, Palette.RED, Palette.LINEN, Palette.RED][ring]
		var front := Vector3(0, 1.15, 0.12 + ring * 0.015)
		s.rod(Vector3(0, 1.15, 0), front, 0.6 - ring * 0.15, paint, 10)


static func log_pile(s: Sculpt) -> void:
	for row in 3:
		for place in 3 - row:
			var end := Vector3((place + row * 0.5 - 1) * 0.44, 0.2 + row * 0.36, 0.7)
			s.rod(end * Vector3(1, 1, -1), end, 0.22, s.vary(Palette.TIMBER, 0.15), 6)
			s.rod(end, end + Vector3.BACK * 0.02, 0.17, Palette.SAND, 6)


static func fence(s: Sculpt) -> void:
	for post: float in [-2.0, 0.0, 2.0]:
		s.rod(Vector3(post, 0, 0), Vector3(post, 1, 0), 0.1, Palette.WOOD.darkened(0.15))
	for height: float in [0.4, 0.78]:
		s.box(Vector3.UP * height, Vector3(4.2, 0.12, 0.06), Palette.WOOD)


static func windmill(s: Sculpt) -> void:
	s.lathe(Vector3.ZERO, [Vector2(2.3, 0), Vector2(2.2, 0.8)], Palette.STONE)
	s.lathe(Vector3.UP * 0.8, [Vector2(2.1, 0), Vector2(1.4, 5.4)], Palette.LINEN)
	s.cone(Vector3.UP * 6.2, 1.8, 1.9, Palette.RED.darkened(0.15))
	s.box(Vector3(0, 0.95, 1.95), Vector3(1, 1.9, 0.4), Palette.TIMBER)
	s.box(Vector3(0, 3.6, 1.5), Vector3(0.55, 0.7, 0.3), Palette.GLASS)
	s.rod(Vector3.UP * 5.7, Vector3(0, 5.7, 2.3), 0.2, Palette.TIMBER, 6)


static func sails(s: Sculpt) -> void:
	for sail in 4:
		s.move_to(Vector3.ZERO, Vector3.BACK * sail * PI / 2.0)
		s.rod(Vector3.ZERO, Vector3.UP * 3.8, 0.09, Palette.TIMBER)
		s.box(Vector3(0.5, 2.4, 0), Vector3(0.9, 2.7, 0.05), Palette.LINEN.darkened(0.08))


static func chest(s: Sculpt) -> void:
	s.box(Vector3.UP * 0.3, Vector3(1.2, 0.6, 0.76), Palette.WOOD)
	s.rod(Vector3(-0.59, 0.58, 0.0), Vector3(0.59, 0.58, 0.0), 0.39, Palette.WOOD.darkened(0.1), 8)
	for band: float in [-0.42, 0.42]:
		s.box(Vector3(band, 0.3, 0.0), Vector3(0.1, 0.6, 0.8), Palette.IRON)
		s.rod(
			Vector3(band - 0.05, 0.58, 0.0), Vector3(band + 0.05, 0.58, 0.0), 0.42, Palette.IRON, 8
		)
	s.box(Vector3(0.0, 0.55, 0.4), Vector3(0.16, 0.2, 0.05), Palette.GOLD)
