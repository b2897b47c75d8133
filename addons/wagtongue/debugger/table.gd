@tool
extends Tree
## Rows that are replaced several times a second, without losing the reader's place.
##
## A row has [code]cells[/code], and perhaps a [code]key[/code] that makes it pickable, a
## [code]depth[/code], [code]wraps[/code], and [code]tints[/code] by column.

## A row that has a key was clicked.
signal picked(key: Variant)

const Palette := preload("palette.gd")

## What is shown in place of no rows.
var placeholder := ""

var _rows: Array[Dictionary] = []
var _chosen: Variant = null
var _is_filled := false
var _widths: Array


## Columns share out the width in the given ratios. One below zero is that many letters wide.
func _init(titles: Array = [""], widths: Array = [1]) -> void:
	columns = titles.size()
	column_titles_visible = not titles[0].is_empty()
	hide_root = true
	hide_folding = true
	select_mode = SELECT_ROW
	allow_reselect = true
	scroll_horizontal_enabled = false
	size_flags_horizontal = SIZE_EXPAND_FILL
	size_flags_vertical = SIZE_EXPAND_FILL
	add_theme_constant_override("draw_guides", 0)
	_widths = widths
	for column in columns:
		set_column_title(column, titles[column])
		set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		set_column_clip_content(column, true)
		set_column_expand(column, widths[column] > 0)
		set_column_expand_ratio(column, maxi(widths[column], 1))
	item_selected.connect(_on_item_selected)


## Replaces the rows, and selects the one whose key is [param chosen].
func show_rows(rows: Array[Dictionary], chosen: Variant = null) -> void:
	if _is_filled and not rows.is_empty() and rows == _rows and is_same(chosen, _chosen):
		return
	_rows = rows
	_chosen = chosen
	_is_filled = true
	var letter := get_theme_font_size("font_size") * 0.6
	for column in columns:
		set_column_custom_minimum_width(column, int(maxf(-_widths[column], 0.0) * letter))
	set_block_signals(true)
	clear()
	var parents: Array[TreeItem] = [create_item()]
	for row in rows:
		parents.resize(mini(row.get("depth", 0) + 1, parents.size()))
		parents.append(_add(row, parents[-1]))
	if rows.is_empty():
		_add({"cells": [placeholder], "tints": {0: Palette.faint(self)}}, parents[0])
	set_block_signals(false)


func _add(row: Dictionary, parent: TreeItem) -> TreeItem:
	var item := create_item(parent)
	var tints: Dictionary = row.get("tints", {})
	for column: int in row.cells.size():
		item.set_text(column, row.cells[column])
		item.set_tooltip_text(column, row.cells[column])
		if row.get("wraps", false):
			item.set_autowrap_mode(column, TextServer.AUTOWRAP_WORD_SMART)
		if tints.has(column):
			item.set_custom_color(column, tints[column])
	for column in columns:
		item.set_selectable(column, row.has("key"))
	# A lone cell is a heading or a remark, and may run on into the others.
	item.set_expand_right(0, row.cells.size() == 1)
	item.set_metadata(0, row.get("key"))
	if row.has("key") and is_same(row.key, _chosen):
		item.select(0)
	return item


func _on_item_selected() -> void:
	# The next report has the last word on what is selected.
	_is_filled = false
	picked.emit(get_selected().get_metadata(0))
