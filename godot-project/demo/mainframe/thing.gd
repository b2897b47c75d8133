extends PanelContainer
## What the player can do with an object.


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"ui_cancel"):
		close()


func open(title: String, choices: Array[Array]) -> void:
	show()
	$Rows/Title.text = title
	$Rows/Choices.offer(choices + [["Leave it", close]])


func close() -> void:
	hide()
