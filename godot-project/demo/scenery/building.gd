@tool
class_name Building
extends Node3D
## A house of any size. The node marks where people stand, and the walls rise behind it.

const DOORSTEP := 2.4
const SEE_THROUGH := preload("../art/see_through.tres")

@export var size := Vector3(5.0, 2.8, 3.6):
	set(value):
		size = value
		_build()
@export var walls := HouseModel.Walls.TIMBERED:
	set(value):
		walls = value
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

var _model: MeshInstance3D


func _ready() -> void:
	_model = Sculpt.mount(self)
	add_child(Lamp.new(Vector3(0.0, 2.2, 1.4 - DOORSTEP)))
	_build()


func set_see_through(is_see_through: bool) -> void:
	_model.material_override = SEE_THROUGH if is_see_through else null
	%Lettering.visible = not is_see_through


func _build() -> void:
	if _model == null:
		return
	var house := HouseModel.new(size, walls, wall_colour, roof_colour)
	var board := Vector3(0.0, size.y + 0.1, size.z / 2.0 + 0.62)
	if sign_text != "":
		var plank := Vector3(0.7 + sign_text.length() * 0.24, 0.62, 0.1)
		house.box(board, plank, Palette.TIMBER)
		house.box(board + Vector3.FORWARD * 0.03, plank + Vector3(0.12, 0.12, 0), Palette.WOOD)
	_model.mesh = house.finish()
	_model.position.z = -DOORSTEP - size.z / 2.0
	%Lettering.text = sign_text
	%Lettering.position = _model.position + board + Vector3.BACK * 0.07
	%Smoke.position = _model.position + house.get_chimney_top()
	var box := BoxShape3D.new()
	box.size = size + Vector3.UP * size.z / 3.0
	%Footprint.shape = box
	%Footprint.position = _model.position + Vector3.UP * box.size.y / 2.0
