@tool
@icon("../icons/NpcAnimator.svg")
class_name NpcAnimator
extends Node
## Plays an animation for each step of an [NpcBrain], with no script.
##
## Put it beside the brain, under the same body. When a step starts, it plays the animation that has
## the action's name. Walking is the action [code]go[/code]. If an animation that does not loop is
## longer than its step, the step waits for it. A paused step freezes its animation, and a paused
## walker stands idle.
##
## It drives an [AnimationTree] by its states, an [AnimationPlayer], or an [AnimatedSprite2D]. A
## sprite's animations may have facings, as in [code]go_left[/code] and [code]go_up_right[/code].

const _PlayerClips := preload("player_clips.gd")
const _SpriteClips := preload("sprite_clips.gd")
const _TreeClips := preload("tree_clips.gd")

## What plays the animations. With none of these three set, it is the first [AnimationTree] under
## the body that has a state machine, else the first [AnimationPlayer], else the first
## [AnimatedSprite2D].
@export var animation_player: AnimationPlayer:
	set(value):
		animation_player = value
		update_configuration_warnings()
## A tree whose root is a state machine, with a state for each animation.
@export var animation_tree: AnimationTree:
	set(value):
		animation_tree = value
		update_configuration_warnings()
## A sprite with four or eight facings for each animation, or none.
@export var sprite: AnimatedSprite2D:
	set(value):
		sprite = value
		update_configuration_warnings()
## From an action's name to its animation, where the two differ.
@export var animations: Dictionary[String, String] = {}
## What plays when a step ends, and during steps that have no animation. If there is no such
## animation, the last one stops.
@export var idle_animation := "idle"

var _waiting: NpcStep
var _is_playing := false
var _is_frozen := false
var _timer := Timer.new()
var _player_clips := _PlayerClips.new()
var _sprite_clips := _SpriteClips.new()
var _tree_clips := _TreeClips.new()
## Whichever of those has played last.
var _clips: RefCounted
var _last_position := Vector2.INF
var _facing := Vector2.DOWN


func _init() -> void:
	_timer.one_shot = true
	_timer.timeout.connect(_release)
	add_child(_timer, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	var brain := _find_brain()
	if brain != null and not Engine.is_editor_hint():
		brain.action_started.connect(_on_action_started)
		brain.action_paused.connect(_on_action_paused)
		brain.action_resumed.connect(_on_action_resumed)
		brain.action_finished.connect(_on_action_finished)


func _ready() -> void:
	set_physics_process(false)


## It runs only during a walk.
func _physics_process(_delta: float) -> void:
	var at := _ground_position(get_parent())
	_face(at - _last_position)
	_last_position = at


func _exit_tree() -> void:
	for connection in get_incoming_connections():
		if connection.signal.get_object() is NpcBrain:
			connection.signal.disconnect(connection.callable)
	# Later, since a brain that is leaving too gives the step back to its own clock.
	if _waiting != null:
		_let_go.bind(_waiting).call_deferred()
	_waiting = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if _find_brain() == null:
		warnings.append("Put this beside an NpcBrain, under the same body.")
	if _find_clips() == null:
		warnings.append("Add an AnimationPlayer, AnimationTree or AnimatedSprite2D under the body.")
	return warnings


static func _let_go(step: NpcStep) -> void:
	if step.is_claimed():
		step.finish(true)


func _find_brain() -> NpcBrain:
	return _first_under_body("NpcBrain", false)


func _find_clips() -> RefCounted:
	var source: Node = animation_tree if animation_tree != null else animation_player
	source = source if source != null else sprite
	if source == null:
		var tree: AnimationTree = _first_under_body("AnimationTree", true)
		source = tree if tree != null and tree.tree_root is AnimationNodeStateMachine else null
	for type: String in ["AnimationPlayer", "AnimatedSprite2D"]:
		source = source if source != null else _first_under_body(type, true)
	if source is AnimationTree:
		_tree_clips.tree = source
		return _tree_clips
	if source is AnimationPlayer:
		_player_clips.player = source
		return _player_clips
	_sprite_clips.sprite = source
	return _sprite_clips if source != null else null


func _first_under_body(type: String, at_any_depth: bool) -> Node:
	var found := get_parent().find_children("*", type, at_any_depth, false)
	return null if found.is_empty() else found[0]


func _on_action_started(step: NpcStep) -> void:
	_clips = _find_clips()
	_turn_for(step)
	var title: String = animations.get(step.action, step.action)
	if _clips == null or not _clips.has(title):
		_idle()
		return
	_clips.play(title)
	_is_playing = true
	var seconds: float = _clips.seconds(title)
	if seconds > step.duration and step.action != "go" and not step.is_claimed() and step.claim():
		_waiting = step
		_timer.start(seconds)
	if step.is_paused():
		_on_action_paused(step)


## A walker faces the way that it moves, and anyone else faces the step's target.
func _turn_for(step: NpcStep) -> void:
	var has_facings := _clips != null and _clips != _player_clips
	_last_position = _ground_position(get_parent())
	set_physics_process(has_facings and step.action == "go")
	if has_facings and step.action != "go":
		var world := _find_brain().get_world_node()
		if world.has_entity(step.target) and not world.is_type(step.target, "place"):
			_face(world.get_position(step.target) - _last_position)


func _face(direction: Vector2) -> void:
	if not direction.is_finite() or direction.is_zero_approx():
		return
	if not direction.normalized().is_equal_approx(_facing):
		_facing = direction.normalized()
		_clips = _find_clips()
		if _clips != null:
			_clips.face(_facing)


static func _ground_position(body: Node) -> Vector2:
	if body is Node3D:
		return Vector2(body.global_position.x, body.global_position.z)
	return body.global_position if body is Node2D else Vector2.INF


func _on_action_paused(step: NpcStep) -> void:
	_clips = _find_clips()
	_timer.paused = true
	if step.action == "go":
		_idle()
	elif _clips != null and _is_playing:
		_clips.set_frozen(true)
		_is_frozen = true


func _on_action_resumed(step: NpcStep) -> void:
	_timer.paused = false
	_thaw()
	if step.action == "go":
		_on_action_started(step)


func _thaw() -> void:
	_clips = _find_clips()
	if _clips != null and _is_frozen:
		_clips.set_frozen(false)
	_is_frozen = false


func _on_action_finished(_step: NpcStep, _succeeded: bool) -> void:
	_waiting = null
	_timer.stop()
	_timer.paused = false
	set_physics_process(false)
	_thaw()
	_idle()


func _release() -> void:
	if _waiting != null:
		_waiting.finish(true)


func _idle() -> void:
	if _clips != null and _clips.has(idle_animation):
		_clips.play(idle_animation)
	elif _clips != null and _is_playing:
		_clips.stop()
	_is_playing = false
