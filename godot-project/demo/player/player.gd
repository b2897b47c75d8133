class_name PlayerBody
extends CharacterBody3D
## Walks where the keys say, and knows who and what is at hand.

const SPEED := 6.5
const TURN_RATE := 14.0
const TALKING_DISTANCE := 2.5

## False in jail and in death.
var is_at_liberty := true

@onready var brain: NpcBrain = $Brain
@onready var figure: Figure = $Figure
@onready var camera_rig: Node3D = $CameraRig


func _physics_process(delta: float) -> void:
	var keys := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	if keys == Vector2.ZERO or not is_at_liberty:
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
		if distance_to(villager) < limit and villager.is_alive():
			nearest = villager
			limit = distance_to(villager)
	return nearest


## The id of the plot that the player stands on, or an empty string.
func plot_underfoot() -> String:
	var place: String = brain.get_fact("place")
	return place if place != "" and brain.get_world_node().is_type(place, "plot") else ""
