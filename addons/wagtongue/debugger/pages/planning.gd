@tool
extends "page.gd"
## What planning costs, for the whole world and for one character, and who has reserved what.

const MOST_SAMPLES := 120

## Its rows.
var table := _Table.new(["", ""], [5, 2])

var _chart := Control.new()
var _caption := Label.new()
## The nodes searched in a tick, on average, between one report and the next.
var _samples: Array[float] = []
var _last := {}


func _init() -> void:
	_chart.size_flags_vertical = SIZE_EXPAND_FILL
	_chart.draw.connect(_draw_chart)
	_caption.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	table.picked.connect(character_picked.emit)
	add_column([table])
	add_column([_caption, _chart])


## Forgets what belonged to another story.
func start_over() -> void:
	_samples.clear()
	_last = {}


## Shows its part of a report.
func show_report(cost: Dictionary, report: Dictionary) -> void:
	if not _last.is_empty() and report.tick > _last.tick:
		_samples.append(float(cost.nodes - _last.nodes) / (report.tick - _last.tick))
		_samples = _samples.slice(-MOST_SAMPLES)
	_last = {"tick": report.tick, "nodes": cost.nodes}
	var peak: float = 0.0 if _samples.is_empty() else _samples.max()
	_caption.text = "Nodes searched in a tick, from 0 to %.1f" % peak
	_chart.queue_redraw()
	var world := {
		"Decisions": cost.decisions,
		"Plans adopted": cost.plans,
		"Searches": cost.searches,
		"Nodes in a search, on average": "%.1f" % (float(cost.nodes) / maxi(cost.searches, 1)),
		"Longest wait to think, in ticks": cost.longest_wait,
		"Budget: nodes in a search": cost.nodes_per_search,
		"Budget: nodes in a tick, for each thousand characters": cost.nodes_per_tick,
	}
	var own := {
		"Searches": cost.own_searches,
		"Nodes": cost.own_nodes,
		"Milliseconds": "%.2f" % (cost.own_microseconds / 1000.0),
	}
	var reserved: Array[Dictionary] = []
	for entry: Dictionary in cost.reservations:
		var thing: String = entry.thing + (" (in use)" if entry.in_use else "")
		reserved.append({"cells": [thing, entry.holder], "key": entry.holder_id})
	var rows := section("Reserved", reserved)
	rows += _section("If %s decided afresh now" % report.name, own)
	table.show_rows(rows + _section("The whole world, so far", world))


func _section(title: String, figures: Dictionary) -> Array[Dictionary]:
	var rows: Array[Dictionary] = [{"cells": [title], "tints": {0: _Palette.accent(self)}}]
	for figure: String in figures:
		rows.append({"cells": [figure, str(figures[figure])], "depth": 1})
	return rows


func _draw_chart() -> void:
	var area := _chart.size
	_chart.draw_rect(Rect2(Vector2.ZERO, area), Color(_Palette.plain(self), 0.05))
	var peak: float = (_samples + ([0.001] as Array[float])).max()
	var width := area.x / MOST_SAMPLES
	for index in _samples.size():
		var height := area.y * _samples[index] / peak
		var left := area.x - width * (_samples.size() - index)
		_chart.draw_rect(Rect2(left, area.y - height, 0.8 * width, height), _Palette.accent(self))
