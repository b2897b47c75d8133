@tool
class_name Building
extends Node3D
## A house of any size. The node marks where people stand, and the walls rise behind it.

const DOORSTEP := 2.4
const EAVES := 0.35
const ROOF_SLOPE := 0.42
const GHOST_ALPHA := 0.25

@export var size := Vector3(5.0, 2.8, 3.6):
	set(value):
		size = value
		_build()
@export var wall_colour := Color("efe3c8"):
	set(value):
		wall_colour = value
		_build()
@export var roof_colour := Color("a8553c"):
	set(value):
		roof_colour = value
		_build()
@export var sign_text := "":
	set(value):
		sign_text = value
		_build()


func _ready() -> void:
	_build()


func set_see_through(is_see_through: bool) -> void:
	for part: MeshInstance3D in [%Walls, %Roof]:
		var paint: StandardMaterial3D = part.material_override
		paint.albedo_color.a = GHOST_ALPHA if is_see_through else 1.0
		paint.transparency = (
			paint.TRANSPARENCY_ALPHA if is_see_through else paint.TRANSPARENCY_DISABLED
		)
	%Front.visible = not is_see_through
	%Chimney.visible = not is_see_through


func _build() -> void:
	if not is_node_ready():
		return
	var middle := -DOORSTEP - size.z / 2.0
	var rise := size.z * ROOF_SLOPE
	_shape(%Walls, Vector3(0.0, size.y / 2.0, middle), size, wall_colour)
	var roof_size := Vector3(size.z + 2.0 * EAVES, rise, size.x + 2.0 * EAVES)
	_shape(%Roof, Vector3(0.0, size.y + rise / 2.0, middle), roof_size, roof_colour)
	%Chimney.position = Vector3(size.x * 0.3, size.y + rise * 0.8, middle - 0.4)
	%Front.position.z = -DOORSTEP
	%LeftWindow.position.x = -size.x * 0.31
	%RightWindow.position.x = size.x * 0.31
	%Sign.position.y = size.y + 0.3
	%Lettering.text = sign_text
	var box := BoxShape3D.new()
	box.size = size
	%Footprint.shape = box
	%Footprint.position = %Walls.position


func _shape(part: MeshInstance3D, centre: Vector3, extent: Vector3, colour: Color) -> void:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = colour
	part.material_override = paint
	part.position = centre
	part.scale = extent
