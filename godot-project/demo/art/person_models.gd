@tool
class_name PersonModels
## The parts of a [Figure], each about its own joint and facing -Z.

const TROUSERS := Color("4a4038")
const SKULL := Vector3(0.0, 0.32, 0.0)


static func leg() -> Mesh:
	var s := Sculpt.new()
	s.drum(Vector3.DOWN * 0.42, 0.105, 0.45, TROUSERS, 6)
	s.box(Vector3(0.0, -0.46, -0.04), Vector3(0.21, 0.18, 0.33), Palette.TIMBER)
	return s.finish()


static func torso(coat: Color, looks: Looks) -> Mesh:
	var s := Sculpt.new()
	s.frame = s.frame.scaled(Vector3(looks.girth, 1.0, looks.girth * 0.85))
	var cut: Array[Vector2] = [Vector2(0.39, -0.14), Vector2(0.3, 0.2), Vector2(0.33, 0.55)]
	cut.append(Vector2(0.16, 0.72))
	s.lathe(Vector3.ZERO, cut, coat)
	s.drum(Vector3.UP * 0.14, 0.325, 0.09, Palette.TIMBER)
	s.box(Vector3(0.0, 0.185, -0.3), Vector3(0.13, 0.12, 0.05), Palette.GOLD)
	s.lathe(Vector3.UP * 0.62, [Vector2(0.29, 0.0), Vector2(0.2, 0.12)], coat.lightened(0.55))
	return s.finish()


static func arm(coat: Color, looks: Looks) -> Mesh:
	var s := Sculpt.new()
	var sleeve: Array[Vector2] = [Vector2(0.1, -0.42), Vector2(0.11, 0.0), Vector2(0.04, 0.08)]
	s.lathe(Vector3.ZERO, sleeve, coat.darkened(0.1), 6)
	s.ball(Vector3.DOWN * 0.49, Vector3.ONE * 0.105, looks.skin, 6)
	return s.finish()


static func head(looks: Looks, wears_hat: bool) -> Mesh:
	var s := Sculpt.new()
	s.ball(SKULL, Vector3(0.38, 0.37, 0.36), looks.skin, 10)
	s.ball(Vector3(0.0, 0.28, -0.35), Vector3.ONE * 0.06 * looks.nose, looks.skin.darkened(0.1), 5)
	for side: float in [-1.0, 1.0]:
		s.ball(Vector3(side * 0.37, 0.3, 0.0), Vector3(0.05, 0.08, 0.06), looks.skin, 5)
		if looks.hair == Looks.Hair.BRAIDS:
			s.ball(Vector3(side * 0.36, 0.05, 0.06), Vector3(0.1, 0.3, 0.1), looks.hair_colour, 6)
	if looks.hair != Looks.Hair.BALD:
		var crown := SKULL + Vector3(0.0, 0.0 if wears_hat else 0.09, 0.08)
		s.ball(crown, Vector3(0.41, 0.27 if wears_hat else 0.34, 0.38), looks.hair_colour, 10)
	if looks.hair == Looks.Hair.LONG:
		s.ball(Vector3(0.0, 0.15, 0.17), Vector3(0.41, 0.42, 0.26), looks.hair_colour)
	elif looks.hair == Looks.Hair.BUN:
		s.ball(Vector3(0.0, 0.4, 0.48), Vector3.ONE * 0.17, looks.hair_colour, 6)
	if looks.has_beard:
		s.ball(Vector3(0.0, 0.03, -0.16), Vector3(0.27, 0.19, 0.19), looks.hair_colour)
	return s.finish()


