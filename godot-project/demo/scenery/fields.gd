extends Node3D
## Lays out the storyworld's plots, and tints each with the colour of its owner's coat.

const PLOT := preload("plot.tscn")
const SOIL := Color("74502a")
const TINT := 0.38

@export var world: NpcWorld

var _soils: Dictionary[String, StandardMaterial3D] = {}


func _ready() -> void:
	# The owners join the world at the end of this frame.
	_lay_out.call_deferred()


func get_tint(plot_id: String) -> Color:
	return _soils[plot_id].albedo_color


func _lay_out() -> void:
	for id in world.get_ids("plot"):
		var plot: MeshInstance3D = PLOT.instantiate()
		var spot := world.get_position(id)
		plot.position = Vector3(spot.x, 0.0, spot.y)
		_soils[id] = StandardMaterial3D.new()
		plot.material_override = _soils[id]
		add_child(plot)
		_tint(id, world.get_fact(id, "owner"))
	world.fact_changed.connect(_on_fact_changed)


func _on_fact_changed(id: String, fact: String, value: Variant) -> void:
	if fact == "owner" and id in _soils:
		_tint(id, value)


func _tint(plot_id: String, owner_id: String) -> void:
	var brain: NpcBrain = world.get_brain(owner_id) if owner_id != "" else null
	var figure: Figure = brain.get_node_or_null("../Figure") if brain != null else null
	_soils[plot_id].albedo_color = SOIL.lerp(figure.coat, TINT) if figure != null else SOIL
