class_name PlayerBody
extends CharacterBody3D
## Walks where the keys say, and knows who and what is at hand.

const SPEED := 6.5
const TURN_RATE := 14.0
const TALKING_DISTANCE := 2.5

## False in jail and in death.
var is_at_liberty := true
## True while the journal or the quest log has stopped the story.
var is_reading := false

@onready var brain: NpcBrain = $Brain
@onready var figure: Figure = $Figure
@onready var camera_rig: Node3D = $CameraRig


func _ready() -> void:
	brain.action_started.connect(_face_partner)


func _physics_process(delta: float) -> void:
	figure.gesture = Gestures.for_step(brain.get_step())
	figure.is_down = not brain.get_fact("alive")
	var keys := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	if keys == Vector2.ZERO or not is_at_liberty or is_reading or _is_choosing():
		return
	var heading := Vector3(keys.x, 0.0, keys.y).rotated(Vector3.UP, camera_rig.rotation.y)
	# The player keeps a pace that can be steered while the village is sped up.
	velocity = heading * SPEED / Engine.time_scale
	move_and_slide()
	var turn := minf(TURN_RATE * delta / Engine.time_scale, 1.0)
	figure.rotation.y = lerp_angle(figure.rotation.y, atan2(-heading.x, -heading.z), turn)


func distance_to(other: Node3D) -> float:
	return global_position.distance_to(other.global_position)


## The nearest living villager within [param limit] metres, or null.
func nearest_villager(limit: float = TALKING_DISTANCE) -> VillagerBody:
	var nearest: VillagerBody = null
	for villager: VillagerBody in get_tree().get_nodes_in_group(VillagerBody.GROUP):
		if distance_to(villager.figure) < limit and villager.is_alive():
			nearest = villager
			limit = distance_to(villager.figure)
	return nearest


## The id of the plot that the player stands on, or an empty string.
func plot_underfoot() -> String:
	var place: String = brain.get_fact("place")
	return place if place != "" and brain.get_world_node().is_type(place, "plot") else ""


## The arrows and the stick also move through an open list, and then they do not walk.
func _is_choosing() -> bool:
	var arrows := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down", 0.05)
	return arrows != Vector2.ZERO and get_viewport().gui_get_focus_owner() != null


func _face_partner(step: NpcStep) -> void:
	var world := brain.get_world_node()
	if step.target != "" and not world.is_type(step.target, "place"):
		var spot := world.get_position(step.target)
		figure.face_toward(Vector3(spot.x, 0.0, spot.y))
