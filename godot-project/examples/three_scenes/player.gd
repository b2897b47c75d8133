extends CharacterBody2D
## The arrow keys walk. A door's area calls its NpcPassage when this body enters it.

const SPEED := 56.0

@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	move_and_slide()
	if velocity.is_zero_approx():
		_sprite.stop()
	elif absf(velocity.x) > absf(velocity.y):
		_sprite.flip_h = velocity.x < 0.0
		_sprite.play("go_right")
	else:
		_sprite.play("go_down" if velocity.y > 0.0 else "go_up")
