@tool
class_name LabModels
## The mainframe and what goes with it. Each is added to a [Sculpt], facing +Z.

const CABINET := Color("4f7fa8")
const PANEL := Color("d9d6cc")
const CABINETS: Array[float] = [-2.1, -0.7, 0.7, 2.1]


## Open at the front and the top, like a stage.
static func lab(s: Sculpt) -> void:
	for x in 10:
		for z in 7:
			var tile := PANEL.darkened(0.1) if (x + z) % 2 == 0 else Palette.SLATE.lightened(0.2)
			s.box(Vector3(x - 4.5, 0.0, z - 0.5), Vector3(1.0, 0.14, 1.0), tile)
	s.box(Vector3(0.0, 1.7, -1.15), Vector3(10.6, 3.4, 0.3), Palette.LINEN.darkened(0.15))
	s.box(Vector3(0.0, 3.45, -1.1), Vector3(10.9, 0.2, 0.6), Palette.RED.darkened(0.2))
	for side: float in [-1.0, 1.0]:
		s.box(Vector3(side * 5.15, 0.55, 1.0), Vector3(0.3, 1.1, 4.0), Palette.LINEN.darkened(0.15))
		s.box(Vector3(side * 4.0, 2.1, -1.0), Vector3(1.3, 1.2, 0.1), Palette.TIMBER)
		s.box(Vector3(side * 4.0, 2.1, -0.97), Vector3(1.1, 1.0, 0.1), Palette.GLASS)
	s.box(Vector3(3.9, 0.45, 0.0), Vector3(1.5, 0.9, 1.0), Palette.WOOD)
	s.box(Vector3(3.9, 1.05, 0.0), Vector3(0.8, 0.3, 0.6), PANEL)
	s.box(Vector3(3.9, 1.35, -0.2), Vector3(0.5, 0.5, 0.02), Color.WHITE, Vector3.LEFT * 0.3)
	s.lathe(Vector3(-4.0, 0.0, 0.0), [Vector2(0.25, 0.0), Vector2(0.38, 0.6)], Palette.ORANGE)
	s.ball(Vector3(-4.0, 1.15, 0.0), Vector3(0.5, 0.7, 0.5), Palette.LEAF, 6)


static func mainframe(s: Sculpt) -> void:
	for x in CABINETS:
		s.box(Vector3(x, 1.35, 0.0), Vector3(1.32, 2.7, 1.0), CABINET)
		s.box(
			Vector3(x, 1.9, 0.5), Vector3(1.14, 1.3, 0.06), PANEL if absf(x) > 1 else Palette.IRON
		)
		for slot in 4:
			s.box(
				Vector3(x, 0.35 + slot * 0.18, 0.5), Vector3(0.9, 0.06, 0.04), CABINET.darkened(0.4)
			)


static func reel(s: Sculpt) -> void:
	s.rod(Vector3.ZERO, Vector3.BACK * 0.05, 0.25, Palette.IRON, 10)
	s.box(Vector3.BACK * 0.05, Vector3(0.42, 0.07, 0.03), Palette.STEEL)


## A different pattern for each seed of [param s].
static func lights(s: Sculpt, colours: Array[Color]) -> void:
	for x: float in [-0.7, 0.7]:
		for column in 5:
			for row in 5:
				var spot := Vector3(x + column * 0.2 - 0.4, 1.46 + row * 0.22, 0.54)
				s.box(spot, Vector3(0.12, 0.12, 0.04), colours[s.dice.randi() % colours.size()])
