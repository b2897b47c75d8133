extends PanelContainer
## The player's open quests, each with whom to see next and where they are.

const BEARINGS: Array[String] = ["ahead", "to the right", "behind", "to the left"]

@export var world: NpcWorld
@export var player: PlayerBody


func _process(_delta: float) -> void:
	var entries := PackedStringArray()
	for quest in player.brain.get_quests():
		if quest.state == "active":
			entries.append("%s (%s)\n› %s" % [quest.title, _time_left(quest), _next_step(quest)])
	visible = not entries.is_empty()
	%Entries.text = "\n\n".join(entries)


func _next_step(quest: NpcQuest) -> String:
	if quest.is_ready():
		return "Talk to " + _directions(quest.receiver)
	if quest.kind == "kill":
		var is_armed: bool = player.brain.get_fact("weapon") > 0
		if is_armed:
			return "Attack " + _directions(quest.roles.enemy)
		return "Buy a blade from " + _directions("blacksmith")
	return "Buy it from " + _directions("shopkeeper")


func _directions(id: String) -> String:
	var way := world.get_position(id) - world.get_position(player.brain.get_id())
	var angle := Vector2.UP.angle_to(way.rotated(player.camera_rig.rotation.y))
	var bearing := BEARINGS[posmod(roundi(angle / TAU * 4.0), 4)]
	return "%s\n   %d m %s" % [world.get_display_name(id), roundi(way.length()), bearing]


func _time_left(quest: NpcQuest) -> String:
	var seconds := ceili(quest.get_seconds_left())
	return "%d:%02d" % [floori(seconds / 60.0), seconds % 60]
