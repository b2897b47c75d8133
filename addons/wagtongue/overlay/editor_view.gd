@tool
extends Node
## Draws an overlay's marks over the editor's own 2D or 3D viewports.

const _EditedMarks := preload("edited_marks.gd")
const _Lens := preload("lens.gd")
const _Mark := preload("mark.gd")
const _Painter := preload("painter.gd")
const VIEWPORTS_3D := 4
const SECONDS_BETWEEN_LOOKS := 0.4

var painters: Dictionary[SubViewport, _Painter] = {}

## By name, since an exported game has no such class.
var _editor: Object = Engine.get_singleton(&"EditorInterface")
var _source := _EditedMarks.new()
var _marks: Array[_Mark] = []
var _is_3d := false
var _units := 0.0
var _next_look := 0.0


func _exit_tree() -> void:
	for viewport in painters:
		if is_instance_valid(painters[viewport]):
			painters[viewport].queue_free()
	painters.clear()


func _process(delta: float) -> void:
	var overlay := get_parent()
	var scene := get_tree().edited_scene_root
	if scene == null or not (scene == overlay or scene.is_ancestor_of(overlay)):
		return
	_next_look -= delta
	if _next_look <= 0.0:
		_next_look = SECONDS_BETWEEN_LOOKS
		var world: NpcWorld = overlay.find_world()
		_units = world.units_per_metre if world != null else 0.0
		_marks = _source.gather(scene, world)
		_is_3d = scene is Node3D or _marks.any(_has_3d_body)
	var is_wanted: bool = overlay.visible and overlay.in_editor
	_paint(_editor.get_editor_viewport_2d(), is_wanted and not _is_3d)
	for index in VIEWPORTS_3D:
		_paint(_editor.get_editor_viewport_3d(index), is_wanted and _is_3d)


func _has_3d_body(mark: _Mark) -> bool:
	return mark.get_body() is Node3D


func _paint(viewport: SubViewport, is_wanted: bool) -> void:
	var frame := viewport.get_parent() as Control
	if viewport not in painters:
		painters[viewport] = _Painter.new()
		painters[viewport].clip_contents = true
		frame.add_child(painters[viewport])
	var painter := painters[viewport]
	if not is_wanted or not frame.is_visible_in_tree():
		painter.layout = null
		return
	var zoom: float = _editor.get_editor_scale()
	painter.scale = Vector2(zoom, zoom)
	painter.size = frame.size / zoom
	# A 3D viewport may be drawn at half its frame's resolution.
	var stretch := Transform2D(0.0, painter.size / Vector2(viewport.size), 0.0, Vector2.ZERO)
	var lens := _Lens.new(null, stretch * viewport.global_canvas_transform, _units)
	if _is_3d:
		lens = _Lens.new(viewport.get_camera_3d(), stretch, _units)
	painter.layout = get_parent().lay_out(_marks, lens, painter)
