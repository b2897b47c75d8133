extends RefCounted
## Moves a 2D or 3D body by the arrow keys, W, A, S and D, or a gamepad.

const FALLING_SPEED := 8.0
const DEEPEST_DROP := 50.0


## Where the player is steering, with up the screen as -y.
static func heading() -> Vector2:
	var letters := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	var arrows := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	return (letters + arrows).limit_length(1.0)


## Where a body is on the ground. The world hears of it only at its next tick.
static func position_of(body: Node) -> Vector2:
	if body is Node3D:
		return Vector2(body.global_position.x, body.global_position.z)
	return body.global_position


## [param velocity] is in scene units a second. A character body slides along walls.
static func move(body: Node, velocity: Vector2, delta: float) -> void:
	if body is Node2D:
		velocity = velocity.rotated(-body.get_canvas_transform().get_rotation())
	if body is CharacterBody2D:
		body.velocity = velocity
		body.move_and_slide()
	elif body is Node2D:
		body.global_position += velocity * delta
	elif body is CharacterBody3D:
		body.velocity = _on_the_ground(body, velocity)
		# In a scene with no floor yet, it stays level.
		if body.test_move(body.global_transform, Vector3.DOWN * DEEPEST_DROP):
			body.velocity.y = 0.0 if body.is_on_floor() else -FALLING_SPEED
		body.move_and_slide()
	elif body is Node3D:
		body.global_position += _on_the_ground(body, velocity) * delta


static func _on_the_ground(body: Node3D, velocity: Vector2) -> Vector3:
	var camera := body.get_viewport().get_camera_3d()
	var right := camera.global_basis.x if camera != null else Vector3.RIGHT
	var turned := velocity.rotated(Vector2(right.x, right.z).angle())
	return Vector3(turned.x, 0.0, turned.y)


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
