@tool
@icon("../icons/NpcPlayerControls.svg")
class_name NpcPlayerControls
extends Node
## Lets a player walk, talk, gossip, lie, ask why, act and take quests, with no script.
##
## Put it beside an [NpcBrain] that has [member NpcBrain.is_player] on, under a 2D or 3D body. It
## brings its own panels, and needs no input actions.

const _Deeds := preload("../ui/deeds.gd")
const _Hud := preload("hud.gd")
const _Parts := preload("../ui/parts.gd")
const _Walking := preload("walking.gd")
const MOST_HINTED := 3
const SECONDS_BETWEEN_LOOKS := 0.2

## Whether it moves the body. Turn it off if your own script does.
@export var walks := true
## How fast the player walks. Characters go at their own [code]speed[/code], 4 by default.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m/s") var speed := 7.0
## How near someone must be to be talked to.
@export_range(0.1, 10.0, 0.1, "or_greater", "suffix:m") var talking_distance := 3.0
## Talks to someone who is near. So does the input action [code]ui_accept[/code].
@export var talk_key: Key = KEY_E
## Lists what can be done here. So does [code]ui_accept[/code], with nobody near.
@export var act_key: Key = KEY_F
## Opens the quest log.
@export var quests_key: Key = KEY_J
## Whether a line at the foot of the screen names the keys.
@export var show_hint := true

## The panel that it talks through, for its signals or for topics of your own.
var talk_panel: NpcTalkPanel:
	get:
		return _hud.talk_panel if _hud != null else null

var _hud: _Hud
var _brain: NpcBrain
## Lent for the length of a talk to a character who has no node.
var _stand_in: NpcBrain
## Those who stand still while the player picks one of them.
var _waiting: Array[NpcBrain] = []
var _keys := ""
var _warnings := PackedStringArray()
var _next_look := 0.0


func _init() -> void:
	if not Engine.is_editor_hint():
		_hud = _Hud.new()
		_hud.talk_panel.closed.connect(_dismiss_stand_in)
		_hud.menu_closed.connect(_let_go)
		add_child(_hud, false, INTERNAL_MODE_BACK)


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	for mistake in _get_configuration_warnings():
		push_error("NpcPlayerControls at %s: %s" % [get_path(), mistake])
		return
	var brain := _find_brain()
	# A brain with mistakes of its own never joins, and has said why.
	brain.joined.connect(_take_charge.bind(brain))
	brain.consent_requested.connect(_ask_consent)
	if brain.is_node_ready() and get_parent().is_node_ready() and brain.get_id() != "":
		_take_charge(brain)


func _exit_tree() -> void:
	_let_go()


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if not _can_play():
		_hud.hint("")
		return
	if walks:
		var is_typing := get_viewport().gui_get_focus_owner() is LineEdit
		is_typing = is_typing or get_viewport().gui_get_focus_owner() is TextEdit
		var heading := Vector2.ZERO if _hud.is_busy() or is_typing else _Walking.heading()
		_Walking.move(get_parent(), heading * speed * _units_per_metre(), delta)
	_next_look -= delta
	if _next_look <= 0.0 and show_hint:
		_next_look = SECONDS_BETWEEN_LOOKS
		_keys = _describe_keys()
	_hud.hint(_keys if show_hint else "")


func _unhandled_input(event: InputEvent) -> void:
	if Engine.is_editor_hint() or not event.is_pressed() or event.is_echo() or not _can_play():
		return
	var accepts := event.is_action_pressed(&"ui_accept")
	if _is_key(event, quests_key) and (_hud.quest_log.visible or not _hud.is_busy()):
		_hud.quest_log.toggle()
	elif _is_key(event, talk_key) and talk_panel.visible:
		talk_panel.close()
	elif _hud.is_busy():
		return
	elif (accepts or _is_key(event, talk_key)) and not get_nearby().is_empty():
		_pick_whom(get_nearby())
	elif accepts or _is_key(event, act_key):
		list_actions()
	elif _is_key(event, talk_key):
		_hud.note(tr("Nobody is near enough."))
	else:
		return
	get_viewport().set_input_as_handled()


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Node2D and get_parent() is not Node3D:
		return ["Put this under a 2D or 3D body."]
	if _find_brain() == null:
		return ["Add an NpcBrain beside this, under the same body."]
	if not _find_brain().is_player:
		return ["Turn on Is Player on the NpcBrain beside this."]
	return []


func _process(_delta: float) -> void:
	# Nothing tells a node that its sibling has changed.
	if Engine.is_editor_hint() and _warnings != _get_configuration_warnings():
		_warnings = _get_configuration_warnings()
		update_configuration_warnings()


## The ids of the living characters who are near enough to talk to, the nearest first.
func get_nearby() -> PackedStringArray:
	if not _can_play():
		return []
	var world := _brain.get_world_node()
	var here := _Walking.position_of(get_parent())
	var farthest := talking_distance * _units_per_metre()
	var nearby: Array[Array] = []
	for id in world.get_ids():
		var distance := here.distance_to(world.get_position(id))
		if distance <= farthest and _can_be_met(id):
			nearby.append([distance, id])
	nearby.sort()
	return PackedStringArray(nearby.map(func(entry: Array) -> String: return entry[1]))


