extends MeshInstance3D
## Rings the villager whom the player is talking to, or would talk to.

@export var player: PlayerBody

var _villager: VillagerBody


func _process(_delta: float) -> void:
	if _villager == null or not _villager.brain.is_held():
		_villager = player.nearest_villager()
	visible = _villager != null
	if visible:
		global_position = _villager.figure.global_position + Vector3.UP * 0.1
