extends Label
## Speeds the whole village up, and says by how much.

const SPEEDS: Array[float] = [1.0, 4.0, 16.0]


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("speed_up"):
		Engine.time_scale = SPEEDS[(SPEEDS.find(Engine.time_scale) + 1) % SPEEDS.size()]
		text = "×%d" % Engine.time_scale if Engine.time_scale > 1.0 else ""
