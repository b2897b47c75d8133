@tool
class_name Figure
extends Node3D
## How a person looks: a coat, a hat, a bounce in the step, and a fall at the end.

## In the order of the children of [code]Hats[/code].
enum Hat { NONE, STRAW, CAP, POINTED, BONNET, TOP_HAT, HELMET, TOQUE, STETSON, FEATHER, NIGHTCAP }

const STRIDE := 1.3
const BOUNCE := 0.12

@export var coat := Color.WHITE:
	set(value):
		coat = value
		_dress()
@export var hat := Hat.NONE:
	set(value):
		hat = value
		_dress()

var _walked := 0.0

@onready var _pose: Node3D = $Pose
@onready var _last_position := global_position


func _ready() -> void:
	_dress()
	set_physics_process(not Engine.is_editor_hint())


func _physics_process(_delta: float) -> void:
	var moved := global_position.distance_to(_last_position)
	_last_position = global_position
	_walked = _walked + moved if moved > 0.001 else 0.0
	_pose.position.y = BOUNCE * absf(sin(PI * _walked / STRIDE))


func lie_down() -> void:
	set_physics_process(false)
	var fall := create_tween().set_parallel()
	fall.tween_property(_pose, "rotation:x", PI / 2.0, 0.4)
	fall.tween_property(_pose, "position:y", 0.35, 0.4)


func is_upright() -> bool:
	return _pose.basis.y.dot(Vector3.UP) > 0.5


func _dress() -> void:
	if not is_node_ready():
		return
	var cloth := StandardMaterial3D.new()
	cloth.albedo_color = coat
	for part: MeshInstance3D in %Coat.get_children():
		part.material_override = cloth
	for shape: Node3D in %Hats.get_children():
		shape.visible = shape.get_index() == hat
