extends NpcDebugOverlay
## The addon's debugger, opened on the nearest villager by a key or a gamepad's button.

@export var player: PlayerBody


func _unhandled_input(event: InputEvent) -> void:
	if is_open and (event.is_action_pressed("debugger") or event.is_action_pressed("ui_cancel")):
		get_viewport().set_input_as_handled()
		is_open = false
	elif Controls.is_shortcut(event, &"debugger", self):
		var villager := player.nearest_villager(INF)
		watch(villager.brain if villager != null else player.brain)
