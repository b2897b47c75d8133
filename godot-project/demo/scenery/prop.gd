@tool
class_name Prop
extends StaticBody3D
## A tree or a piece of the village's furniture, which people walk round.

## Each is a function of [PlantModels], up to ROCK, or of [PropModels].
enum Kind {
	OAK,
	MAPLE,
	PINE,
	BUSH,
	ROCK,
	WELL,
	STALL,
	FORGE,
	ANVIL,
	BARRELS,
	CRATES,
	TABLE,
	LAMP_POST,
	CART,
	HAYSTACK,
	NOTICE_BOARD,
	TARGET,
	LOG_PILE,
	FENCE,
	WINDMILL,
	CHEST,
}

const SOLID_HEIGHT := 1.8
const TRUNK_RADIUS := 0.25
const SAILS_HUB := Vector3(0.0, 5.7, 2.25)
const SAILS_TURN_SECONDS := 14.0

@export var kind := Kind.OAK:
	set(value):
		kind = value
		if is_node_ready():
			_build()

var _model := MeshInstance3D.new()
var _solid := CollisionShape3D.new()


func _init() -> void:
	add_child(_model)
	add_child(_solid)


func _ready() -> void:
	_build()


func _build() -> void:
	var sculpt := Sculpt.new(hash(position))
	var models: Script = PlantModels if kind <= Kind.ROCK else PropModels
	models.call(Kind.keys()[kind].to_lower(), sculpt)
	_model.mesh = sculpt.finish()
	_solid.shape = _footprint(_model.mesh.get_aabb().size)
	_solid.position = Vector3.UP * SOLID_HEIGHT / 2.0
	for extra in _model.get_children():
		extra.free()
	if kind == Kind.WINDMILL:
		_add_sails()
	elif kind == Kind.LAMP_POST:
		_model.add_child(Lamp.new(Vector3.UP * 2.9))


## Round wherever it can be, so that the player slides past.
func _footprint(extent: Vector3) -> Shape3D:
	if absf(extent.x - extent.z) > 0.6 and kind > Kind.PINE:
		var box := BoxShape3D.new()
		box.size = Vector3(extent.x, SOLID_HEIGHT, extent.z)
		return box
	var post := CylinderShape3D.new()
	post.height = SOLID_HEIGHT
	post.radius = TRUNK_RADIUS if kind <= Kind.PINE else minf(extent.x, extent.z) / 2.0
	return post


func _add_sails() -> void:
	var sculpt := Sculpt.new()
	PropModels.sails(sculpt)
	var sails := Sculpt.mount(_model, sculpt.finish(), SAILS_HUB)
	var turning := sails.create_tween().set_loops()
	turning.tween_property(sails, "rotation:z", TAU, SAILS_TURN_SECONDS).from(0.0)
