extends Node3D
## Turns and zooms the camera that follows its parent.

const KEY_TURN_RATE := 2.2
const DRAG_TURN_RATE := 0.006
const STEEPEST := -1.3
const FLATTEST := -0.35
const NEAREST := 6.0
const FARTHEST := 45.0
const ZOOM_STEP := 1.1
const STICK_ZOOM_RATE := 1.2
const DIP_RATE := 6.0

## While a list is open, the camera looks down by this many radians, to keep people above it.
@export var dip_for_panels := 0.0

@onready var _arm: Node3D = $Arm
@onready var _camera: Camera3D = $Arm/Camera


func _process(delta: float) -> void:
	var real_delta := delta / Engine.time_scale
	rotation.y += Input.get_axis("turn_right", "turn_left") * KEY_TURN_RATE * real_delta
	_zoom(1.0 + Input.get_axis("zoom_in", "zoom_out") * STICK_ZOOM_RATE * real_delta)
	var is_choosing := get_viewport().gui_get_focus_owner() != null
	var dip := -dip_for_panels if is_choosing else 0.0
	_camera.rotation.x = lerpf(_camera.rotation.x, dip, minf(DIP_RATE * real_delta, 1.0))


func _unhandled_input(event: InputEvent) -> void:
	var drag := event as InputEventMouseMotion
	if drag != null and drag.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var turn := drag.relative * DRAG_TURN_RATE
		rotation.y -= turn.x
		_arm.rotation.x = clampf(_arm.rotation.x - turn.y, STEEPEST, FLATTEST)
	elif event is InputEventMouseButton and event.is_action_pressed("zoom_in"):
		_zoom(1.0 / ZOOM_STEP)
	elif event is InputEventMouseButton and event.is_action_pressed("zoom_out"):
		_zoom(ZOOM_STEP)


func _zoom(factor: float) -> void:
	_camera.position.z = clampf(_camera.position.z * factor, NEAREST, FARTHEST)