static func face(mood: Figure.Mood, looks: Looks, are_eyes_shut: bool) -> Mesh:
	var s := Sculpt.new()
	var frown: float = [0.0, -0.15, -0.45, 0.55][mood]
	var smile: float = [0.0, 0.6, -0.55, -0.35][mood]
	for side: float in [-1.0, 1.0]:
		var eye := Vector3(side * 0.14, 0.36, -0.325)
		s.ball(eye, Vector3(0.05, 0.012 if are_eyes_shut else 0.065, 0.035), looks.eye_colour, 6)
		var brow := looks.hair_colour.darkened(0.3)
		s.box(
			eye + Vector3.UP * 0.11, Vector3(0.14, 0.035, 0.05), brow, Vector3.BACK * side * frown
		)
		var lip := Vector3(side * 0.045, 0.165, -0.325)
		s.box(lip, Vector3(0.115, 0.032, 0.05), Color("7a2e2a"), Vector3.BACK * side * smile)
	return s.finish()


static func hat(style: Figure.Hat, coat: Color) -> Mesh:
	var s := Sculpt.new()
	s.move_to(Vector3(0.0, 0.56, 0.05), Vector3(0.26, 0.0, 0.0))
	match style:
		Figure.Hat.STRAW:
			_brimmed(s, Palette.STRAW, coat.darkened(0.45), 0.62, Vector2(0.24, 0.24))
		Figure.Hat.CAP:
			s.ball(Vector3.UP * 0.08, Vector3(0.43, 0.18, 0.43), coat.darkened(0.3))
			s.box(Vector3(0.0, 0.0, -0.42), Vector3(0.44, 0.04, 0.26), coat.darkened(0.5))
		Figure.Hat.POINTED:
			_brimmed(s, Color("2c2630"), coat, 0.54, Vector2(0.0, 0.72))
		Figure.Hat.BONNET:
			s.ball(Vector3(0.0, -0.02, 0.1), Vector3(0.46, 0.3, 0.42), Palette.LINEN)
			for side: float in [-0.13, 0.13]:
				s.ball(Vector3(side, 0.28, 0.0), Vector3(0.14, 0.1, 0.08), coat.darkened(0.2), 5)
		Figure.Hat.TOP_HAT:
			_brimmed(s, Color("32243e"), Palette.GOLD, 0.48, Vector2(0.35, 0.58))
		Figure.Hat.HELMET:
			s.ball(Vector3.UP * 0.02, Vector3(0.43, 0.27, 0.43), Palette.STEEL.darkened(0.2))
			s.box(Vector3.UP * 0.24, Vector3(0.07, 0.2, 0.6), Palette.SLATE)
		Figure.Hat.TOQUE:
			s.drum(Vector3.ZERO, 0.32, 0.28, Palette.LINEN)
			s.ball(Vector3.UP * 0.36, Vector3(0.43, 0.2, 0.43), Color.WHITE)
		Figure.Hat.STETSON:
			_brimmed(s, Color("6e4526"), Palette.INK, 0.6, Vector2(0.26, 0.34))
			s.ball(Vector3(0.0, 0.2, -0.3), Vector3(0.1, 0.1, 0.04), Palette.GOLD, 5)
		Figure.Hat.FEATHER:
			s.cone(Vector3.ZERO, 0.47, 0.42, coat.darkened(0.35), 6)
			s.box(
				Vector3(0.3, 0.36, 0.1), Vector3(0.1, 0.6, 0.03), Palette.RED, Vector3(0.3, 0, -0.5)
			)
		Figure.Hat.NIGHTCAP:
			s.drum(Vector3.DOWN * 0.03, 0.39, 0.1, Palette.LINEN)
			s.cone(Vector3.ZERO, 0.36, 0.62, Palette.RED)
			s.ball(Vector3.UP * 0.62, Vector3.ONE * 0.11, Palette.LINEN, 6)
	return s.finish()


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


## [param crown] is the radius of the top, and its height.
static func _brimmed(s: Sculpt, felt: Color, band: Color, brim: float, crown: Vector2) -> void:
	s.lathe(Vector3.ZERO, [Vector2(brim, 0.0), Vector2(0.3, 0.07)], felt, 10)
	s.lathe(Vector3.ZERO, [Vector2(0.33, 0.0), crown], felt, 10)
	s.drum(Vector3.UP * 0.05, 0.335, 0.08, band, 10)
