class_name VillagerBody
extends Node3D
## A villager's body. The brain decides, the mover walks, and this only shows what they do.

const GROUP := &"villagers"

@onready var brain: NpcBrain = $Brain
@onready var figure: Figure = $Figure


func _ready() -> void:
	add_to_group(GROUP)
	brain.action_started.connect(_face_partner)
	brain.died.connect(figure.lie_down.unbind(1))


func is_alive() -> bool:
	return brain.get_fact("alive")


## Stops and turns to [param listener], until the brain is released.
func attend_to(listener: Node3D) -> void:
	brain.hold()
	_face(listener.global_position)


func _face_partner(step: NpcStep) -> void:
	var world := brain.get_world_node()
	if step.action != "go" and step.target != "" and world.is_type(step.target, "character"):
		var spot := world.get_position(step.target)
		_face(Vector3(spot.x, 0.0, spot.y))


func _face(point: Vector3) -> void:
	var away := global_position - point
	global_rotation.y = atan2(away.x, away.z)
