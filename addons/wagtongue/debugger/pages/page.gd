@tool
extends HSplitContainer
## One tab of the debugger. Its name, in lower case, is the page that the game is asked for.

## Its question is no longer the same.
signal changed
## Asks the game to do something.
signal ordered(order: Dictionary)
## A character was clicked, to be watched.
signal character_picked(id: String)
## An event was clicked, to be explained.
signal event_picked(event: int)
## A `goal` or an `action` was clicked, to be opened in the editor.
signal rule_picked(kind: String, rule: String)
## Asks for another page, by its title.
signal turned(title: String)

const _Palette := preload("../palette.gd")
const _PickList := preload("../pick_list.gd")
const _Table := preload("../table.gd")


## What it adds to the panel's question.
func question() -> Dictionary:
	return {}


## Shows its own contents, which are part of the whole report.
func show_report(_contents: Dictionary, _report: Dictionary) -> void:
	pass


## Forgets whatever has no meaning in another story.
func start_over() -> void:
	pass


## Adds a column of controls, which takes a share of the width.
func add_column(controls: Array[Control], share: float = 1.0) -> VBoxContainer:
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	column.size_flags_stretch_ratio = share
	for control in controls:
		column.add_child(control)
	add_child(column)
	return column


## A rule's name, as it is said.
static func spoken(rule: String) -> String:
	return rule.replace("_", " ")


## Rows under a heading, or nothing if there are none.
func section(title: String, rows: Array[Dictionary]) -> Array[Dictionary]:
	for row in rows:
		row.depth = row.get("depth", 0) + 1
	if not rows.is_empty():
		rows.push_front({"cells": [title], "tints": {0: _Palette.accent(self)}})
	return rows
