@tool
class_name PlantModels
## Trees, bushes, rocks, flowers and crops. Each is added to a [Sculpt], rooted at its origin.


static func oak(s: Sculpt, leaf: Color = Palette.LEAF) -> void:
	var trunk: Array[Vector2] = [Vector2(0.45, 0), Vector2(0.27, 0.4), Vector2(0.22, 2.2)]
	s.lathe(Vector3.ZERO, trunk, Palette.TIMBER.lightened(0.1), 6)
	s.ball(Vector3.UP * 3.3, Vector3(1.45, 1.25, 1.45), leaf.lightened(0.08), 7)
	for bough in 4:
		var out := Vector3.RIGHT.rotated(Vector3.UP, bough * 1.6 + s.dice.randf())
		var middle := out + Vector3.UP * s.dice.randf_range(2.3, 2.9)
		s.ball(middle, Vector3(1.0, 0.8, 1.0), s.vary(leaf, 0.12), 6)


static func maple(s: Sculpt) -> void:
	oak(s, Color("d9923b"))


static func pine(s: Sculpt) -> void:
	s.drum(Vector3.ZERO, 0.22, 1.2, Palette.TIMBER, 5)
	for tier in 4:
		var needles := Palette.PINE.lightened(tier * 0.045)
		s.cone(Vector3.UP * (0.9 + tier * 0.95), 1.6 - tier * 0.32, 1.8, needles, 7)


static func bush(s: Sculpt) -> void:
	s.ball(Vector3(0.0, 0.45, 0.0), Vector3(0.9, 0.75, 0.85), Palette.LEAF.darkened(0.1), 6)
	s.ball(Vector3(0.7, 0.3, 0.25), Vector3(0.6, 0.55, 0.6), Palette.LEAF, 5)


static func rock(s: Sculpt) -> void:
	s.ball(Vector3.UP * 0.12, Vector3(0.6, 0.45, 0.45), Palette.STONE, 5)
	s.ball(Vector3(0.55, 0.05, 0.25), Vector3(0.3, 0.22, 0.28), Palette.SLATE.lightened(0.2), 5)


static func tuft(s: Sculpt) -> void:
	for blade in 3:
		var root := Vector3(blade * 0.12 - 0.12, 0.0, blade % 2 * 0.1)
		var outline: Array[Vector2] = [Vector2(0.07, 0), Vector2(0, 0.24 + blade % 2 * 0.14)]
		s.lathe(root, outline, Palette.GRASS.lightened(0.04), 3)


static func flowers(s: Sculpt, colour: Color) -> void:
	for _bloom in 4:
		var root := Vector3(s.dice.randf_range(-0.5, 0.5), 0.0, s.dice.randf_range(-0.5, 0.5))
		s.cone(root, 0.05, 0.25, Palette.LEAF, 3)
		s.cone(root + Vector3.UP * 0.22, 0.1, 0.06, colour, 5)


## [param growth] runs from 0, a seedling, to 1, ripe.
static func wheat(s: Sculpt, growth: float) -> void:
	var colour := Color("86bd4e").lerp(Palette.STRAW, smoothstep(0.4, 1.0, growth))
	for stalk in 3:
		var height := lerpf(0.15, 0.85, growth) * s.dice.randf_range(0.8, 1.1)
		var ear := Vector2(lerpf(0.06, 0.13, growth), height * 0.7)
		var root := Vector3.RIGHT.rotated(Vector3.UP, stalk * 2.1 + s.dice.randf()) * 0.16
		s.lathe(root, [Vector2.ZERO, ear, Vector2(0.0, height)], s.vary(colour), 3)


static func cabbage(s: Sculpt, growth: float) -> void:
	var size := lerpf(0.08, 0.26, growth)
	s.lathe(Vector3.ZERO, [Vector2.ZERO, Vector2(size * 1.4, size * 0.7)], Palette.LEAF, 5)
	s.ball(Vector3.UP * size * 0.9, Vector3.ONE * size * 0.85, Color("a9d67c"), 5)


static func pumpkin(s: Sculpt, growth: float) -> void:
	var size := lerpf(0.08, 0.27, growth) * s.dice.randf_range(0.8, 1.1)
	var rind := Color("86bd4e").lerp(Palette.ORANGE, smoothstep(0.3, 0.9, growth))
	s.ball(Vector3.UP * size * 0.7, Vector3(size, size * 0.8, size), rind, 6)
	s.cone(Vector3.UP * size * 1.4, 0.05, 0.14, Palette.PINE, 3)
