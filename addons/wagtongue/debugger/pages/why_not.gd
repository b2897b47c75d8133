@tool
extends "page.gd"
## Each goal and action that a character passes over, with the condition that fails and the values
## that it read. A click opens the rule.

const HINT := "Click to open the %s in the editor."
## The story's own words for these leave out what a list needs.
const REWORDED := {"outranked": "another goal comes first"}

## Its rows.
var table := _Table.new(
	["Goal or action", "What stops it", "As it believes things stand"], [3, 6, 4]
)


func _init() -> void:
	table.placeholder = "It has passed nothing over."
	table.picked.connect(
		func(key: String) -> void: rule_picked.emit(key.get_slice(" ", 0), key.get_slice(" ", 1))
	)
	add_child(table)


## Shows its part of a report.
func show_report(contents: Dictionary, _report: Dictionary) -> void:
	var stuck: Array[Dictionary] = []
	var waiting: Array[Dictionary] = []
	var unwanted: Array[Dictionary] = []
	for goal: Dictionary in contents.get("goals", []):
		if goal.is_stuck:
			stuck.append_array(_stuck_rows(goal))
		else:
			(unwanted if goal.reason == "unwanted" else waiting).append(_passed_over("goal", goal))
	var actions: Array[Dictionary] = []
	for action: Dictionary in contents.get("actions", []):
		actions.append(_passed_over("action", action))
	var rows := section("Goals that it wants, and has no plan for", stuck)
	rows += section("Goals that are waiting", waiting)
	rows += section("Goals that it does not want now", unwanted)
	table.show_rows(rows + section("Actions that it passes over", actions))


## The goal, and below it each action on the way to the root cause.
func _stuck_rows(goal: Dictionary) -> Array[Dictionary]:
	var rows: Array[Dictionary] = [_passed_over("goal", goal)]
	rows[0].tints[0] = _Palette.bad(self)
	for link: Dictionary in goal.chain:
		if link.action:
			rows.append(_row("action", link.action, link.text).merged({"depth": 1}))
		elif rows.size() > 1:
			rows[-1].cells[1] += (" " if link.text.begins_with("(") else ", and ") + link.text
	if rows.size() > 1 and goal.chain[0].action:
		rows[0].cells[1] = "no plan gets past these actions"
		return rows
	return rows.slice(0, 1)


func _passed_over(kind: String, rejection: Dictionary) -> Dictionary:
	var row := _row(kind, rejection.name, REWORDED.get(rejection.reason, rejection.text))
	row.cells.append(", ".join(rejection.readings))
	return row


func _row(kind: String, rule: String, why: String) -> Dictionary:
	return {
		"cells": [spoken(rule), why],
		"key": "%s %s" % [kind, rule],
		"hint": HINT % kind if Engine.is_editor_hint() or EngineDebugger.is_active() else "",
		"wraps": true,
		"tints": {2: _Palette.faint(self)},
	}
