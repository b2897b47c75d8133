@tool
extends "page.gd"
## Friendship, or any other relation, among a character and those around it.

const _RelationGraph := preload("relation_graph.gd")

## Everyone's feelings at a glance.
var graph := _RelationGraph.new()
## Its rows.
var table := _Table.new(["With", "Feels", "In return"], [1, -7, -10])

var _relation := ""
var _choices := _PickList.new()


func _init() -> void:
	graph.picked.connect(character_picked.emit)
	table.picked.connect(character_picked.emit)
	_choices.picked.connect(
		func(relation: String) -> void:
			_relation = relation
			changed.emit()
	)
	add_column([graph], 1.5)
	add_column([_choices, table])


## What it adds to the panel's question.
func question() -> Dictionary:
	return {"relation": _relation}


## Shows its part of a report.
func show_report(web: Dictionary, report: Dictionary) -> void:
	graph.show_web(web, report.character)
	_choices.visible = not web.is_empty()
	if web.is_empty():
		table.placeholder = "The storyworld has no relations."
		table.show_rows([])
		return
	_choices.show_choices(web.choices, web.relation)
	table.placeholder = "It is %s with everyone, as usual." % String.num(web.usual)
	var own: int = web.ids.find(report.character)
	var feelings := {}
	for tie: Dictionary in web.ties:
		if own in [tie.from, tie.to]:
			var other: int = tie.to if tie.from == own else tie.from
			feelings.get_or_add(other, [web.usual, web.usual])[int(tie.from != own)] = tie.value
	var others := feelings.keys()
	others.sort_custom(func(a: int, b: int) -> bool: return feelings[a][0] > feelings[b][0])
	var rows: Array[Dictionary] = []
	for other: int in others:
		var row := {"cells": [web.names[other]], "key": web.ids[other], "tints": {}}
		for value: float in feelings[other]:
			row.tints[row.cells.size()] = graph.colour_of(value)
			row.cells.append("%.1f" % value)
		rows.append(row)
	table.show_rows(rows)
