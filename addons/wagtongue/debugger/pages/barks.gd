@tool
extends "page.gd"
## The barks that a character has said, the latest first, and what keeps it from the others.

## Its rows.
var table := _Table.new(["Bark", "On", "Conditions", "Said", "Now"], [2, 2, -11, 3, 4])


func _init() -> void:
	table.placeholder = "The storyworld has no barks."
	add_child(table)


## Shows its part of a report.
func show_report(contents: Dictionary, _report: Dictionary) -> void:
	var rows: Array[Dictionary] = []
	for bark: Dictionary in contents.barks:
		var said: String = "%s (%d in all)" % [bark.latest, bark.times] if bark.times > 0 else ""
		var now: String = "ready" if bark.obstacle == "" else bark.obstacle
		var cells := [bark.name, bark.prompt, str(bark.specificity), said, now]
		var tints := {} if bark.obstacle == "" else {4: _Palette.faint(self)}
		rows.append({"cells": cells, "tints": tints, "wraps": true})
	if contents.count > rows.size():
		rows.append({"cells": ["and %d more" % (contents.count - rows.size()), "", "", "", ""]})
	table.show_rows(rows)
