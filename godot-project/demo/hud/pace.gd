class_name Pace
extends Label
## Speeds the whole story up, and says by how much.

signal changed(speed: float)

const SPEEDS: Array[float] = [1.0, 4.0, 16.0]


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _unhandled_input(event: InputEvent) -> void:
	if Controls.is_shortcut(event, &"speed_up", self):
		shift()


func shift() -> void:
	Engine.time_scale = SPEEDS[(SPEEDS.find(Engine.time_scale) + 1) % SPEEDS.size()]
	text = "×%d" % Engine.time_scale if Engine.time_scale > 1.0 else ""
	changed.emit(Engine.time_scale)
