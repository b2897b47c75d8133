@tool
extends "page.gd"
## What a character believes, beside the truth. Its mistakes come first.

## Its rows.
var table := _Table.new(["Believes", "The truth", "How", "Sure"], [3, 3, 2, -7])


func _init() -> void:
	table.picked.connect(event_picked.emit)
	table.placeholder = "It has learnt nothing yet, so it goes by the storyworld's assumptions."
	add_child(table)


## Shows its part of a report.
func show_report(contents: Dictionary, _report: Dictionary) -> void:
	var rows: Array[Dictionary] = []
	for belief: Dictionary in contents.beliefs:
		var sureness := "%d%%" % roundi(100 * belief.confidence)
		var row := {"cells": [belief.held, belief.truth, belief.source, sureness], "wraps": true}
		row.tints = {1: _Palette.faint(self)} if belief.is_true else {0: _Palette.bad(self)}
		if belief.cause > 0:
			row.key = belief.cause
		rows.append(row)
	table.show_rows(rows)
