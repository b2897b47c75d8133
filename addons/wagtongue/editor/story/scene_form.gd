@tool
extends VBoxContainer
## The selected rule or node of the open scene, with the fields that the inspector gives it.

const _Look := preload("../look.gd")
const _Desk := preload("desk.gd")
const _SceneParts := preload("scene_parts.gd")

var _desk: _Desk
var _heading := VBoxContainer.new()
var _complaint := _Look.paragraph("", _Look.colour("error"))
var _inspector := EditorInspector.new()


func _init(desk: _Desk) -> void:
	_desk = desk
	size_flags_vertical = SIZE_EXPAND_FILL
	_inspector.size_flags_vertical = SIZE_EXPAND_FILL
	for control: Control in [_heading, _complaint, _inspector]:
		add_child(control)
	desk.selected.connect(_rebuild)
	desk.checked.connect(_show_findings)
	hide()


func _rebuild() -> void:
	visible = is_instance_valid(_desk.object)
	_inspector.edit(_desk.object if visible else null)
	_Look.empty(_heading)
	if not visible:
		return
	var part := _SceneParts.part_of(_desk.object)
	var picture := TextureRect.new()
	picture.texture = _Look.icon(part.icon)
	picture.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	var title := _Look.label(part.title())
	title.theme_type_variation = "HeaderMedium"
	var origin := _Look.label("In the open scene")
	origin.modulate.a = 0.6
	origin.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var select := _Look.button("Select node", "ToolSelect", _select_node)
	select.tooltip_text = "Selects the node that holds it, in the Scene dock."
	_heading.add_child(_Look.row([picture, title, _Look.wide(origin), select]))
	_show_findings()


## A rule's own are under its fields already.
func _show_findings() -> void:
	var messages: PackedStringArray = []
	for finding in _desk.findings:
		if finding.get("object") is Node and is_same(finding.object, _desk.object):
			messages.append(finding.message)
	_complaint.text = "\n".join(messages)
	_complaint.visible = not messages.is_empty()


func _select_node() -> void:
	var node: Node = _desk.object if _desk.object is Node else _desk.draft.get_scene_nodes().world
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
