extends RayCast3D
## Lets the camera see through a building that would hide the player.

var _in_the_way: Building


func _physics_process(_delta: float) -> void:
	target_position = to_local(get_viewport().get_camera_3d().global_position)
	var obstacle := get_collider() as Node
	var building := obstacle.get_parent() as Building if obstacle != null else null
	if building == _in_the_way:
		return
	if _in_the_way != null:
		_in_the_way.set_see_through(false)
	if building != null:
		building.set_see_through(true)
	_in_the_way = building
