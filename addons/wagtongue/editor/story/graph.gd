@tool
extends GraphEdit
## How effects feed conditions, around whatever is selected. Needs are on a node's left, and
## effects on its right.

const _Look := preload("../look.gd")
const _Part := preload("../part.gd")
const _Desk := preload("desk.gd")
const _Declarations := preload("declarations.gd")
const _Layout := preload("graph_layout.gd")

const GAP := Vector2(150, 8)
const LEAST_ZOOM := 0.6

var _desk: _Desk
var _bounds := Rect2()
## The properties on show, each with its colour.
var _tints := {}
var _depth := SpinBox.new()
var _details := CheckBox.new()
var _all := CheckBox.new()
var _status := _Look.label("")


func _init(desk: _Desk) -> void:
	name = "Graph"
	_desk = desk
	minimap_enabled = false
	show_grid = false
	show_grid_buttons = false
	show_minimap_button = false
	show_arrange_button = false
	_depth.prefix = "Depth"
	_depth.min_value = 1
	_depth.max_value = 9
	_depth.value = 2
	_depth.custom_minimum_size.x = _Look.scaled(110)
	_depth.value_changed.connect(_rebuild.unbind(1))
	_details.text = "Details"
	_details.tooltip_text = "Also show every need and effect, and the links that run backward."
	_all.text = "Everything"
	for box: CheckBox in [_details, _all]:
		box.toggled.connect(_rebuild.unbind(1))
	for control: Control in [_depth, _details, _all, _status]:
		get_menu_hbox().add_child(control)
	desk.selected.connect(_rebuild)
	visibility_changed.connect(_rebuild)


func _rebuild() -> void:
	if not is_visible_in_tree():
		return
	clear_connections()
	_tints.clear()
	for node in find_children("*", "GraphNode", false, false):
		remove_child(node)
		node.queue_free()
	var is_sound := _desk.findings.all(func(finding: Dictionary) -> bool: return finding.is_warning)
	_status.text = "" if is_sound else "As it was before the mistakes"
	var layout := _layout()
	layout.keep_links(_details.button_pressed)
	_bounds = _place(layout)
	for feed: Dictionary in layout.feeds:
		connect_node(str(feed.from), feed.gives, str(feed.to), feed.needs)
	# How far it can scroll is worked out a frame after its nodes move.
	if not get_tree().process_frame.is_connected(_frame):
		get_tree().process_frame.connect(_frame, CONNECT_ONE_SHOT | CONNECT_DEFERRED)


func _layout() -> _Layout:
	var layout := _Layout.new(_desk.draft.get_graph())
	var selection := _desk.get_selection()
	if selection.kind and not _all.button_pressed:
		var focus := layout.find(selection.kind, selection.name)
		var part := _Part.root().find(selection.kind, false)
		if focus >= 0:
			layout.around(focus, int(_depth.value))
		elif part != null and part.shelf == "Properties":
			layout.about(selection.name)
	if layout.columns.is_empty():
		layout.everything()
	return layout


## Gives the area that the nodes cover. Each column is centred on zero.
func _place(layout: _Layout) -> Rect2:
	var bounds := Rect2()
	var stacks := layout.stacks()
	var order := stacks.keys()
	order.sort()
	var gap := GAP * EditorInterface.get_editor_scale()
	var left := 0.0
	for column: int in order:
		var made: Array[GraphNode] = []
		var extent := Vector2.ZERO
		for index: int in stacks[column]:
			made.append(_add_node(index, layout.nodes[index]))
			made[-1].position_offset = Vector2(left, extent.y)
			var needed := made[-1].get_combined_minimum_size()
			extent = Vector2(maxf(extent.x, needed.x), extent.y + needed.y + gap.y)
		for node in made:
			node.position_offset.y -= extent.y / 2.0
			node.custom_minimum_size.x = extent.x
		bounds = bounds.merge(Rect2(Vector2(left, -extent.y / 2.0), extent))
		left += extent.x + gap.x
	return bounds


func _add_node(index: int, rule: Dictionary) -> GraphNode:
	var node := GraphNode.new()
	node.name = str(index)
	node.title = rule.name
	node.tooltip_text = "Double-click to put this %s in the middle." % rule.kind
	var badge := TextureRect.new()
	badge.texture = _Look.icon("NpcGoal" if rule.kind == "goal" else "NpcAction")
	badge.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	node.get_titlebar_hbox().add_child(badge, false, INTERNAL_MODE_FRONT)
	for row: int in max(rule.needs.size(), rule.gives.size()):
		var need: Dictionary = rule.needs[row] if row < rule.needs.size() else {}
		var gift: Dictionary = rule.gives[row] if row < rule.gives.size() else {}
		node.add_child(_Look.row([_Look.wide(_port_label(need)), _port_label(gift)]))
		node.get_child(-1).add_theme_constant_override("separation", _Look.scaled(16))
		node.set_slot(row, not need.is_empty(), 0, _tint(need), not gift.is_empty(), 1, _tint(gift))
	node.gui_input.connect(_on_node_input.bind(rule))
	add_child(node)
	return node


func _port_label(port: Dictionary) -> Label:
	var label := _Look.label(port.get("words", ""))
	label.add_theme_stylebox_override("normal", StyleBoxEmpty.new())
	return label


func _tint(port: Dictionary) -> Color:
	if port.get("property", "").is_empty():
		return _Look.faint()
	# Steps of the golden ratio keep neighbours' hues apart.
	var next := Color.from_hsv(fposmod(0.12 + _tints.size() * 0.618, 1.0), 0.55, 0.9)
	return _tints.get_or_add(port.property, next)


## Fits it all in, unless that would make it too small to read.
func _frame() -> void:
	var menu := Vector2(0, _Look.scaled(50))
	var fit := (size - menu) / _bounds.grow(_Look.scaled(12)).size
	zoom = clampf(minf(fit.x, fit.y), LEAST_ZOOM, 1.0)
	_centre.call_deferred(menu)


func _centre(menu: Vector2) -> void:
	scroll_offset = _bounds.get_center() * zoom - (size + menu) / 2.0
	scroll_offset.x = maxf(scroll_offset.x, (_bounds.end.x + _Look.scaled(12)) * zoom - size.x)


func _on_node_input(event: InputEvent, rule: Dictionary) -> void:
	if event is InputEventMouseButton and event.double_click:
		_all.set_pressed_no_signal(false)
		_Declarations.select.call_deferred(_desk, rule.kind, rule.name)
