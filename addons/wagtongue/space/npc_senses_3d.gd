@tool
@icon("../icons/NpcSenses3D.svg")
class_name NpcSenses3D
extends Node3D
## Gives a character a view cone that the level's colliders block, and ears.
##
## Put it under the character's body, at eye level and facing along its own -Z axis. What it
## sees takes the place of the character's [code]sight[/code], for witnessing, for finding others
## and for reactions to [code]spotted[/code] and [code]lost_sight[/code].

## Emitted when a character or an object comes into view.
signal spotted(id: String)
## Emitted when one goes out of view.
signal lost_sight(id: String)

const _Eyes := preload("eyes.gd")
const _TINT := Color(1.0, 0.8, 0.3, 0.25)
const _SEGMENTS := 24

## How far it sees.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var distance := 15.0:
	set(value):
		distance = maxf(value, 0.0)
		_redraw()
## How wide the cone is.
@export_range(0.0, 360.0, 1.0, "degrees") var angle := 120.0:
	set(value):
		angle = clampf(value, 0.0, 360.0)
		_redraw()
## Within this distance it notices things on every side.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var all_round := 1.0:
	set(value):
		all_round = maxf(value, 0.0)
		_redraw()
## The physics layers that block the view.
@export_flags_3d_physics var collision_mask := 1
## Multiplies the distance from which it hears a noise. At 0 it is deaf.
@export_range(0.0, 4.0, 0.05, "or_greater") var hearing := 1.0:
	set(value):
		hearing = value
		_eyes.set_hearing(value)
## How far above another body's origin it looks, so that the floor does not hide it.
@export_range(0.0, 3.0, 0.05, "or_greater", "suffix:m") var target_height := 0.8
## Whether the cone is drawn in the game too, and not only in the editor.
@export var show_cone := false:
	set(value):
		show_cone = value
		_redraw()

var _eyes := _Eyes.new()
## Made when first shown, since even an empty one is moved with its body in every frame.
var _cone: MeshInstance3D


func _init() -> void:
	_eyes.spotted.connect(spotted.emit)
	_eyes.lost_sight.connect(lost_sight.emit)


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_eyes.open.call_deferred(self)
	_redraw()


func _exit_tree() -> void:
	_eyes.close()


func _physics_process(delta: float) -> void:
	_eyes.seconds_to_look -= delta
	if _eyes.seconds_to_look <= 0.0:
		_eyes.look(self, target_height)


func _get_configuration_warnings() -> PackedStringArray:
	return _Eyes.warnings(self)


## The ids of the characters and objects that are in view.
func get_seen() -> PackedStringArray:
	return _eyes.seen.duplicate() if is_inside_tree() else PackedStringArray()


func _redraw() -> void:
	if _cone != null:
		_cone.mesh = null
	if not show_cone and not Engine.is_editor_hint():
		return
	if _cone == null:
		_add_cone()
	var mesh := ImmediateMesh.new()
	mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLES)
	for fan: Vector2 in [Vector2(distance, deg_to_rad(angle)), Vector2(all_round, TAU)]:
		var step := fan.y / _SEGMENTS
		for index in _SEGMENTS:
			var edge := (Vector3.FORWARD * fan.x).rotated(
				Vector3.UP, step * (index - _SEGMENTS / 2.0)
			)
			for corner: Vector3 in [Vector3.ZERO, edge, edge.rotated(Vector3.UP, step)]:
				mesh.surface_add_vertex(corner)
	mesh.surface_end()
	_cone.mesh = mesh


func _add_cone() -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = _TINT
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_cone = MeshInstance3D.new()
	_cone.material_override = material
	_cone.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(_cone, false, INTERNAL_MODE_FRONT)
