@tool
class_name Lamp
extends OmniLight3D
## A warm light, which the daylight turns on at dusk.

const GROUP := &"lamps"


func _init(at: Vector3 = Vector3.ZERO) -> void:
	position = at
	visible = false
	light_color = Color("ffb45e")
	light_specular = 0.0
	omni_range = 8.0
	add_to_group(GROUP)
