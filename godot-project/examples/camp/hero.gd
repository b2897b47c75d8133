extends "fighter.gd"
## Arrow keys walk, and Space strikes the nearest bandit that the sword's hit box touches.

const SPEED := 110.0

## What a blow takes from a bandit's health.
@export var damage := 7

@onready var _sword: Area2D = $Sword


func _physics_process(delta: float) -> void:
	if brain.get_fact("alive"):
		position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("ui_accept") or not brain.get_fact("alive"):
		return
	var touched := _sword.get_overlapping_areas()
	touched.sort_custom(func(a: Area2D, b: Area2D) -> bool: return _gap_to(a) < _gap_to(b))
	for hurt_box in touched:
		var foe: NpcBrain = hurt_box.get_node("../Brain")
		if foe.get_fact("alive"):
			var news := brain.get_world_node().get_message_manager()
			news.report("strike", brain, {"foe": foe}, true, null, damage)
			show_stroke(hurt_box.global_position)
			return


func _gap_to(other: Node2D) -> float:
	return global_position.distance_to(other.global_position)
