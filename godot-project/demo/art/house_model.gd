@tool
class_name HouseModel
extends Sculpt
## A house whose door faces +Z, with the middle of its floor at the origin.

enum Walls { TIMBERED, STONE, LOGS }

const EAVES := 0.4
const PITCH := 0.72
const ROOF_COURSES := 5

var _size: Vector3


func _init(size: Vector3, walls: Walls, wall_colour: Color, roof_colour: Color) -> void:
	super(hash(size))
	_size = size
	box(Vector3.UP * size.y / 2.0, size, wall_colour)
	box(Vector3.UP * 0.2, Vector3(size.x + 0.16, 0.4, size.z + 0.16), Palette.SLATE)
	for side in 4:
		var is_gable := side % 2 == 1
		var width := size.z if is_gable else size.x
		frame = Transform3D(Basis(Vector3.UP, side * PI / 2.0), Vector3.ZERO)
		frame = frame.translated_local(Vector3.BACK * (size.x if is_gable else size.z) / 2.0)
		[_add_timbers, _add_stones, _add_logs][walls].call(width, wall_colour)
		if is_gable:
			_add_gable(wall_colour)
		for along: float in [0.0] if is_gable else [-0.31, 0.31]:
			_add_window(Vector3(along * width, 1.5, 0.08), roof_colour)
		if side == 0:
			_add_door()
	_add_roof(roof_colour)


func get_chimney_top() -> Vector3:
	return Vector3(_size.x * 0.3, _size.y + _rise() + 0.6, -0.45)


func _rise() -> float:
	return _size.z / 2.0 * tan(PITCH)


func _add_timbers(width: float, _colour: Color) -> void:
	for along: float in [-0.5, 0.5]:
		var foot := Vector3(along * width, 0.4, 0.0)
		var head := Vector3(along * width, _size.y, 0.0)
		rod(foot, head, 0.15, Palette.TIMBER)
		rod(head + Vector3.DOWN * 0.7, head + Vector3.LEFT * along * 1.4, 0.08, Palette.TIMBER)
	for height: float in [0.48, _size.y - 0.06]:
		box(Vector3.UP * height, Vector3(width, 0.16, 0.14), Palette.TIMBER)


func _add_stones(width: float, colour: Color) -> void:
	for course in floori((_size.y - 0.4) / 0.38):
		var height := 0.6 + course * 0.38
		for along: float in [-0.5, 0.5]:
			var quoin := Vector3(0.7 if course % 2 == 0 else 0.4, 0.33, 0.12)
			var middle := Vector3(along * (width - quoin.x + 0.1), height, 0.0)
			box(middle, quoin, vary(colour.lightened(0.2)))
		for _stone in 3:
			var spot := Vector3(dice.randf_range(-0.35, 0.35) * width, height, 0.0)
			box(spot, Vector3(0.5, 0.28, dice.randf_range(0.04, 0.1)), vary(colour.darkened(0.12)))


func _add_logs(width: float, colour: Color) -> void:
	for course in roundi((_size.y - 0.4) / 0.34):
		var end := Vector3(width / 2.0 + 0.25, 0.55 + course * 0.34, -0.08)
		rod(end * Vector3(-1, 1, 1), end, 0.19, vary(colour, 0.12), 6)


func _add_gable(colour: Color) -> void:
	var eave := Vector3(_size.z / 2.0, _size.y, 0.0)
	var peak := Vector3(0.0, _size.y + _rise(), 0.0)
	face([eave * Vector3(-1, 1, 1), peak, eave], colour)
	rod(Vector3.UP * _size.y, peak + Vector3.DOWN * 0.1, 0.09, Palette.TIMBER)


func _add_window(at: Vector3, shutter_colour: Color) -> void:
	box(at, Vector3(0.8, 0.86, 0.12), Palette.TIMBER)
	box(at, Vector3(0.64, 0.7, 0.15), Palette.GLASS)
	box(at, Vector3(0.05, 0.7, 0.19), Palette.TIMBER)
	box(at, Vector3(0.64, 0.05, 0.19), Palette.TIMBER)
	for side: float in [-0.53, 0.53]:
		box(at + Vector3.RIGHT * side, Vector3(0.24, 0.84, 0.1), shutter_colour)
	box(at + Vector3(0.0, -0.55, 0.1), Vector3(0.9, 0.2, 0.28), Palette.WOOD)
	for bloom in 4:
		var colour := Palette.BLOSSOMS[dice.randi() % 4] if bloom % 3 == 0 else Palette.LEAF
		ball(at + Vector3(bloom * 0.22 - 0.33, -0.4, 0.14), Vector3.ONE * 0.14, colour, 5)


func _add_door() -> void:
	box(Vector3(0.0, 1.05, 0.05), Vector3(1.25, 2.1, 0.2), Palette.TIMBER)
	for plank in 4:
		box(Vector3(plank * 0.25 - 0.375, 1.0, 0.1), Vector3(0.23, 1.9, 0.16), vary(Palette.WOOD))
	ball(Vector3(0.33, 1.0, 0.21), Vector3.ONE * 0.06, Palette.GOLD, 5)
	box(Vector3(0.0, 0.07, 0.4), Vector3(1.6, 0.14, 0.6), Palette.STONE)


func _add_roof(colour: Color) -> void:
	var ridge := Vector3.UP * (_size.y + _rise() + 0.06)
	var width := _size.x + 2.0 * EAVES
	var course_depth := (_size.z / 2.0 + EAVES) / cos(PITCH) / ROOF_COURSES
	var tiles := roundi(width / 0.8)
	for side: float in [0.0, PI]:
		move_to(ridge, Vector3(PITCH, side, 0.0))
		for course in ROOF_COURSES:
			for tile in tiles:
				var spot := Vector3((tile + 0.5) * width / tiles - width / 2.0, 0.0, 0.0)
				spot.z = (course + 0.5) * course_depth + dice.randf_range(0.0, 0.07)
				var slab := Vector3(width / tiles, 0.12, course_depth * 1.2)
				box(spot, slab, vary(colour, 0.08), Vector3(-0.13, 0.0, 0.0))
	move_to(Vector3.ZERO)
	var end := Vector3.RIGHT * (width / 2.0 + 0.05)
	rod(ridge - end, ridge + end, 0.17, colour.darkened(0.25), 6)
	box(get_chimney_top() + Vector3.DOWN * 0.8, Vector3(0.6, 1.6, 0.6), Palette.STONE)
	box(get_chimney_top(), Vector3(0.76, 0.16, 0.76), Palette.SLATE)
	box(get_chimney_top(), Vector3(0.42, 0.18, 0.42), Palette.INK)
