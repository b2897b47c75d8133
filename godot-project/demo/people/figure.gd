@tool
class_name Figure
extends Node3D
## A jointed person, who walks when the node is moved, and otherwise acts out a gesture.

enum Mood { CALM, HAPPY, SAD, ANGRY }

const HIP_HEIGHT := 0.55
const STRIDE := 2.2
const SUPPLENESS := 16.0

@export var looks := Looks.new():
	set(value):
		looks = value if value != null else Looks.new()
		_dress()
## The mark of a trade.
@export_enum("none", "apron", "pinny", "star", "cape", "quiver", "pack") var token := "none":
	set(value):
		token = value
		_dress()

var is_down := false:
	set(value):
		if is_down != value:
			is_down = value
			_draw_face()
var mood := Mood.CALM:
	set(value):
		if mood != value:
			mood = value
			_draw_face()
## A key of [constant Gestures.ALL].
var gesture := "stand"

var _pose := Node3D.new()
var _back := Sculpt.mount(_pose, null, Vector3.UP * HIP_HEIGHT)
var _left_leg := Sculpt.mount(_pose, null, Vector3(-0.15, HIP_HEIGHT, 0.0))
var _right_leg := Sculpt.mount(_pose, null, Vector3(0.15, HIP_HEIGHT, 0.0))
var _left_arm := Sculpt.mount(_back)
var _right_arm := Sculpt.mount(_back)
var _hand := Sculpt.mount(_right_arm, null, Vector3.DOWN * 0.49)
var _head := Sculpt.mount(_back, null, Vector3.UP * 0.68)
var _face := Sculpt.mount(_head)
var _held := ""
var _beat := randf() * TAU
var _walked := 0.0

@onready var _last_position := global_position


func _init() -> void:
	add_child(_pose)


func _ready() -> void:
	_dress()
	set_physics_process(not Engine.is_editor_hint())


func _physics_process(delta: float) -> void:
	var moved := global_position.distance_to(_last_position)
	_last_position = global_position
	_walked = _walked + moved if moved > 0.001 else 0.0
	var move: Dictionary = Gestures.ALL[
		"lie" if is_down else gesture if _walked == 0.0 else "stand"
	]
	_beat += TAU * move.beats * delta
	var pace := sin(TAU * _walked / STRIDE)
	var blend := minf(SUPPLENESS * delta, 1.0)
	var droop := 0.25 if mood == Mood.SAD else 0.0
	_bend(_pose, _angle(move, "all"), blend / 2.0)
	_bend(_left_leg, _angle(move, "legs") + pace * 0.9, blend)
	_bend(_right_leg, _angle(move, "legs") - pace * 0.9, blend)
	_bend(_left_arm, _angle(move, "left") - pace * 0.8, blend)
	_bend(_right_arm, _angle(move, "right") + pace * 0.8, blend)
	_bend(_back, -_angle(move, "back") - droop / 2.0, blend)
	_bend(_head, 0.12 - _angle(move, "head") - droop, blend)
	_pose.position.y = lerpf(_pose.position.y, 0.1 * absf(pace) - move.get("sinks", 0.0), blend)
	if _held != move.get("holds", ""):
		_held = move.get("holds", "")
		_hand.mesh = GearModels.held(_held)


func is_upright() -> bool:
	return _pose.rotation.x < 1.0


func face_toward(point: Vector3) -> void:
	var away := global_position - point
	global_rotation.y = atan2(away.x, away.z)


func _angle(move: Dictionary, joint: String) -> float:
	return move[joint][0] + move[joint][1] * sin(_beat) if joint in move else 0.0


func _bend(joint: Node3D, angle: float, blend: float) -> void:
	joint.rotation.x = lerpf(joint.rotation.x, angle, blend)


func _dress() -> void:
	if not is_inside_tree():
		return
	_pose.scale = Vector3.ONE * looks.height
	_back.mesh = PersonModels.torso(looks, token)
	_left_leg.mesh = PersonModels.leg()
	_right_leg.mesh = _left_leg.mesh
	for arm: MeshInstance3D in [_left_arm, _right_arm]:
		var side := -1.0 if arm == _left_arm else 1.0
		arm.mesh = PersonModels.arm(looks)
		arm.position = Vector3(side * (0.3 * looks.girth + 0.06), 0.54, 0.0)
		arm.rotation.z = side * 0.16
	_head.mesh = PersonModels.head(looks)
	_draw_face()


func _draw_face() -> void:
	_face.mesh = PersonModels.face(mood, looks, is_down)
