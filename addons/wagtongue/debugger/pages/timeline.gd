@tool
extends "page.gd"
## What has happened, newest first. A click on an event shows its causes.

const ANY_KIND := "any kind"
const WRONGS: Array[String] = ["failed", "refused", "stuck", "balked", "lied", "died"]

## The event that is being explained.
var why := 0
## Those that pass the filters.
var events := _Table.new(["Day", "Kind", "Event"], [-9, -9, 1])
## The causes of the picked one.
var causes := _Table.new(["Why?", "Day"], [1, -9])
## Text that an event must hold.
var words := LineEdit.new()
## Whether others' events are listed too.
var everyone := CheckBox.new()
## Whether quiet events are listed too.
var routine := CheckBox.new()

var _kind := ANY_KIND
var _kinds := _PickList.new()
var _keep := Button.new()


func _init() -> void:
	words.placeholder_text = "Filter by words"
	words.clear_button_enabled = true
	words.size_flags_horizontal = SIZE_EXPAND_FILL
	words.text_changed.connect(changed.emit.unbind(1))
	_kinds.fit_to_longest_item = false
	everyone.text = "Everyone"
	routine.text = "Routine"
	routine.tooltip_text = "Show walks, decisions and other quiet events too."
	for box: CheckBox in [everyone, routine]:
		box.pressed.connect(changed.emit)
	_kinds.picked.connect(_pick_kind)
	_keep.text = "Keep every event from now on"
	_keep.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_keep.tooltip_text = "Otherwise an old event lasts only while a belief or plan rests on it."
	_keep.pressed.connect(func() -> void: ordered.emit({"order": "keep_every_event"}))
	var filters := HFlowContainer.new()
	for control: Control in [words, _kinds, everyone, routine]:
		filters.add_child(control)
	events.placeholder = "No event fits."
	events.picked.connect(event_picked.emit)
	causes.picked.connect(event_picked.emit)
	add_column([filters, events], 1.4)
	add_column([causes, _keep])


## What it adds to the panel's question.
func question() -> Dictionary:
	return {
		"kind": "" if _kind == ANY_KIND else _kind,
		"words": words.text,
		"everyone": everyone.button_pressed,
		"routine": routine.button_pressed,
		"why": why,
	}


## Forgets what belonged to another story.
func start_over() -> void:
	why = 0


## Shows its part of a report.
func show_report(contents: Dictionary, report: Dictionary) -> void:
	_kinds.show_choices(PackedStringArray([ANY_KIND]) + contents.kinds, _kind)
	_keep.visible = not report.keep_every_event
	var faint := _Palette.faint(self)
	var rows: Array[Dictionary] = []
	for event: Dictionary in contents.events:
		var tints := {0: faint, 1: _Palette.bad(self) if event.kind in WRONGS else faint}
		rows.append(
			{"cells": [event.when, event.kind, event.text], "key": event.id, "tints": tints}
		)
	events.show_rows(rows, why)
	var chain: Array[Dictionary] = []
	for link: Dictionary in contents.get("why", []):
		var row := {"cells": [link.text, link.when], "key": link.id, "depth": link.depth}
		chain.append(row.merged({"tints": {1: faint}, "wraps": true}))
	causes.placeholder = contents.get("lost", "Click an event to see its causes.")
	causes.show_rows(chain)


func _pick_kind(kind: String) -> void:
	_kind = kind
	changed.emit()