## Opens a talk with a character, however far off it is.
func talk_to(id: String) -> void:
	if not _can_play():
		return
	var world := _brain.get_world_node()
	if id not in world.get_ids() or id == _brain.get_id():
		push_error("NpcPlayerControls.talk_to: `%s` is not the id of another character." % id)
		return
	talk_panel.close()
	var other := world.get_brain(id)
	if other == null:
		other = NpcBrain.new()
		other.character_id = id
		other.world = world
		add_child(other)
		_stand_in = other
	talk_panel.talk(other, _brain)


## Opens a menu of what the player can do here.
func list_actions() -> void:
	if not _can_play():
		return
	var choices: Array[Array] = []
	for deed in _Deeds.here(_brain):
		choices.append([deed.label, _perform.bind(deed)])
	if choices.is_empty():
		_hud.note(tr("There is nothing to do here."))
	else:
		choices.append([tr("Nothing"), _hud.close_menu])
		_hud.ask(tr("What will you do?"), choices)


func _pick_whom(ids: PackedStringArray) -> void:
	if ids.size() == 1:
		talk_to(ids[0])
		return
	var choices: Array[Array] = []
	for id in ids:
		choices.append([_brain.get_world_node().get_display_name(id), _talk_if_there.bind(id)])
	choices.append([tr("Nobody"), _hud.close_menu])
	_hud.ask(tr("Talk to whom?"), choices)
	for id in ids:
		var other := _brain.get_world_node().get_brain(id)
		if other != null and not other.is_held():
			_waiting.append(other)
			other.hold(false)


## One with no node cannot be held, so it may have walked on while the player chose.
func _talk_if_there(id: String) -> void:
	if id in get_nearby():
		talk_to(id)
	else:
		_hud.note(tr("They have gone."))


func _let_go() -> void:
	for other: Variant in _waiting:
		if _Parts.is_present(other):
			other.release()
	_waiting.clear()


func _take_charge(brain: NpcBrain) -> void:
	_brain = brain
	_hud.quest_log.player = brain
	_hud.tracker.player = brain


func _find_brain() -> NpcBrain:
	for sibling in get_parent().get_children():
		if sibling is NpcBrain:
			return sibling
	return null


func _can_play() -> bool:
	return _Parts.is_present(_brain) and _brain.is_player and _brain.get_fact("alive")


## One with no body may be in a level that is not loaded, so it counts only if it is drawn.
func _can_be_met(id: String) -> bool:
	var world := _brain.get_world_node()
	if not world.get_fact(id, "alive") or world.is_type(id, "player"):
		return false
	if world.get_zone(id) != _brain.get_zone():
		return false
	var brain := world.get_brain(id)
	if brain != null and (brain.get_parent() is Node2D or brain.get_parent() is Node3D):
		return brain.get_parent().is_visible_in_tree()
	return get_tree().get_nodes_in_group(NpcStoryOverlay.GROUP).any(
		func(overlay: NpcStoryOverlay) -> bool: return overlay.is_showing(id)
	)


func _units_per_metre() -> float:
	return _brain.get_world_node().units_per_metre


func _is_key(event: InputEvent, key: Key) -> bool:
	return event is InputEventKey and key != KEY_NONE and event.keycode == key


func _describe_keys() -> String:
	var names := Array(get_nearby().slice(0, MOST_HINTED)).map(
		_brain.get_world_node().get_display_name
	)
	var talk := tr("talk") if names.is_empty() else tr("talk to %s") % " / ".join(names)
	var hints := PackedStringArray([tr("Arrows: walk")] if walks else [])
	for use: Array in [[talk_key, talk], [act_key, tr("do something")], [quests_key, tr("quests")]]:
		if use[0] != KEY_NONE:
			hints.append("%s: %s" % [OS.get_keycode_string(use[0]), use[1]])
	return "      ".join(hints)


func _perform(deed: Dictionary) -> void:
	var step := _brain.perform(deed.action, deed.roles)
	if step.is_running():
		_hud.note(deed.label + "...")
		step.finished.connect(_report.bind(step).unbind(1))
	else:
		_report(step)


func _report(step: NpcStep) -> void:
	_hud.note(_Deeds.outcome_of(step))


func _ask_consent(request: int, _asker: String, text: String) -> void:
	var yes := [tr("Accept"), _answer_consent.bind(request, true)]
	_hud.ask(_Deeds.sentence(text), [yes, [tr("Decline"), _answer_consent.bind(request, false)]])


func _answer_consent(request: int, agrees: bool) -> void:
	if not _brain.answer_consent(request, agrees):
		_hud.note(tr("It is too late for that."))


func _dismiss_stand_in() -> void:
	if is_instance_valid(_stand_in):
		_stand_in.queue_free()
	_stand_in = null
