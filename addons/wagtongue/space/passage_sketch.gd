@tool
extends Node
## Draws a passage in the editor: a diamond at each end, and arrows for the ways through.

const OPEN := Color(0.4, 0.9, 0.6)
const CONDITIONAL := Color(1.0, 0.65, 0.25)
## A diamond's size in pixels, and in metres.
const SIZES: Array[float] = [7.0, 0.35]

var _flat := Node2D.new()
var _solid := MeshInstance3D.new()
var _material := StandardMaterial3D.new()
var _lines := PackedVector3Array()


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.no_depth_test = true
	_solid.material_override = _material
	_flat.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	_flat.draw.connect(_draw_flat)
	add_child(_flat)
	add_child(_solid)


func _process(_delta: float) -> void:
	var passage := get_parent()
	var colour := OPEN if passage.needs.is_empty() else CONDITIONAL
	var lines := _outline(passage.get_parent(), passage.other_end, passage.one_way)
	if lines == _lines and colour == _material.albedo_color:
		return
	_lines = lines
	_material.albedo_color = colour
	_flat.queue_redraw()
	_solid.mesh = null
	if passage.get_parent() is Node3D:
		var mesh := ImmediateMesh.new()
		mesh.surface_begin(Mesh.PRIMITIVE_LINES)
		for point in lines:
			mesh.surface_add_vertex(point)
		mesh.surface_end()
		_solid.mesh = mesh


func _draw_flat() -> void:
	if get_parent().get_parent() is not Node2D:
		return
	for index in range(0, _lines.size(), 2):
		var from := Vector2(_lines[index].x, _lines[index].z)
		var to := Vector2(_lines[index + 1].x, _lines[index + 1].z)
		_flat.draw_line(from, to, _material.albedo_color, 1.5)


## Pairs of points. A 2D one lies flat, with its y as z.
static func _outline(near: Node, far: Node, is_one_way: bool) -> PackedVector3Array:
	var size := SIZES[int(near is Node3D)]
	var ends := PackedVector3Array()
	for end: Node in [near, far]:
		if end is Node3D and end.is_inside_tree():
			ends.append(end.global_position)
		elif end is Node2D and end.is_inside_tree():
			ends.append(Vector3(end.global_position.x, 0.0, end.global_position.y))
	var lines := PackedVector3Array()
	for end in ends:
		for corner in 8:
			var turn := ceilf(corner / 2.0) * PI / 2.0
			lines.append(end + (Vector3.RIGHT * size).rotated(Vector3.UP, turn))
	if ends.size() < 2:
		return lines
	lines.append_array(ends)
	for tip: int in [1] if is_one_way else [0, 1]:
		var back := ends[tip].direction_to(ends[1 - tip]) * size
		for side: float in [-0.5, 0.5]:
			lines.append_array(
				[ends[tip] + back, ends[tip] + back + back.rotated(Vector3.UP, side)]
			)
	return lines
