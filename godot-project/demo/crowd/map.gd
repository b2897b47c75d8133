extends Node2D
## Draws every plot and building once, where the world says that they are.

const PLOT: Color = Color("55672f")
const BUILDING: Color = Color("6b5744")
const SIZE: Vector2 = Vector2(68, 68)

var _plots: Array[Rect2] = []
var _buildings: Array[Rect2] = []


## Returns the bounds of all the places.
func survey(world: NpcWorld) -> Rect2:
	var bounds: Rect2 = Rect2()
	for id: String in world.get_ids("place"):
		var ground: Rect2 = Rect2(world.get_position(id) - SIZE / 2, SIZE)
		if world.is_type(id, "plot"):
			_plots.append(ground)
		else:
			_buildings.append(ground.grow(12))
		bounds = bounds.merge(ground)
	queue_redraw()
	return bounds


func _draw() -> void:
	for plot: Rect2 in _plots:
		draw_rect(plot, PLOT)
	for building: Rect2 in _buildings:
		draw_rect(building, BUILDING)
