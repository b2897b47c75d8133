extends Node3D
## Tim's broken mainframe: lets the player talk to, or work on, whoever or whatever is nearest.

const REACH := 2.6
## What the player may try on each person or thing, and the roles that go with it.
const DOINGS: Dictionary[String, Dictionary] = {
	"tim": {},
	"john": {"become_trustworthy": {"asker": "john"}, "steal": {"item": "board"}},
	"old_mainframe": {"reprogram": {}, "repair": {"item": "board"}},
	"chest": {"take": {"item": "manual"}},
}

@onready var _world: NpcWorld = %World
@onready var _player: PlayerBody = %Player
@onready var _talk: NpcTalkPanel = %Conversation


func _ready() -> void:
	_world.event_happened.connect(_on_event_happened)
	%News.add_line("Smoke is rising from Tim's mainframe. Go and ask him about it.")


func _process(_delta: float) -> void:
	var near := _nearest()
	var offers: Dictionary[StringName, String] = {}
	if near != "":
		var verb := "Talk to " if _world.is_type(near, "character") else "Look at "
		offers[&"talk"] = verb + _world.get_display_name(near)
	else:
		_talk.close()
		%Thing.close()
	if _has("manual"):
		offers[&"act"] = "Read the handbook"
	%Prompt.captions = offers
	%Prompt.visible = not offers.is_empty() and get_viewport().gui_get_focus_owner() == null
	var carried := ["manual", "board"].filter(_has).map(_world.get_display_name)
	%Carried.text = "You carry " + (" and ".join(carried) if not carried.is_empty() else "nothing")


func _unhandled_input(event: InputEvent) -> void:
	if Controls.is_shortcut(event, &"talk", self) and _nearest() != "":
		_approach(_nearest())
	elif Controls.is_shortcut(event, &"act", self) and _has("manual"):
		_perform("read", {"item": "manual"})
	elif event.is_action_pressed("answer_yes") or event.is_action_pressed("answer_no"):
		_talk.answer(event.is_action_pressed("answer_yes"))
	elif _world.get_ending() != "" and Controls.is_shortcut(event, &"restart", self):
		get_tree().reload_current_scene.call_deferred()


func _approach(id: String) -> void:
	var choices: Array[Array] = []
	for action: String in DOINGS[id]:
		if action in _player.brain.available_actions(id):
			var label := _player.brain.describe_action(action, DOINGS[id][action])
			choices.append([PlainText.sentence(label), _perform.bind(action, DOINGS[id][action])])
	if _world.is_type(id, "character"):
		_talk.talk(_world.get_brain(id), _player.brain)
		_talk.offer(choices + [["Goodbye", _talk.close]])
	else:
		%Thing.open(PlainText.sentence(_world.get_display_name(id)), choices)


func _perform(action: String, roles: Dictionary) -> void:
	_talk.close()
	%Thing.close()
	var step := _player.brain.perform(action, roles)
	if not step.is_running() and not step.succeeded:
		%News.add_line("Not done: %s." % step.reason)


func _nearest() -> String:
	var here := Vector2(_player.position.x, _player.position.z)
	var nearest := ""
	var limit := REACH
	for id in DOINGS:
		if _world.get_position(id).distance_to(here) < limit:
			nearest = id
			limit = _world.get_position(id).distance_to(here)
	return nearest


func _has(item: String) -> bool:
	return _world.get_fact(item, "holder") == _player.brain.get_id()


func _on_event_happened(event: Dictionary) -> void:
	if event.kind == "ended":
		%Ending.text = event.text + Controls.spell("\n{restart} starts again, to try another way.")
		%Ending.show()
