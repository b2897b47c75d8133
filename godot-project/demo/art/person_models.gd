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


static func torso(looks: Looks, token: String) -> Mesh:
	var coat := looks.clothes_colour
	var s := Sculpt.new()
	s.frame = s.frame.scaled(Vector3(looks.girth, 1.0, looks.girth * 0.85))
	var cut: Array[Vector2] = [Vector2(0.39, -0.14), Vector2(0.3, 0.2), Vector2(0.33, 0.55)]
	cut.append(Vector2(0.16, 0.72))
	s.lathe(Vector3.ZERO, cut, coat)
	s.drum(Vector3.UP * 0.14, 0.325, 0.09, Palette.TIMBER)
	s.box(Vector3(0.0, 0.185, -0.3), Vector3(0.13, 0.12, 0.05), Palette.GOLD)
	s.lathe(Vector3.UP * 0.62, [Vector2(0.29, 0.0), Vector2(0.2, 0.12)], coat.lightened(0.4))
	GearModels.add_token(s, token)
	return s.finish()


static func arm(looks: Looks) -> Mesh:
	var s := Sculpt.new()
	var sleeve: Array[Vector2] = [Vector2(0.1, -0.42), Vector2(0.11, 0.0), Vector2(0.04, 0.08)]
	s.lathe(Vector3.ZERO, sleeve, looks.clothes_colour.darkened(0.1), 6)
	s.ball(Vector3.DOWN * 0.49, Vector3.ONE * 0.105, looks.skin, 6)
	return s.finish()


static func head(looks: Looks) -> Mesh:
	var s := Sculpt.new()
	s.ball(SKULL, Vector3(0.38, 0.37, 0.36), looks.skin, 10)
	s.ball(Vector3(0.0, 0.28, -0.35), Vector3.ONE * 0.06, looks.skin.darkened(0.1), 5)
	for side: float in [-1.0, 1.0]:
		s.ball(Vector3(side * 0.37, 0.3, 0.0), Vector3(0.05, 0.08, 0.06), looks.skin, 5)
	_add_hair(s, looks)
	_add_hat(s, looks)
	return s.finish()


static func face(mood: Figure.Mood, looks: Looks, are_eyes_shut: bool) -> Mesh:
	var s := Sculpt.new()
	var frown: float = [0.0, -0.15, -0.45, 0.55][mood]
	var smile: float = [0.0, 0.6, -0.55, -0.35][mood]
	for side: float in [-1.0, 1.0]:
		var eye := Vector3(side * 0.14, 0.36, -0.325)
		s.ball(eye, Vector3(0.05, 0.012 if are_eyes_shut else 0.065, 0.035), Palette.INK, 6)
		if not are_eyes_shut:
			s.ball(eye + Vector3.BACK * 0.012, Vector3(0.08, 0.085, 0.03), Palette.LINEN, 6)
		var brow := looks.hair_colour.darkened(0.3)
		s.box(
			eye + Vector3.UP * 0.11, Vector3(0.14, 0.035, 0.05), brow, Vector3.BACK * side * frown
		)
		var lip := Vector3(side * 0.045, 0.165, -0.325)
		s.box(lip, Vector3(0.115, 0.032, 0.05), Color("7a2e2a"), Vector3.BACK * side * smile)
	return s.finish()


static func _add_hair(s: Sculpt, looks: Looks) -> void:
	var is_covered := looks.hat != "none"
	if looks.hair_style == "bald":
		s.ball(Vector3(0.0, 0.26, 0.1), Vector3(0.39, 0.13, 0.31), looks.hair_colour)
		return
	var crown := SKULL + Vector3(0.0, 0.0 if is_covered else 0.09, 0.08)
	s.ball(crown, Vector3(0.41, 0.27 if is_covered else 0.34, 0.38), looks.hair_colour, 10)
	match looks.hair_style:
		"long":
			for side: float in [-0.3, 0.0, 0.3]:
				var lock := Vector3(side, 0.1, 0.24 - absf(side))
				s.ball(lock, Vector3(0.32 - absf(side) * 0.65, 0.36, 0.2), looks.hair_colour, 6)
		"bun":
			var knot := Vector3(0.0, 0.28, 0.48) if is_covered else Vector3(0.0, 0.76, 0.24)
			s.ball(knot, Vector3.ONE * 0.18, looks.hair_colour, 6)
		"curly":
			for curl in 7 if is_covered else 13:
				var out := Vector3.BACK.rotated(
					Vector3.UP, (curl % 7 - 3) * (0.6 if curl < 7 else 1.05)
				)
				var spot := (
					out * 0.37 + Vector3.UP * 0.4 if curl < 7 else out * 0.22 + Vector3.UP * 0.66
				)
				s.ball(spot, Vector3.ONE * 0.15, s.vary(looks.hair_colour), 5)


static func _add_hat(s: Sculpt, looks: Looks) -> void:
	var cloth := looks.clothes_colour
	s.move_to(Vector3(0.0, 0.56, 0.05), Vector3(0.3, 0.0, 0.0))
	match looks.hat:
		"straw":
			_add_brimmed(s, Palette.STRAW, cloth.darkened(0.2), Vector2(0.24, 0.24))
		"wide":
			_add_brimmed(s, Color("6e4526"), Palette.INK, Vector2(0.27, 0.36))
		"cap":
			s.ball(Vector3(0.04, 0.1, 0.0), Vector3(0.47, 0.19, 0.45), cloth.darkened(0.2))
			s.box(
				Vector3(0.32, 0.34, 0.1),
				Vector3(0.1, 0.5, 0.03),
				Palette.LINEN,
				Vector3(0.3, 0, -0.6)
			)
		"hood":
			s.ball(Vector3(0.0, -0.15, 0.14), Vector3(0.48, 0.46, 0.41), cloth.darkened(0.12))
			s.cone(Vector3(0.0, 0.16, 0.2), 0.26, 0.36, cloth.darkened(0.12), 6)


## [param crown] is the radius of the top, and its height.
static func _add_brimmed(s: Sculpt, felt: Color, band: Color, crown: Vector2) -> void:
	s.lathe(Vector3.ZERO, [Vector2(0.6, 0.0), Vector2(0.3, 0.07)], felt, 10)
	s.lathe(Vector3.ZERO, [Vector2(0.33, 0.0), crown], felt, 10)
	s.drum(Vector3.UP * 0.05, 0.335, 0.08, band, 10)
