extends Node2D
## Acts out a farmer's steps. The brain and the mover would work without this script.

const SWINGS := 3

@onready var _brain: NpcBrain = $Brain


func _ready() -> void:
	_brain.action_started.connect(_on_action_started)


func _on_action_started(step: NpcStep) -> void:
	var farmer := "%s, %d gold" % [_brain.get_display_name(), _brain.get_fact("gold")]
	$Caption.text = farmer + "\n" + step.label
	if step.action == "work":
		_hoe(step)


## A claimed step waits for [method NpcStep.finish], so the crop comes when the animation ends.
func _hoe(step: NpcStep) -> void:
	step.claim()
	var swing := create_tween().set_loops(SWINGS)
	swing.tween_property($Shape, "rotation", 0.6, 0.6)
	swing.tween_property($Shape, "rotation", 0.0, 0.4)
	swing.finished.connect(step.finish.bind(true))
