@tool
extends VBoxContainer
## Has a character plan for a goal, with the unsaved rules and without running the game.

const Look := preload("../look.gd")
const Part := preload("../part.gd")
const HourBox := preload("../hour_box.gd")
const PlanReport := preload("../plan_report.gd")
const Desk := preload("desk.gd")
const Declarations := preload("declarations.gd")

var _desk: Desk
var _who := OptionButton.new()
var _goal := OptionButton.new()
var _hour := HourBox.new()
var _what_if := LineEdit.new()
var _report := PlanReport.new()


func _init(desk: Desk) -> void:
	name = "Plan now"
	_desk = desk
	for list: OptionButton in [_who, _goal]:
		list.fit_to_longest_item = false
		list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for list: OptionButton in [_who, _goal, _hour]:
		list.item_selected.connect(_plan.unbind(1))
	_what_if.placeholder_text = "Other starting values, such as gold = 0; greed = 9"
	_what_if.text_submitted.connect(_plan.unbind(1))
	_report.size_flags_vertical = SIZE_EXPAND_FILL
	var run := Look.button("Plan now", "Play", _plan)
	add_child(Look.row([Look.wide(_who), Look.wide(_goal), _hour, run]))
	add_child(Look.row([Look.label("What if"), Look.wide(_what_if)]))
	add_child(_report)
	desk.selected.connect(_refill)
	visibility_changed.connect(_refill)


func _refill() -> void:
	if not is_visible_in_tree():
		return
	var names := _desk.get_names()
	var people := {}
	for id: String in names.characters:
		people[id] = [id, {}]
	for stereotype: String in names.stereotypes:
		people["A new " + stereotype] = ["", {"stereotype": stereotype}]
	people["A newcomer"] = ["", {}]
	_fill(_who, people.keys(), _selected("character", "id"), "NpcBrain")
	for index in _who.item_count:
		_who.set_item_metadata(index, people[_who.get_item_text(index)])
	_fill(_goal, names.goals, _selected("goal", "name"), "NpcGoal")
	_plan()


func _selected(kind: String, attribute: String) -> String:
	var element := _desk.draft.get_element(_desk.file, _desk.address, 0)
	if Part.plain(element.get("name", "")) != kind:
		return ""
	return Declarations.attribute(element, attribute).to_lower()


## It keeps its choice, unless the browser has made another.
func _fill(list: OptionButton, titles: Array, wanted: String, icon: String) -> void:
	var choice := titles.find(wanted if wanted else list.text)
	list.clear()
	for title: String in titles:
		list.add_icon_item(Look.icon(icon), title)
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
