extends Node3D
## Lays out the storyworld's plots. Each flies its owner's colour, and regrows after a harvest.

const HOURS_TO_RIPEN := 9.0
const STAGES := 6
const SIDE := 4.3
const ROWS := 4
const PLANTS_IN_A_ROW := 6
const CROPS: Array[String] = ["wheat", "cabbage", "wheat", "pumpkin", "wheat"]

@export var world: NpcWorld

## The world's [code]time[/code] when each plot was last sown.
var sown_at: Dictionary = {}

var _crops: Dictionary[String, MeshInstance3D] = {}
var _markers: Dictionary[String, MeshInstance3D] = {}
## By the crop and the stage of growth, or by the owner's colour.
var _meshes: Dictionary = {}


func _ready() -> void:
	set_process(false)
	# The owners join the world at the end of this frame.
	_lay_out.call_deferred()


## One plot a frame is often enough.
func _process(_delta: float) -> void:
	_refresh(_crops.keys()[Engine.get_process_frames() % _crops.size()])


func get_tint(plot_id: String) -> Color:
	var owner_id: String = world.get_fact(plot_id, "owner")
	var brain: NpcBrain = world.get_brain(owner_id) if owner_id != "" else null
	var figure: Figure = brain.get_node_or_null("../Figure") if brain != null else null
	return figure.looks.clothes_colour if figure != null else Palette.WOOD


## From 0, just sown, to 1, ripe.
func get_growth(plot_id: String) -> float:
	return clampf((world.evaluate("time") - sown_at[plot_id]) / HOURS_TO_RIPEN, 0.0, 1.0)


func save_state() -> Dictionary:
	return sown_at


func load_state(state: Dictionary) -> void:
	sown_at.merge(state, true)


func _lay_out() -> void:
	var beds: Array[Transform3D] = []
	for id in world.get_ids("plot"):
		var spot := Vector3(world.get_position(id).x, 0.0, world.get_position(id).y)
		beds.append(Transform3D(Basis.IDENTITY, spot))
		_crops[id] = Sculpt.mount(self, null, spot)
		_crops[id].cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		_markers[id] = Sculpt.mount(self, null, spot)
		sown_at.get_or_add(id, world.evaluate("time") - id.md5_buffer()[0] % 14)
		_refresh(id)
	Sculpt.scatter(self, _sculpt_bed(), beds)
	world.event_happened.connect(_on_event_happened)
	set_process(not _crops.is_empty())


func _on_event_happened(event: Dictionary) -> void:
	if event.kind == "did" and event.action == "work" and event.get("target") in _crops:
		sown_at[event.target] = world.evaluate("time")
		_refresh(event.target)


func _refresh(plot_id: String) -> void:
	var crop := CROPS[plot_id.md5_buffer()[1] % CROPS.size()]
	var stage := floori(get_growth(plot_id) * (STAGES - 1))
	if [crop, stage] not in _meshes:
		_meshes[[crop, stage]] = _sculpt_crop(crop, stage / (STAGES - 1.0))
	_crops[plot_id].mesh = _meshes[[crop, stage]]
	var tint := get_tint(plot_id)
	if tint not in _meshes:
		_meshes[tint] = _sculpt_marker(tint)
	_markers[plot_id].mesh = _meshes[tint]


func _sculpt_bed() -> Mesh:
	var bed := Sculpt.new()
	bed.box(Vector3.ZERO, Vector3(SIDE, 0.1, SIDE), Palette.SOIL)
	for row in ROWS:
		var end := Vector3(SIDE / 2.0 - 0.2, -0.08, _across(row, ROWS))
		bed.rod(end * Vector3(-1, 1, 1), end, 0.3, Palette.SOIL.lightened(0.07), 6)
	return bed.finish()


func _sculpt_crop(crop: String, growth: float) -> Mesh:
	var plants := Sculpt.new()
	for row in ROWS:
		for place in PLANTS_IN_A_ROW:
			plants.move_to(Vector3(_across(place, PLANTS_IN_A_ROW), 0.16, _across(row, ROWS)))
			Callable(PlantModels, crop).call(plants, growth)
	return plants.finish()


func _sculpt_marker(tint: Color) -> Mesh:
	var marker := Sculpt.new()
	var corner := Vector3(-SIDE / 2.0, 0.0, -SIDE / 2.0)
	marker.rod(corner, corner + Vector3.UP * 1.7, 0.05, Palette.TIMBER)
	marker.box(corner + Vector3(0.36, 1.42, 0.0), Vector3(0.7, 0.46, 0.04), tint)
	for side in 4:
		marker.move_to(Vector3.ZERO, Vector3.UP * side * PI / 2.0)
		marker.box(
			Vector3(0.05, 0.05, SIDE / 2.0), Vector3(SIDE, 0.1, 0.1), tint.lerp(Palette.WOOD, 0.4)
		)
	return marker.finish()


func _across(index: int, count: int) -> float:
	return ((index + 0.5) / count - 0.5) * (SIDE - 0.3)
