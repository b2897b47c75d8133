@tool
extends "page.gd"
## A character's goal and plan, the beliefs that they rest on, and its traits and mood.

const _TraitSliders := preload("trait_sliders.gd")

## The plan and its grounds.
var thoughts := _Table.new(["", ""], [1, 2])
## The traits.
var sliders := _TraitSliders.new()

var _summary := Label.new()
var _state := Label.new()


func _init() -> void:
	_summary.clip_text = true
	_state.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	thoughts.placeholder = "It has no plan."
	thoughts.picked.connect(_on_picked)
	sliders.ordered.connect(ordered.emit)
	var side := VBoxContainer.new()
	side.size_flags_horizontal = SIZE_EXPAND_FILL
	side.add_child(sliders)
	side.add_child(_state)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(side)
	add_column([_summary, thoughts], 2.6)
	add_column([scroll])


## Shows its part of a report.
func show_report(mind: Dictionary, report: Dictionary) -> void:
	_summary.text = mind.get("summary", "There is nobody to watch.")
	sliders.show_traits(mind.get("traits", []), report.character)
	thoughts.show_rows([] as Array[Dictionary] if mind.is_empty() else _rows(mind))
	var lines := PackedStringArray()
	for field: String in ["zone", "mood", "orientation", "possessions"]:
		if not mind.get(field, "").is_empty():
			lines.append("%s: %s" % [field.capitalize(), mind[field]])
	if not mind.is_empty():
		lines.append("Known by: %s" % report.identity)
	_state.text = "\n".join(lines)


func _rows(mind: Dictionary) -> Array[Dictionary]:
	var plan: Array[Dictionary] = []
	for method: String in mind.methods:
		plan.append({"cells": ["by trying to " + method], "tints": {0: _Palette.faint(self)}})
	if not mind.doing.is_empty():
		plan.append({"cells": ["Now: " + mind.doing], "tints": {0: _Palette.good(self)}})
	# A walk is no part of the plan, but any other step under way is its first.
	for step: String in mind.plan.slice(int(mind.plan.find(mind.doing) == 0)):
		plan.append({"cells": ["Then: " + step]})
	if mind.is_partial:
		plan.append({"cells": ["Then: plan the rest"], "tints": {0: _Palette.faint(self)}})
	var grounds: Array[Dictionary] = []
	for belief: Dictionary in mind.beliefs:
		var source := ("%s by %s" % [belief.source, belief.teller]).trim_suffix(" by ")
		grounds.append({"cells": [source.replace("_", " "), belief.text], "wraps": true})
		if belief.cause > 0:
			grounds[-1].key = belief.cause
	var stuck: Array[Dictionary] = []
	for goal: String in mind.stuck:
		var tints := {0: _Palette.bad(self), 1: _Palette.faint(self)}
		stuck.append(
			{"cells": [spoken(goal), "Click to see why not."], "key": goal, "tints": tints}
		)
	var rows := section("Plan" if mind.goal.is_empty() else "Plan for " + spoken(mind.goal), plan)
	rows += section("Further orders", _plain(mind.orders))
	rows += section("Has reserved", _plain(mind.reserved))
	return rows + section("Wanted, but has no plan", stuck) + section("Rests on", grounds)


func _plain(lines: PackedStringArray) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	for line in lines:
		rows.append({"cells": [line]})
	return rows


func _on_picked(key: Variant) -> void:
	if key is int:
		event_picked.emit(key)
	else:
		turned.emit("Why not?")
