@tool
extends VBoxContainer
## What kept a storyworld from loading, or from reloading. It takes no room while there is nothing.

## One was clicked, to be opened in the editor.
signal picked(mistake: Dictionary)

const _Palette := preload("palette.gd")
const _Table := preload("table.gd")

## Its rows.
var table := _Table.new(["", ""], [1, 2])
## Whether the story goes on.
var heading := Label.new()

var _mistakes: Array = []


func _init() -> void:
	heading.clip_text = true
	table.picked.connect(func(index: int) -> void: picked.emit(_mistakes[index]))
	add_child(heading)
	add_child(table)
	hide()


## Beside a story that is running, it keeps to a few lines.
func show_mistakes(mistakes: Array, is_running: bool) -> void:
	_mistakes = mistakes
	visible = not mistakes.is_empty()
	size_flags_vertical = SIZE_FILL if is_running else SIZE_EXPAND_FILL
	table.custom_minimum_size.y = 3.5 * get_theme_font_size("font_size", "Label")
	heading.add_theme_color_override("font_color", _Palette.bad(self))
	heading.text = (
		"These rules have mistakes, so they are not in use."
		if is_running
		else "The storyworld did not load."
	)
	if Engine.is_editor_hint() or EngineDebugger.is_active():
		heading.text += " Click a mistake to open it."
	var rows: Array[Dictionary] = []
	for mistake: Dictionary in mistakes:
		var place: String = mistake.file + (":%d" % mistake.line if mistake.line else "")
		var row := {"cells": [place, mistake.message], "key": rows.size(), "wraps": true}
		rows.append(row.merged({"tints": {0: _Palette.accent(self)}}))
	table.show_rows(rows)
