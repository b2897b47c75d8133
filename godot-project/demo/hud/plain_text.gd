class_name PlainText
extends RichTextLabel
## Coloured text that is never read as BBCode, since names come from authors and players.

const BRIGHT := Color("f5efe0")
const DIM := Color("cfc8b8")
const GOLD := Color("ffd87a")
const BLUE := Color("8fbde6")
const GREEN := Color("9fdc8c")
const RED := Color("f2a08a")
const SCROLL_SPEED := 400.0


## A gamepad has no wheel, so its triggers scroll.
func _process(delta: float) -> void:
	var scroll := Input.get_axis("scroll_up", "scroll_down")
	if scroll != 0.0 and is_visible_in_tree():
		get_v_scroll_bar().value += scroll * SCROLL_SPEED * delta / Engine.time_scale


static func sentence(words: String) -> String:
	return words.left(1).to_upper() + words.substr(1)


func add_words(words: String, colour: Color) -> void:
	push_color(colour)
	add_text(words)
	pop()


func add_line(words: String, colour: Color, indent: int = 0) -> void:
	add_words("\t".repeat(indent) + words, colour)
	newline()
