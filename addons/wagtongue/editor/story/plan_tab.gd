@tool
extends VBoxContainer
## Has a character plan for a goal, with the unsaved rules and without running the game.

const _Look := preload("../look.gd")
const _HourBox := preload("../hour_box.gd")
const _PlanReport := preload("../plan_report.gd")
const _Desk := preload("desk.gd")

var _desk: _Desk
var _who := OptionButton.new()
var _goal := OptionButton.new()
var _hour := _HourBox.new()
var _what_if := LineEdit.new()
var _report := _PlanReport.new()


func _init(desk: _Desk) -> void:
	name = "Plan now"
	_desk = desk
	for list: OptionButton in [_who, _goal]:
		list.fit_to_longest_item = false
		list.clip_text = true
		list.custom_minimum_size.x = _Look.scaled(140)
		list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for list: OptionButton in [_who, _goal, _hour]:
		list.item_selected.connect(_plan.unbind(1))
	_what_if.placeholder_text = "Other starting values, such as gold = 0; greed = 9"
	_what_if.text_submitted.connect(_plan.unbind(1))
	_report.size_flags_vertical = SIZE_EXPAND_FILL
	var run := _Look.button("Plan now", "Play", _plan)
	var choices := HFlowContainer.new()
	for control: Control in [_Look.wide(_who), _Look.wide(_goal), _hour, run]:
		choices.add_child(control)
	add_child(choices)
	add_child(_Look.row([_Look.label("What if"), _Look.wide(_what_if)]))
	add_child(_report)
	desk.selected.connect(_refill)
	visibility_changed.connect(_refill)


func _refill() -> void:
	if not is_visible_in_tree():
		return
	var names := _desk.get_names()
	var people := {}
	for listed in _desk.scene_parts:
		if listed.object is NpcBrain and not listed.object.is_player:
			var title: String = listed.title
			while title in people:
				title += "'"
			people[title] = [str(listed.object.get_path()), {}]
	for id: String in names.characters:
		people.get_or_add(id, [id, {}])
	for stereotype: String in names.stereotypes:
		people["A new " + stereotype] = ["", {"stereotype": stereotype}]
	people["A newcomer"] = ["", {}]
	_fill(_who, people.keys(), _selected("character"), "NpcBrain")
	for index in _who.item_count:
		_who.set_item_metadata(index, people[_who.get_item_text(index)])
	_fill(_goal, names.goals, _selected("goal"), "NpcGoal")
	_plan()


func _selected(kind: String) -> String:
	var selection := _desk.get_selection()
	return selection.name if selection.kind == kind else ""


## It keeps its choice, unless the browser has made another.
func _fill(list: OptionButton, titles: Array, wanted: String, icon: String) -> void:
	var choice := titles.find(list.text)
	if wanted:
		choice = titles.map(func(title: String) -> String: return title.to_lower()).find(wanted)
	list.clear()
	for title: String in titles:
		list.add_icon_item(_Look.icon(icon), title)
	if choice >= 0:
		list.select(choice)


func _plan() -> void:
	if _goal.selected < 0:
		var is_sound := _desk.findings.all(func(it: Dictionary) -> bool: return it.is_warning)
		_report.tell(
			{"problems": ["Add a goal first." if is_sound else "Mend the mistakes first."]}
		)
		return
	var person: Array = _who.get_selected_metadata()
	var values: Dictionary = person[1].duplicate()
	for setting in _what_if.text.split(";"):
		if not setting.strip_edges().is_empty():
			values[setting.get_slice("=", 0)] = setting.get_slice("=", 1) if "=" in setting else ""
	_report.tell(_desk.draft.plan_now(person[0], values, _goal.text, _hour.get_hour()))
