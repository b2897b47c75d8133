@tool
extends VBoxContainer
## The buttons above a brain's properties: import, export and "Plan now".

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")
const _Dialogs := preload("../dialogs.gd")
const _HourBox := preload("../hour_box.gd")
const _PlanReport := preload("../plan_report.gd")

var _brain: NpcBrain
var _goal := ""
var _hour := _HourBox.new()
var _report := _PlanReport.new()


func _init(brain: NpcBrain) -> void:
	_brain = brain
	var buttons := HFlowContainer.new()
	buttons.add_child(_Menu.new("Plan now", "Play", _offer_goals))
	buttons.add_child(_Menu.new("XML", "File", _offer_files))
	buttons.add_child(_hour)
	_hour.item_selected.connect(plan_again.unbind(1))
	_report.fit_content = true
	add_child(buttons)
	add_child(_report)
	_hour.hide()
	_report.hide()


func plan_again() -> void:
	if _goal:
		_plan(_goal)


## Sets several properties as one step to undo.
static func assign(title: String, node: Node, values: Dictionary) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, node)
	for property: String in values:
		var is_untouched := "/" in property and not node.property_can_revert(property)
		history.add_do_property(node, property, values[property])
		history.add_undo_property(node, property, null if is_untouched else node.get(property))
	history.add_do_method(node, "notify_property_list_changed")
	history.add_undo_method(node, "notify_property_list_changed")
	history.commit_action()


static func _import(path: String, brain: NpcBrain) -> void:
	var read := NpcWorkbench.read_character(brain, path)
	if read.problems.is_empty():
		assign("Import " + path.get_file(), brain, read.values)
	else:
		_Dialogs.complain("\n".join(read.problems))


static func _export(path: String, brain: NpcBrain) -> void:
	var problems := NpcWorkbench.export_character(brain, path)
	if problems.is_empty():
		EditorInterface.get_resource_filesystem().update_file(path)
	else:
		_Dialogs.complain("\n".join(problems))


func _offer_files(menu: _Menu) -> void:
	var title := _brain.character_id if _brain.character_id else "character"
	var path := _brain.character_file if _brain.character_file else "res://%s.xml" % title
	var import := _Dialogs.pick_file.bind("Import a character", _import.bind(_brain))
	var export := _Dialogs.pick_file.bind("Export the character", _export.bind(_brain), path)
	menu.offer("Import...", import, "Copies a character file's values into this brain.", "Load")
	menu.offer("Export...", export, "Writes this brain's values to a character file.", "Save")


func _offer_goals(menu: _Menu) -> void:
	for goal: String in NpcWorkbench.get_names(_brain).goals:
		menu.offer(goal, _plan.bind(goal), "", "NpcGoal")


func _plan(goal: String) -> void:
	_goal = goal
	_report.tell(NpcWorkbench.plan_now(_brain, goal, _hour.get_hour()))
	_hour.show()
	_report.show()
