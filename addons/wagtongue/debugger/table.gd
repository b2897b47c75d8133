@tool
extends Tree
## Rows that are replaced several times a second, without losing the reader's place.
##
## A row has [code]cells[/code], and perhaps a [code]key[/code] that makes it pickable, a
## [code]depth[/code], [code]wraps[/code], a [code]hint[/code], and [code]tints[/code] by column.

## A row that has a key was clicked.
signal picked(key: Variant)

const _Palette := preload("palette.gd")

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
	var shown := rows
	if rows.is_empty():
		shown = [{"cells": [placeholder], "tints": {0: _Palette.faint(self)}}]
	set_block_signals(true)
	deselect_all()
	_fill_children(get_root() if get_root() != null else create_item(), shown, 0, 0)
	set_block_signals(false)


## Items are used again, since a new one is a line high until it has been drawn. A list of new ones
## would be too short, and so would be scrolled back. Gives the index of the first row left over.
func _fill_children(parent: TreeItem, rows: Array[Dictionary], index: int, depth: int) -> int:
	var spare := parent.get_children()
	spare.reverse()
	while index < rows.size() and rows[index].get("depth", 0) >= depth:
		var item: TreeItem = create_item(parent) if spare.is_empty() else spare.pop_back()
		_fill(item, rows[index])
		index = _fill_children(item, rows, index + 1, depth + 1)
	for item in spare:
		item.free()
	return index


func _fill(item: TreeItem, row: Dictionary) -> void:
	var tints: Dictionary = row.get("tints", {})
	var wraps: bool = row.get("wraps", false)
	for column in columns:
		var text: String = row.cells[column] if column < row.cells.size() else ""
		item.set_text(column, text)
		item.set_tooltip_text(column, (text + "\n" + row.get("hint", "")).strip_edges())
		item.set_autowrap_mode(
			column, TextServer.AUTOWRAP_WORD_SMART if wraps else TextServer.AUTOWRAP_OFF
		)
		item.set_selectable(column, row.has("key"))
		if tints.has(column):
			item.set_custom_color(column, tints[column])
		else:
			item.clear_custom_color(column)
	# A lone cell is a heading or a remark, and may run on into the others.
	item.set_expand_right(0, row.cells.size() == 1)
	item.set_metadata(0, row.get("key"))
	if row.has("key") and is_same(row.key, _chosen):
		item.select(0)


func _on_item_selected() -> void:
	# The next report has the last word on what is selected.
	_is_filled = false
	picked.emit(get_selected().get_metadata(0))
