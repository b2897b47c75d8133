@tool
extends Node3D
## The ground: grass, lanes and the paved square, inside a hedge, with wooded hills beyond.

const CELL := 3.0
const HILLS_REACH := 42.0
const YARD_RADIUS := 2.5

## Where people can walk, in metres east and south.
@export var bounds := Rect2(-36, -46, 76, 70)
## Where nothing grows wild.
@export var farmland := Rect2(-20.5, -40, 41, 31)
@export var square_rings := 7
@export var lanes: Array[PackedVector2Array] = []
@export var yards := PackedVector2Array()

var _noise := FastNoiseLite.new()
var _dice := RandomNumberGenerator.new()
## The squares of a two-metre grid that a lane touches.
var _trodden: Dictionary[Vector2, bool] = {}


func _ready() -> void:
	_noise.frequency = 0.06
	_dice.seed = 1
	var ground := Sculpt.new()
	_lay_turf(ground)
	_lay_lanes(ground)
	GroundModels.paving(ground, Vector3.ZERO, square_rings, Palette.STONE.lerp(Palette.LINEN, 0.2))
	Sculpt.mount(self, ground.finish()).cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_plant_hedge()
	var hills := bounds.grow(HILLS_REACH * 0.55)
	_plant(PlantModels.pine, 420, hills, _is_wooded, 1.3)
	_plant(PlantModels.oak, 220, hills, _is_wooded, 1.2)
	_plant(PlantModels.maple, 50, hills, _is_wooded, 1.1)
	_plant(PlantModels.tuft, roundi(bounds.get_area() / 6.0), bounds, _is_lawn)
	for colour in Palette.BLOSSOMS:
		_plant(PlantModels.flowers.bind(colour), roundi(bounds.get_area() / 90.0), bounds, _is_lawn)


func _lay_turf(ground: Sculpt) -> void:
	var land := bounds.grow(HILLS_REACH)
	for x: int in range(land.position.x, land.end.x, CELL):
		for z: int in range(land.position.y, land.end.y, CELL):
			var corners := PackedVector3Array()
			for step: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN]:
				corners.append(_on_ground(Vector2(x, z) + step * CELL))
			var green := Palette.GRASS.lerp(Palette.MOSS, 0.4 + _noise.get_noise_2d(x, z))
			ground.face([corners[0], corners[1], corners[2]], ground.vary(green, 0.02))
			ground.face([corners[0], corners[2], corners[3]], ground.vary(green, 0.02))


func _lay_lanes(ground: Sculpt) -> void:
	var earth := farmland.get_center()
	var extent := Vector3(farmland.size.x, 0.02, farmland.size.y)
	ground.box(Vector3(earth.x, 0.0, earth.y), extent, Palette.SAND.lerp(Palette.MOSS, 0.45))
	for yard in yards:
		for patch in 5:
			_tread(ground, yard + Vector2.from_angle(patch * TAU / 5.0), YARD_RADIUS * 0.7)
	for lane in lanes:
		for leg in range(1, lane.size()):
			var length := lane[leg - 1].distance_to(lane[leg])
			for step in ceili(length / 0.8):
				var spot := lane[leg - 1].move_toward(lane[leg], step * 0.8)
				_tread(ground, spot + Vector2.ONE * _noise.get_noise_2dv(spot * 2.0) * 0.6, 1.0)


func _tread(ground: Sculpt, spot: Vector2, radius: float) -> void:
	var patch := PackedVector3Array()
	var verge := PackedVector3Array()
	for corner in 7:
		var out := Vector2.from_angle(corner * TAU / 7.0) * radius * _dice.randf_range(0.9, 1.15)
		_trodden[(spot + out).snappedf(2.0)] = true
		patch.append(Vector3(spot.x + out.x, 0.04, spot.y + out.y))
		verge.append(Vector3(spot.x + out.x * 1.25, 0.025, spot.y + out.y * 1.25))
	ground.face(patch, Palette.SAND)
	ground.face(verge, Palette.SAND.lerp(Palette.GRASS, 0.55))
	if _dice.randf() < 0.35:
		var pebble := patch[_dice.randi() % 7].lerp(patch[0], 0.3)
		ground.cone(pebble, _dice.randf_range(0.08, 0.17), 0.07, Palette.SAND.darkened(0.18), 5)


func _plant_hedge() -> void:
	var spots: Array[Transform3D] = []
	var corners: Array[Vector2] = [bounds.position, Vector2(bounds.end.x, bounds.position.y)]
	corners.append_array([bounds.end, Vector2(bounds.position.x, bounds.end.y)])
	for side in 4:
		for step in ceili(corners[side - 1].distance_to(corners[side]) / 1.5):
			spots.append(_placed(corners[side - 1].move_toward(corners[side], step * 1.5), 1.2))
	_scatter(PlantModels.bush, spots)


func _plant(model: Callable, tries: int, area: Rect2, suits: Callable, size: float = 1.0) -> void:
	var spots: Array[Transform3D] = []
	for _try in tries:
		var spot := area.position + area.size * Vector2(_dice.randf(), _dice.randf())
		if suits.call(spot):
			spots.append(_placed(spot, size))
	_scatter(model, spots)


func _scatter(model: Callable, spots: Array[Transform3D]) -> void:
	var sculpt := Sculpt.new()
	model.call(sculpt)
	var plants := Sculpt.scatter(self, sculpt.finish(), spots)
	plants.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _placed(spot: Vector2, size: float) -> Transform3D:
	var turn := Basis(Vector3.UP, _dice.randf() * TAU)
	return Transform3D(turn * (size * _dice.randf_range(0.8, 1.2)), _on_ground(spot))


## The camera hangs to the south, so trees keep further off on that side.
func _is_wooded(spot: Vector2) -> bool:
	return not bounds.grow_individual(2.0, 2.0, 2.0, 12.0).has_point(spot)


func _is_lawn(spot: Vector2) -> bool:
	var is_bare := (
		spot.snappedf(2.0) in _trodden
		or spot.length() < square_rings * GroundModels.RING_WIDTH + 1.5
	)
	return not is_bare and not farmland.has_point(spot)


func _on_ground(spot: Vector2) -> Vector3:
	var beyond := spot.distance_to(spot.clamp(bounds.position, bounds.end))
	var height := (
		smoothstep(3.0, HILLS_REACH, beyond) * (8.0 + 7.0 * _noise.get_noise_2dv(spot / 2))
	)
	return Vector3(spot.x, height, spot.y)
