@tool
extends VBoxContainer
## The Story screen: a storyworld's browser, form, graph, trial plans and findings.

const _Look := preload("../look.gd")
const _Desk := preload("desk.gd")
const _Browser := preload("browser.gd")
const _Findings := preload("findings.gd")
const _Form := preload("form.gd")
const _Graph := preload("graph.gd")
const _PlanTab := preload("plan_tab.gd")
const _Toolbar := preload("toolbar.gd")

var desk: _Desk
var form: _Form

var _tabs := TabContainer.new()


func _init(open: _Desk) -> void:
	name = "WagtongueStory"
	desk = open
	form = _Form.new(desk)
	size_flags_vertical = SIZE_EXPAND_FILL
	_tabs.size_flags_vertical = SIZE_EXPAND_FILL
	for tab: Control in [form, _Graph.new(desk), _PlanTab.new(desk)]:
		_tabs.add_child(tab)
	var browser := _Browser.new(desk)
	browser.started.connect(_name_the_newcomer)
	var findings := _Findings.new(desk)
	findings.visited.connect(visit)
	var right := VSplitContainer.new()
	right.add_child(_tabs)
	right.add_child(findings)
	var body := HSplitContainer.new()
	body.size_flags_vertical = SIZE_EXPAND_FILL
	body.add_child(browser)
	body.add_child(_Look.wide(right))
	add_child(_Toolbar.new(desk))
	add_child(body)


func _ready() -> void:
	desk.open(desk.storyworld if desk.storyworld else _likeliest_storyworld())
	visibility_changed.connect(_on_visibility_changed)
	var history := EditorInterface.get_editor_undo_redo()
	for change: Signal in [history.history_changed, history.version_changed]:
		change.connect(_on_edited)


## Goes to the field that a finding lies in.
func visit(finding: Dictionary) -> void:
	if not finding.has("object"):
		desk.select_around(finding.file, finding.address)
		_edit(finding.address, finding.attribute)
	elif is_instance_valid(finding.object):
		desk.select_in_scene(finding.object, finding.holder)
		form.show()


func _on_visibility_changed() -> void:
	if visible:
		desk.follow_scene()


## The scene may be edited in a dock while this is showing.
func _on_edited() -> void:
	if visible:
		desk.note_edit()


func _likeliest_storyworld() -> String:
	var world := _Toolbar.world_in_scene()
	if world != null:
		return world.storyworld
	return EditorInterface.get_editor_settings().get_project_metadata("wagtongue", "open", "")


func _name_the_newcomer() -> void:
	_edit(desk.address, "id" if form.find_field(desk.address, "id") != null else "name")
	var line := get_viewport().gui_get_focus_owner() as LineEdit
	if line != null:
		line.select_all()


func _edit(address: String, attribute: String) -> void:
	form.show()
	form.focus(address, attribute)
