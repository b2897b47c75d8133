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

## What plays the animations. By default the first one under the body.
@export var animation_player: AnimationPlayer:
	set(value):
		animation_player = value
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
	if _find_player() == null:
		warnings.append("Add an AnimationPlayer under the body, or set Animation Player.")
	return warnings


static func _let_go(step: NpcStep) -> void:
	if step.is_claimed():
		step.finish(true)


func _find_brain() -> NpcBrain:
	return _first_under_body("NpcBrain", false)


func _find_player() -> AnimationPlayer:
	return (
		animation_player if animation_player != null else _first_under_body("AnimationPlayer", true)
	)


func _first_under_body(type: String, at_any_depth: bool) -> Node:
	var found := get_parent().find_children("*", type, at_any_depth, false)
	return null if found.is_empty() else found[0]


func _on_action_started(step: NpcStep) -> void:
	var player := _find_player()
	var title: String = animations.get(step.action, step.action)
	if player == null or not player.has_animation(title):
		_idle()
		return
	player.play(title)
	_is_playing = true
	var animation := player.get_animation(title)
	var seconds := animation.length / maxf(absf(player.speed_scale), 0.001)
	var outlasts := animation.loop_mode == Animation.LOOP_NONE and seconds > step.duration
	if outlasts and step.action != "go" and not step.is_claimed() and step.claim():
		_waiting = step
		_timer.start(seconds)
	if step.is_paused():
		_on_action_paused(step)


func _on_action_paused(step: NpcStep) -> void:
	var player := _find_player()
	_timer.paused = true
	if step.action == "go":
		_idle()
	elif player != null and _is_playing and player.is_playing():
		player.pause()
		_is_frozen = true


func _on_action_resumed(step: NpcStep) -> void:
	var player := _find_player()
	_timer.paused = false
	if step.action == "go":
		_on_action_started(step)
	elif player != null and _is_frozen:
		player.play()
	_is_frozen = false


func _on_action_finished(_step: NpcStep, _succeeded: bool) -> void:
	_waiting = null
	_timer.stop()
	_timer.paused = false
	_is_frozen = false
	_idle()


func _release() -> void:
	if _waiting != null:
		_waiting.finish(true)


func _idle() -> void:
	var player := _find_player()
	if player != null and player.has_animation(idle_animation):
		player.play(idle_animation)
	elif player != null and _is_playing:
		player.stop()
	_is_playing = false
