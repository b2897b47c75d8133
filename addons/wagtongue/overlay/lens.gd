extends RefCounted
## Turns positions in a 2D or 3D scene into positions on the screen.
##
## A 2D position is held in a [Vector3] too, with its y as z, so that up is y in both.

const _Mark := preload("mark.gd")
## What a world takes in 2D if it is given no scale.
const PIXELS_PER_METRE := 16.0
const RING_POINTS := 32

var _camera: Camera3D
var _canvas: Transform2D
var _units: float
var _unit_circle := PackedVector2Array()


## With no camera the scene is 2D. [param canvas] is applied last, in either case.
func _init(camera: Camera3D, canvas: Transform2D, units_per_metre: float) -> void:
	_camera = camera
	_canvas = canvas
	_units = units_per_metre
	if _units <= 0.0:
		_units = PIXELS_PER_METRE if camera == null else 1.0
	for index in RING_POINTS:
		_unit_circle.append(Vector2.from_angle(TAU * index / RING_POINTS))


## Where a mark is on the screen, at an offset in metres. It is not finite behind the camera.
func project(mark: _Mark, offset := Vector3.ZERO) -> Vector2:
	var point := _position_of(mark) + offset * _units
	if _camera == null:
		return _canvas * Vector2(point.x, point.z - point.y)
	if _camera.is_position_behind(point):
		return Vector2.INF
	return _canvas * _camera.unproject_position(point)


## How long a metre looks beside a mark.
func metre_at(mark: _Mark) -> float:
	var across := Vector3.RIGHT if _camera == null else _camera.global_basis.x.normalized()
	return project(mark).distance_to(project(mark, across))


## A place's edge, or nothing if some of it is behind the camera.
func ring(mark: _Mark) -> PackedVector2Array:
	var centre := _position_of(mark)
	var radius := mark.radius * _units
	var circle := Transform2D(0.0, Vector2(radius, radius), 0.0, Vector2(centre.x, centre.z))
	if _camera == null:
		return _canvas * circle * _unit_circle
	if _camera.is_position_behind(centre + _camera.global_basis.z * radius):
		return PackedVector2Array()
	var points := circle * _unit_circle
	for index in points.size():
		points[index] = _camera.unproject_position(
			Vector3(points[index].x, centre.y, points[index].y)
		)
	return _canvas * points


func _position_of(mark: _Mark) -> Vector3:
	var body := mark.get_body()
	if body is Node3D:
		return body.global_position
	var flat: Vector2 = body.global_position if body != null else mark.spot * _units
	return Vector3(flat.x, 0.0, flat.y)
