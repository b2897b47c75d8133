@tool
@icon("../icons/NpcSenses2D.svg")
class_name NpcSenses2D
extends Node2D
## Gives a character a view cone that the level's colliders block, and ears.
##
## Put it under the character's body, facing along its own X axis. What it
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
@export_flags_2d_physics var collision_mask := 1
## Multiplies the distance from which it hears a noise. At 0 it is deaf.
@export_range(0.0, 4.0, 0.05, "or_greater") var hearing := 1.0:
	set(value):
		hearing = value
		_eyes.set_hearing(value)
## Whether it turns to face the way that the body moves, for a body that does not turn itself.
@export var follows_movement := true
## Whether the cone is drawn in the game too, and not only in the editor.
@export var show_cone := false:
	set(value):
		show_cone = value
		_redraw()

var _eyes := _Eyes.new()
var _last_position := Vector2.INF
var _units := 16.0


func _init() -> void:
	_eyes.spotted.connect(spotted.emit)
	_eyes.lost_sight.connect(lost_sight.emit)
	_eyes.opened.connect(_on_opened)


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_eyes.open.call_deferred(self)
	_redraw()


func _exit_tree() -> void:
	_eyes.close()


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var moved := global_position - _last_position
	_last_position = global_position
	if follows_movement and moved.is_finite() and not moved.is_zero_approx():
		global_rotation = moved.angle()
	_eyes.seconds_to_look -= delta
	if _eyes.seconds_to_look > 0.0:
		return
	var world := _eyes.get_world()
	if is_instance_valid(world) and world.units_per_metre != _units:
		_units = world.units_per_metre
		_redraw()
	_eyes.look(self, 0.0)


func _get_configuration_warnings() -> PackedStringArray:
	return _Eyes.warnings(self)


## The ids of the characters and objects that are in view.
func get_seen() -> PackedStringArray:
	return _eyes.seen.duplicate() if is_inside_tree() else PackedStringArray()


## The jump that a load makes is no movement to follow.
func _on_opened() -> void:
	_last_position = Vector2.INF
	if follows_movement:
		_eyes.keep_facing(self)


func _redraw() -> void:
	queue_redraw()


func _draw() -> void:
	if not show_cone and not Engine.is_editor_hint():
		return
	if Engine.is_editor_hint() and owner != null:
		for world: NpcWorld in owner.find_children("*", "NpcWorld", true, false):
			_units = world.units_per_metre if world.units_per_metre > 0.0 else _units
	draw_set_transform(Vector2.ZERO, 0.0, Vector2(_units, _units) / global_scale)
	draw_circle(Vector2.ZERO, all_round, _TINT)
	var step := deg_to_rad(angle) / _SEGMENTS
	for index in _SEGMENTS:
		var edge := Vector2(distance, 0.0).rotated(step * (index - _SEGMENTS / 2.0))
		draw_primitive([Vector2.ZERO, edge, edge.rotated(step)], [_TINT, _TINT, _TINT], [])
