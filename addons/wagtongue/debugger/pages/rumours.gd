@tool
extends "page.gd"
## The rumours in a character's settlement, and who passed one to whom.

## The rumours to pick from.
var rumours := _Table.new(["Rumour", "Day", "Held"], [1, -9, -6])
## Who told the picked one to whom.
var path := _Table.new(["Path", "Account", "Day", "Verdict"], [1, 1, -9, -9])

var _about := 0


func _init() -> void:
	rumours.placeholder = "Nobody here has any news."
	rumours.picked.connect(
		func(about: int) -> void:
			_about = about
			changed.emit()
	)
	path.picked.connect(event_picked.emit)
	add_column([rumours])
	add_column([path], 1.5)


## What it adds to the panel's question.
func question() -> Dictionary:
	return {"rumour": _about}


## Forgets what belonged to another story.
func start_over() -> void:
	_about = 0


## Shows its part of a report.
func show_report(contents: Dictionary, _report: Dictionary) -> void:
	var listed: Array[Dictionary] = []
	for rumour: Dictionary in contents.rumours:
		var cells := [rumour.text, rumour.when, str(rumour.holders)]
		listed.append(
			{"cells": cells, "key": rumour.about, "wraps": true, "tints": {1: _Palette.faint(self)}}
		)
	rumours.show_rows(listed, contents.about)
	var hops: Array[Dictionary] = []
	for hop: Dictionary in contents.path:
		# Below the first level, the tree itself shows who told it.
		var who: String = hop.name if hop.depth > 0 else "%s (%s)" % [hop.name, hop.source]
		var cells := [who, hop.text, hop.when, "believes" if hop.is_believed else "doubts"]
		var tints := {2: _Palette.faint(self)}
		if not hop.is_true:
			tints[1] = _Palette.bad(self)
			cells[1] = "False: " + hop.text
		hops.append(
			{"cells": cells, "key": hop.cause, "depth": hop.depth, "tints": tints, "wraps": true}
		)
	path.show_rows(hops)
