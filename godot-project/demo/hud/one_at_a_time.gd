extends VBoxContainer
## Closes the other panels when one opens, so that only one at a time holds a villager.
## A load closes them all.

@export var world: NpcWorld
@export var panels: Array[Control] = []


func _ready() -> void:
	world.loaded.connect(_close_others.bind(null).unbind(1))
	for panel in panels:
		panel.visibility_changed.connect(_close_others.bind(panel))


func _close_others(opened: Control) -> void:
	for panel in panels:
		if opened == null or (opened.visible and panel != opened):
			panel.call("close")
