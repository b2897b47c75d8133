@tool
class_name GearModels
## What a [Figure] carries.


## Held in the fist, and pointing forward when the arm hangs down.
static func held(thing: String) -> Mesh:
	var s := Sculpt.new()
	match thing:
		"hoe":
			s.rod(Vector3(0, 0.15, 0.25), Vector3(0, -0.6, -1.0), 0.04, Palette.WOOD)
			s.box(
				Vector3(0, -0.7, -0.92), Vector3(0.26, 0.28, 0.04), Palette.STEEL, Vector3.LEFT / 2
			)
		"hammer":
			s.rod(Vector3.BACK * 0.1, Vector3.FORWARD * 0.5, 0.04, Palette.WOOD)
			s.box(Vector3.FORWARD * 0.5, Vector3(0.17, 0.32, 0.17), Palette.IRON)
		"blade":
			s.box(Vector3.FORWARD * 0.52, Vector3(0.03, 0.12, 0.8), Palette.STEEL)
			s.box(Vector3.FORWARD * 0.13, Vector3(0.07, 0.3, 0.05), Palette.GOLD)
		"bow":
			for tip: Vector3 in [Vector3(0, 0.25, 0.62), Vector3(0, 0.25, -0.62)]:
				s.rod(Vector3.DOWN * 0.08, tip, 0.04, Palette.WOOD)
				s.rod(Vector3.UP * 0.25, tip, 0.012, Palette.LINEN)
		"mug":
			s.rod(Vector3(0, -0.1, 0.1), Vector3(0, -0.1, -0.17), 0.12, Palette.WOOD, 6)
			s.ball(Vector3(0, -0.1, -0.19), Vector3(0.13, 0.13, 0.07), Color.WHITE, 6)
		"sack":
			s.ball(Vector3(-0.12, -0.16, 0), Vector3(0.22, 0.22, 0.24), Palette.SAND, 6)
			s.ball(Vector3(-0.12, -0.16, -0.25), Vector3.ONE * 0.08, Palette.GOLD, 5)
		"broom":
			s.rod(Vector3(0, 0.4, 0.15), Vector3(0, -0.7, -0.25), 0.035, Palette.WOOD)
			s.box(
				Vector3(0, -0.78, -0.28), Vector3(0.36, 0.3, 0.1), Palette.STRAW, Vector3.RIGHT / 3
			)
		"paper":
			s.box(Vector3(-0.15, -0.08, -0.15), Vector3(0.36, 0.03, 0.44), Palette.LINEN)
	return s.finish()


## Adds the mark of a trade to a torso.
static func add_token(s: Sculpt, token: String) -> void:
	match token:
		"apron":
			s.box(
				Vector3(0.0, 0.2, -0.32),
				Vector3(0.4, 0.7, 0.08),
				Palette.IRON,
				Vector3.RIGHT * 0.08
			)
		"pinny":
			s.box(
				Vector3(0.0, 0.2, -0.32),
				Vector3(0.4, 0.7, 0.08),
				Color("3f8078"),
				Vector3.RIGHT * 0.08
			)
		"star":
			s.ball(Vector3(-0.13, 0.46, -0.29), Vector3(0.1, 0.1, 0.04), Palette.GOLD, 5)
		"cape":
			s.box(
				Vector3(0.0, 0.12, 0.38), Vector3(0.66, 1.0, 0.06), Palette.RED, Vector3.LEFT * 0.2
			)
			s.lathe(Vector3.UP * 0.55, [Vector2(0.4, 0.0), Vector2(0.3, 0.14)], Palette.LINEN)
			s.ball(Vector3(0.0, 0.44, -0.31), Vector3(0.09, 0.09, 0.04), Palette.GOLD, 6)
		"quiver":
			s.rod(Vector3(-0.2, 0.05, 0.38), Vector3(0.25, 0.65, 0.38), 0.11, Palette.WOOD, 6)
			s.rod(Vector3(0.25, 0.65, 0.38), Vector3(0.42, 0.88, 0.38), 0.07, Palette.RED)
		"pack":
			s.box(Vector3(0.0, 0.32, 0.4), Vector3(0.46, 0.46, 0.26), Palette.WOOD)
			s.rod(Vector3(-0.32, 0.6, 0.44), Vector3(0.32, 0.6, 0.44), 0.12, Palette.LINEN, 6)
