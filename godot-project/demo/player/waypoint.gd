extends MeshInstance3D
## Bobs over wherever the player's latest quest leads next, and gives the tracker its directions.

const BEARINGS: Array[String] = ["ahead", "to the right", "behind", "to the left"]
const HEIGHT := 4.3
const ARRIVED_METRES := 3.0

@export var player: PlayerBody
@export var tracker: NpcQuestTracker


func _ready() -> void:
	var arrow := Sculpt.new()
	var outline: Array[Vector2] = [Vector2.ZERO, Vector2(0.42, 0.7), Vector2(0.0, 1.0)]
	arrow.lathe(Vector3.ZERO, outline, Color(Palette.GOLD, 0.0), 4)
	mesh = arrow.finish()
	tracker.directions = _directions


func _process(_delta: float) -> void:
	var destination := ""
	for quest in player.brain.get_quests():
		if quest.state == "active":
			destination = NpcQuestTracker.next_objective(quest).get("destination", "")
	visible = destination != "" and _way_to(destination).length() > ARRIVED_METRES
	if visible:
		var way := _way_to(destination)
		rotation.y = Time.get_ticks_msec() / 400.0
		global_position = (
			player.global_position + Vector3(way.x, HEIGHT + 0.2 * sin(rotation.y), way.y)
		)


func _directions(id: String) -> String:
	var way := _way_to(id)
	var angle := Vector2.UP.angle_to(way.rotated(player.camera_rig.rotation.y))
	var bearing := BEARINGS[posmod(roundi(angle / TAU * 4.0), 4)]
	return "%d m %s" % [roundi(way.length()), bearing] if way.length() > ARRIVED_METRES else "Here"


func _way_to(id: String) -> Vector2:
	var here := Vector2(player.global_position.x, player.global_position.z)
	return player.brain.get_world_node().get_position(id) - here
