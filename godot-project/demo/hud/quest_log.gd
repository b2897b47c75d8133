extends NpcQuestLog
## The addon's quest log, on a key.


func _unhandled_input(event: InputEvent) -> void:
	super(event)
	if Controls.is_shortcut(event, &"quests", self):
		toggle()
