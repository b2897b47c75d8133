class_name PlainText
extends RichTextLabel
## Coloured text that is never read as BBCode, since names come from authors and players.

const BRIGHT := Color("f5efe0")
const DIM := Color("cfc8b8")
const GOLD := Color("ffd87a")
const BLUE := Color("8fbde6")
const GREEN := Color("9fdc8c")
const RED := Color("f2a08a")


func add_words(words: String, colour: Color) -> void:
	push_color(colour)
	add_text(words)
	pop()


func add_line(words: String, colour: Color, indent: int = 0) -> void:
	add_words("\t".repeat(indent) + words, colour)
	newline()
