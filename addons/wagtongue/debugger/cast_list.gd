@tool
extends VBoxContainer
## The characters, with what each is doing.

## A character was clicked.
signal picked(id: String)
## The text to search for has changed.
signal searched

const _Palette := preload("palette.gd")
const _Table := preload("table.gd")

## Part of a name or an id.
var search := LineEdit.new()
## Its rows.
var table := _Table.new(["", ""], [1, 1])

var _count := Label.new()


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	search.placeholder_text = "Find a character"
	search.clear_button_enabled = true
	search.text_changed.connect(searched.emit.unbind(1))
	table.placeholder = "Nobody."
	table.picked.connect(picked.emit)
	_count.clip_text = true
	_count.hide()
	for control: Control in [search, table, _count]:
		add_child(control)


## Shows its part of a report.
func show_report(report: Dictionary) -> void:
	var rows: Array[Dictionary] = []
	var tints := {1: _Palette.faint(self)}
	for member: Dictionary in report.cast.listed:
		rows.append({"cells": [member.name, member.doing], "key": member.id, "tints": tints})
	table.show_rows(rows, report.character)
	_count.text = "Showing %d of %d" % [rows.size(), report.cast.total]
	_count.visible = rows.size() < report.cast.total
