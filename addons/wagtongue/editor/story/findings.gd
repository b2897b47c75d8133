@tool
extends ItemList
## The storyworld's mistakes and warnings. A click goes to the one that it is on.

signal visited(finding: Dictionary)

const _Look := preload("../look.gd")
const _Desk := preload("desk.gd")
const _SceneParts := preload("scene_parts.gd")

var _desk: _Desk


func _init(desk: _Desk) -> void:
	_desk = desk
	custom_minimum_size.y = _Look.scaled(64)
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	allow_reselect = true
	desk.checked.connect(_refill)
	item_selected.connect(_visit)


func _refill() -> void:
	clear()
	for finding in _desk.findings:
		var place: String = finding.file.get_file() + (":%d" % finding.line if finding.line else "")
		if finding.has("object"):
			place = "%s, in the scene" % _SceneParts.title(finding.holder)
		var badge := _Look.icon("StatusWarning" if finding.is_warning else "StatusError")
		set_item_tooltip(add_item("%s: %s" % [place, finding.message], badge), finding.message)
	if _desk.findings.is_empty():
		add_item("No mistakes or warnings.", _Look.icon("StatusSuccess"), false)
	var worlds := _SceneParts.worlds_in(EditorInterface.get_edited_scene_root())
	if not worlds.is_empty() and _desk.draft.get_scene_nodes().world == null:
		var words := "The open scene uses %s, so it is not checked here."
		add_item(words % _SceneParts.storyworld_of(worlds[0]), _Look.icon("NodeInfo"), false)


func _visit(index: int) -> void:
	visited.emit(_desk.findings[index])
