@tool
extends EditorPlugin
## Adds Wagtongue's fields to the inspector, and keeps warnings up with edits.

signal storyworld_requested(storyworld: String)
## Rules have changed, so what `check` gave before is out of date.
signal outdated

const _InspectorFields := preload("inspector_fields.gd")
const _Desk := preload("../story/desk.gd")

## The pause in typing after which rules are checked.
const CHECK_SECONDS := 0.25

var _desk: _Desk
var _fields: _InspectorFields
var _findings := {}
var _pause := Timer.new()


func _init(desk: _Desk) -> void:
	_desk = desk
	desk.checked.connect(_on_desk_checked)
	_pause.one_shot = true
	_pause.timeout.connect(_recheck)
	add_child(_pause)


func _enter_tree() -> void:
	_fields = _InspectorFields.new(self)
	add_inspector_plugin(_fields)
	add_undo_redo_inspector_hook_callback(_leave_untouched)
	add_undo_redo_inspector_hook_callback(_label_rule)
	for change: Signal in [get_undo_redo().history_changed, get_undo_redo().version_changed]:
		change.connect(_on_edited)
	# The editor may have reopened a scene already.
	var inspected := EditorInterface.get_inspector().get_edited_object()
	if inspected != null:
		inspected.notify_property_list_changed()


func _exit_tree() -> void:
	remove_inspector_plugin(_fields)
	remove_undo_redo_inspector_hook_callback(_leave_untouched)
	remove_undo_redo_inspector_hook_callback(_label_rule)
	for change: Signal in [get_undo_redo().history_changed, get_undo_redo().version_changed]:
		change.disconnect(_on_edited)


## What is wrong with one property of a rule, or with none, with the rule as a whole.
func check(rule: Resource, property: String) -> Array:
	if _is_on_desk(rule):
		return _desk.findings.filter(
			func(it: Dictionary) -> bool:
				return it.get("object") == rule and it.attribute == property
		)
	if not rule in _findings:
		_findings[rule] = NpcWorkbench.check_rule(rule, EditorInterface.get_edited_scene_root())
	return _findings[rule].filter(func(it: Dictionary) -> bool: return it.property == property)


## The names that a rule's fields offer.
func get_names(rule: Resource) -> Dictionary:
	if _is_on_desk(rule):
		return _desk.get_names()
	return NpcWorkbench.get_names(EditorInterface.get_edited_scene_root())


func forget(rule: Resource) -> void:
	_findings.erase(rule)


## Has the scene's nodes take up a storyworld that has been saved.
func refresh_scene() -> void:
	for node in _nodes_of(["NpcWorld", "NpcEntity", "NpcBrain"]):
		node.update_configuration_warnings()
		node.notify_property_list_changed()


## The Story screen's rule goes by the files as they are there, saved or not.
func _is_on_desk(rule: Resource) -> bool:
	return _desk.is_shown and is_same(rule, _desk.object)


func _on_desk_checked() -> void:
	if is_instance_valid(_desk.object):
		outdated.emit()


func _on_edited() -> void:
	_pause.start(CHECK_SECONDS)


func _recheck() -> void:
	_findings.clear()
	outdated.emit()
	# These warn of their neighbours, which any edit may have added or moved.
	for node in _nodes_of(["NpcMover2D", "NpcMover3D", "NpcAnimator"]):
		node.update_configuration_warnings()
	var inspected := EditorInterface.get_inspector().get_edited_object()
	if inspected is NpcEntity:
		inspected.update_configuration_warnings()
	elif (
		inspected is NpcWorld
		or (inspected is Resource and NpcWorkbench.get_element_name(inspected))
	):
		for node in _nodes_of(["NpcWorld", "NpcEntity", "NpcBrain"]):
			node.update_configuration_warnings()


func _nodes_of(classes: Array[String]) -> Array[Node]:
	var scene := EditorInterface.get_edited_scene_root()
	var found: Array[Node] = []
	for type: String in classes if scene != null else []:
		found.append_array(scene.find_children("*", type))
		if scene.is_class(type):
			found.append(scene)
	return found


## Undoing would otherwise put back the inherited value as one of the brain's own.
func _leave_untouched(
	history: EditorUndoRedoManager, edited: Object, property: String, _value: Variant
) -> void:
	if edited is NpcBrain and NpcWorkbench.get_inherited(edited, property) != null:
		var is_touched := edited.property_can_revert(property)
		if not is_touched:
			history.add_undo_property(edited, property, null)


## A list shows each resource by its `resource_name`, so that follows a rule's name.
func _label_rule(
	history: EditorUndoRedoManager, edited: Object, property: String, value: Variant
) -> void:
	var is_rule := edited is Resource and NpcWorkbench.get_element_name(edited) != ""
	if is_rule and property == "name" and edited.resource_name in ["", edited.name]:
		history.add_do_property(edited, "resource_name", value)
		history.add_undo_property(edited, "resource_name", edited.resource_name)
