extends Camera2D
## Drag to pan, and turn the wheel to zoom.

const NOTCH: float = 1.2
const NEAREST: float = 1.0
## From this near, a villager is easy to make out.
const CLEAR: float = 0.2

var _farthest: float = 0.05


## Shows some bounds, or their middle if they are large. Zooming out stops at all of them.
func frame(bounds: Rect2) -> void:
	var fit: Vector2 = get_viewport_rect().size / bounds.grow(200).size
	_farthest = minf(minf(fit.x, fit.y), NEAREST)
	position = bounds.get_center()
	zoom = Vector2.ONE * (_farthest if _farthest >= CLEAR else minf(2.0 * fit.x, NEAREST))


func _unhandled_input(event: InputEvent) -> void:
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion and motion.button_mask != 0:
		position -= motion.relative / zoom
	var button: InputEventMouseButton = event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_by(NOTCH)
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_by(1.0 / NOTCH)


func _zoom_by(factor: float) -> void:
	zoom = Vector2.ONE * clampf(zoom.x * factor, _farthest, NEAREST)
