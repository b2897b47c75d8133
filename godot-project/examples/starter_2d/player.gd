extends Node2D
## Arrow keys walk. Space talks to a farmer, and takes any quest offered, or else works the field.

const SPEED := 220.0
const TALKING_DISTANCE := 60.0

@export var speech: Label

@onready var _brain: NpcBrain = $Brain


func _process(delta: float) -> void:
	position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED * delta
	$Caption.text = "You: %d crops, %d gold" % [_brain.get_fact("crops"), _brain.get_fact("gold")]


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("ui_accept"):
		return
	for farmer: Node2D in get_tree().get_nodes_in_group("farmers"):
		if global_position.distance_to(farmer.global_position) < TALKING_DISTANCE:
			_talk_to(farmer.get_node("Brain"))
			return
	var step := _brain.get_step() if _brain.get_step() != null else _brain.perform("work")
	speech.text = "You set to work." if step.is_running() else "Not here: %s." % step.reason


func _talk_to(farmer: NpcBrain) -> void:
	var reply := farmer.interact(_brain)
	speech.text = "%s: %s" % [farmer.get_display_name(), reply.text]
	if reply.kind == "quest_offer":
		reply.quest.accept()
