extends PanelContainer
## One speech bubble, with a tail that points at its speaker.

const _Parts := preload("../ui/parts.gd")
const TAIL_WIDTH := 7.0

var speaker: String
var seconds_left := 0.0
## Which of the spots round its speaker it last had, so that it does not jump about.
var spot := 0
## Where the tail points, on the screen.
var mouth := Vector2.ZERO:
	set(value):
		mouth = value
		queue_redraw()

var _words := Label.new()


func _init(by: String, words: String) -> void:
	speaker = by
	_Parts.style(self, &"NpcBubble")
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_words.theme_type_variation = &"NpcBubbleWords"
	_words.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_words.text = words
	add_child(_words)
	hide()


func _draw() -> void:
	var paper := get_theme_stylebox(&"panel") as StyleBoxFlat
	if paper == null:
		return
	var tip := mouth - position
	var inset := (Vector2.ONE * 2.0 * TAIL_WIDTH).min(size / 2.0)
	var root := tip.clamp(inset, size - inset)
	var side := root.direction_to(tip).orthogonal() * TAIL_WIDTH
	var colour := paper.bg_color
	draw_primitive([root - side, root + side, tip], [colour, colour, colour], [])


## Wraps the words if they are too wide. The theme is known only once it is in the tree.
func wrap_at(width: float) -> void:
	if _words.get_minimum_size().x > width:
		_words.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		_words.custom_minimum_size.x = width
		_words.size.x = width
