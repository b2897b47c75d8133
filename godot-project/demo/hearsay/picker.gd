class_name Picker
extends RefCounted
## Has the player pick a topic, a person or a rumour in a talk panel.

var _panel: NpcTalkPanel
var _world: NpcWorld
var _is_past_topics := false


func _init(panel: NpcTalkPanel, world: NpcWorld) -> void:
	_panel = panel
	_world = world


## Whether there is a list of topics to go back to.
func is_picking() -> bool:
	return _is_past_topics and _panel.visible


func pick_topic(topics: Array) -> void:
	_is_past_topics = false
	_panel.offer(topics + [["Goodbye", _panel.close]], "", 2)


func pick(prompt: String, choices: Array[Array], columns: int = 2) -> void:
	_is_past_topics = true
	_panel.offer(choices, prompt + Controls.spell(" ({go_back} goes back)"), columns)


## Calls [param then] with the id of anyone but those in [param except].
func pick_person(prompt: String, except: Array[String], then: Callable) -> void:
	var choices: Array[Array] = []
	for id in _world.get_ids():
		if id not in except:
			choices.append([_world.get_display_name(id), then.bind(id)])
	pick(prompt, choices, 3)


## Calls [param then] with one of [param rumours]. The latest comes first.
func pick_rumour(prompt: String, rumours: Array[Dictionary], then: Callable) -> void:
	var choices: Array[Array] = []
	var listed: Array[Array] = []
	for rumour in rumours:
		var story := [rumour.about, rumour.news, rumour.actor]
		if story not in listed:
			listed.append(story)
			var note: String = "your lie" if rumour.source == "made_up" else "day %d" % rumour.day
			choices.push_front(["%s (%s)" % [rumour.text, note], then.bind(rumour)])
	pick(prompt if not choices.is_empty() else "You know of nothing like that yet.", choices, 1)
