extends Node3D
## Turns and zooms the camera that follows the player.

const KEY_TURN_RATE := 2.2
const DRAG_TURN_RATE := 0.006
const STEEPEST := -1.3
const FLATTEST := -0.35
const NEAREST := 6.0
const FARTHEST := 40.0
const ZOOM_STEP := 1.1

@onready var _arm: Node3D = $Arm
@onready var _camera: Camera3D = $Arm/Camera


func _process(delta: float) -> void:
	var real_delta := delta / Engine.time_scale
	rotation.y += Input.get_axis("turn_right", "turn_left") * KEY_TURN_RATE * real_delta


func _unhandled_input(event: InputEvent) -> void:
	var drag := event as InputEventMouseMotion
	if drag != null and drag.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var turn := drag.relative * DRAG_TURN_RATE
		rotation.y -= turn.x
		_arm.rotation.x = clampf(_arm.rotation.x - turn.y, STEEPEST, FLATTEST)
	elif event.is_action_pressed("zoom_in"):
		_camera.position.z = maxf(_camera.position.z / ZOOM_STEP, NEAREST)
	elif event.is_action_pressed("zoom_out"):
		_camera.position.z = minf(_camera.position.z * ZOOM_STEP, FARTHEST)
