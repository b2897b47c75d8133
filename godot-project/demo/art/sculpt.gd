@tool
class_name Sculpt
extends RefCounted
## Builds one flat-shaded mesh out of coloured solids, so that a whole model is one draw call.

const PAINT := preload("paint.tres")

## Places whatever is added next.
var frame := Transform3D.IDENTITY
## Seeded, so that a model is the same each time that it is built.
var dice := RandomNumberGenerator.new()

var _points := PackedVector3Array()
var _normals := PackedVector3Array()
var _colours := PackedColorArray()


func _init(variety: int = 0) -> void:
	dice.seed = variety


## Sets [member frame] from a position and angles in radians.
func move_to(origin: Vector3, turn: Vector3 = Vector3.ZERO) -> void:
	frame = Transform3D(Basis.from_euler(turn), origin)


## A slightly lighter or darker [param colour].
func vary(colour: Color, amount: float = 0.06) -> Color:
	var shade := 1.0 + dice.randf_range(-amount, amount)
	return Color(colour.r * shade, colour.g * shade, colour.b * shade, colour.a)


## A convex polygon, seen from the side on which its corners run clockwise.
func face(corners: PackedVector3Array, colour: Color) -> void:
	var placed := frame * corners
	# Diagonals give a normal even where two corners meet, as at the tip of a cone.
	var normal := (placed[-1] - placed[1]).cross(placed[2] - placed[0]).normalized()
	for index in range(2, placed.size()):
		for corner: int in [0, index - 1, index]:
			_points.append(placed[corner])
			_normals.append(normal)
			_colours.append(colour)


func box(centre: Vector3, size: Vector3, colour: Color, turn: Vector3 = Vector3.ZERO) -> void:
	var outer := frame
	frame *= Transform3D(Basis.from_euler(turn) * Basis.from_scale(size / 2.0), centre)
	for axis in 3:
		for side: float in [-1.0, 1.0]:
			var out := Basis.IDENTITY[axis] * side
			var u := Basis.IDENTITY[(axis + 1) % 3] * side
			var v := Basis.IDENTITY[(axis + 2) % 3]
			face([out - u - v, out - u + v, out + u + v, out + u - v], colour)
	frame = outer


## A solid of rotation. Each point of [param outline] is a radius and a height, from the bottom up.
func lathe(base: Vector3, outline: Array[Vector2], colour: Color, sides: int = 8) -> void:
	var rings: Array[PackedVector3Array] = []
	for point in outline:
		var ring := PackedVector3Array()
		for side in sides:
			var angle := TAU * (side + 0.5) / sides
			ring.append(base + Vector3(cos(angle) * point.x, point.y, sin(angle) * point.x))
		rings.append(ring)
	for level in range(1, rings.size()):
		var low := rings[level - 1]
		var high := rings[level]
		for side in sides:
			face([low[side - 1], low[side], high[side], high[side - 1]], vary(colour, 0.025))
	if outline[-1].x > 0.0:
		face(rings[-1], colour)
	if outline[0].x > 0.0:
		rings[0].reverse()
		face(rings[0], colour)


func drum(base: Vector3, radius: float, height: float, colour: Color, sides: int = 8) -> void:
	lathe(base, [Vector2(radius, 0.0), Vector2(radius, height)], colour, sides)


func cone(base: Vector3, radius: float, height: float, colour: Color, sides: int = 8) -> void:
	lathe(base, [Vector2(radius, 0.0), Vector2(0.0, height)], colour, sides)


func ball(centre: Vector3, radii: Vector3, colour: Color, sides: int = 8) -> void:
	var outer := frame
	frame *= Transform3D(Basis.from_scale(radii), centre)
	var outline: Array[Vector2] = []
	var bands := ceili(sides * 0.6)
	for band in bands + 1:
		outline.append(Vector2(sin(PI * band / bands), -cos(PI * band / bands)).snappedf(0.001))
	lathe(Vector3.ZERO, outline, colour, sides)
	frame = outer


## A pole between two points. With four sides it is a square beam.
func rod(from: Vector3, to: Vector3, radius: float, colour: Color, sides: int = 4) -> void:
	var outer := frame
	var along := from.direction_to(to)
	var across := along.cross(Vector3.BACK if absf(along.z) < 0.9 else Vector3.UP).normalized()
	frame *= Transform3D(Basis(across, along, across.cross(along)), from)
	drum(Vector3.ZERO, radius, from.distance_to(to), colour, sides)
	frame = outer


## Null if nothing was added.
func finish() -> ArrayMesh:
	if _points.is_empty():
		return null
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _points
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colours
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, PAINT)
	return mesh


## Shows [param mesh] in a new child that is not saved with the scene.
static func mount(parent: Node, mesh: Mesh = null, at: Vector3 = Vector3.ZERO) -> MeshInstance3D:
	var model := MeshInstance3D.new()
	model.mesh = mesh
	model.position = at
	parent.add_child(model)
	return model


## Shows [param mesh] at each of [param spots], in one draw call.
static func scatter(parent: Node, mesh: Mesh, spots: Array[Transform3D]) -> MultiMeshInstance3D:
	var copies := MultiMeshInstance3D.new()
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = spots.size()
	for index in spots.size():
		copies.multimesh.set_instance_transform(index, spots[index])
	parent.add_child(copies)
	return copies
