extends CharacterBody3D
## The arrow keys walk, and Space makes a noise.

const SPEED := 2.8

@onready var _brain: NpcBrain = $Brain


func _physics_process(delta: float) -> void:
	var heading := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	if _brain.get_fact("caught"):
		heading = Vector2.ZERO
	velocity = Vector3(heading.x, velocity.y, heading.y) + get_gravity() * delta
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		_brain.perform("smash")
