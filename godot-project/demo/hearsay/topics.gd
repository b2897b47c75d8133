class_name VillageTopics
extends Node
## What the player can bring up with a villager: questions, rumours, lies and accusations.

## The player has asked a villager why it did something.
signal asked_why

const CRIMES: Array[String] = ["theft", "assault", "killing"]

@export var deeds: KnownDeeds

var _panel: NpcTalkPanel
var _picker: Picker
var _player: NpcBrain
var _listener: NpcBrain
var _world: NpcWorld
var _last_said: String


func _unhandled_input(event: InputEvent) -> void:
	if _picker != null and _picker.is_picking() and Controls.is_shortcut(event, &"go_back", self):
		_list_topics()


func begin(panel: NpcTalkPanel) -> void:
	_panel = panel
	_player = panel.listener
	_listener = panel.speaker
	_world = _player.get_world_node()
	_picker = Picker.new(panel, _world)
	if not _player.told.is_connected(_on_told):
		_player.told.connect(_on_told)
	_list_topics()


func _list_topics() -> void:
	var topics: Array[Array] = [
		["Lie: make up a crime", _pick_invention],
		["Lie: shift the blame", _pick_known.bind("For which crime?", _is_crime, _pick_scapegoat)],
		["Ask for news", _ask.bind(null)],
		["Ask about someone", _picker.pick_person.bind("About whom?", _only(_listener), _ask)],
		["Ask why they did it", _pick_deed],
		["Pass on a rumour", _pick_any_rumour],
		["Accuse someone aloud", _pick_known.bind("Of what?", _blames_the_living, _accuse)],
	]
	_picker.pick_topic(_quest_topics() + topics)


## Offering to help, and the steps of a quest that are taken by talking to this villager.
func _quest_topics() -> Array[Array]:
	var topics: Array[Array] = []
	if _panel.quest_on_offer == null and _listener.has_quest_for(_player):
		topics.append(["Offer to help", _offer_help])
	for quest in _player.get_quests():
		var is_inquiry := quest.state == "active" and quest.story != 0
		if is_inquiry and quest.giver != _listener.get_id():
			topics.append(["Ask: " + quest.title, _ask.bind(quest.story)])
		for route: Array in quest.routes if is_inquiry else []:
			var step: Dictionary = route[0] if not route.is_empty() else {}
			if "rumour" in step and step.destination == _listener.get_id():
				topics.append([step.text, _tell.bind(step.rumour)])
	return topics


func _offer_help() -> void:
	_panel.propose(_listener.offer_quest(_player))
	_list_topics()


func _ask(about: Variant) -> void:
	var lines := PackedStringArray()
	for answer: Dictionary in _listener.ask(_player, about):
		lines.append(answer.text)
	var shrug := "I've no news for you." if about == null else "I couldn't tell you."
	_conclude("\n".join(lines) if not lines.is_empty() else shrug, "")


func _pick_deed() -> void:
	var choices: Array[Array] = []
	for deed: Dictionary in deeds.get_deeds(_listener.get_id()):
		choices.append([deed.question, _ask_why.bind(deed)])
	_picker.pick(
		"Ask what?" if not choices.is_empty() else "You have seen nothing yet.", choices, 1
	)


func _ask_why(deed: Dictionary) -> void:
	_panel.say(deed.answer)
	var choices: Array[Array] = [["Back to the topics", _list_topics]]
	if not deed.trail.is_empty():
		choices.push_front(["Trace it back (author's view)", _trace.bind(deed)])
	_picker.pick("What next?", choices)
	asked_why.emit()


func _trace(deed: Dictionary) -> void:
	var heading := "Author's view: what really happened, whoever knows it.\n"
	_panel.say(deed.answer, heading + "\n".join(deed.trail))
	_picker.pick("What next?", [["Back to the topics", _conclude.bind(deed.answer, "")]])


func _pick_any_rumour() -> void:
	_picker.pick_rumour("Which rumour?", _player.get_rumours(), _tell)


func _tell(rumour: Dictionary) -> void:
	_react(_player.tell(_listener, rumour), rumour.actor)


func _accuse(rumour: Dictionary) -> void:
	var believers := PackedStringArray()
	for id in _player.accuse(rumour):
		believers.append(_world.get_display_name(id))
	var verdict := "Nobody seems to believe you."
	if not believers.is_empty():
		verdict = "You seem to have convinced %s." % ", ".join(believers)
	var is_accused: bool = rumour.actor == _listener.get_id()
	_conclude("Me? How dare you!" if is_accused else "That's a grave thing to say.", verdict)


func _pick_scapegoat(crime: Dictionary) -> void:
	var prompt: String = crime.text + ". Whom will you blame?"
	_picker.pick_person(prompt, [crime.actor, crime.target, _player.get_id()], _frame.bind(crime))


func _frame(scapegoat: String, crime: Dictionary) -> void:
	var lie := crime.duplicate()
	lie.actor = scapegoat
	_tell(lie)


func _pick_invention() -> void:
	var crimes: Array[Array] = [
		["A theft", _pick_culprit.bind("theft")], ["An assault", _pick_culprit.bind("assault")]
	]
	_picker.pick("What will you say happened?", crimes)


func _pick_culprit(news: String) -> void:
	_picker.pick_person("Who did it?", _only(_player), _pick_victim.bind(news))


func _pick_victim(culprit: String, news: String) -> void:
	_picker.pick_person("To whom?", [culprit], _invent.bind(culprit, news))


func _invent(victim: String, culprit: String, news: String) -> void:
	_react(_player.lie(_listener, news, culprit, victim), culprit)


func _react(believes: bool, blamed: String) -> void:
	var listener := _listener.get_display_name()
	# The guilty believe it, but would hardly let that show.
	if blamed == _listener.get_id():
		_conclude("Me? How dare you!", "%s denies it." % listener)
	elif believes:
		_conclude("You don't say!", "%s seems to believe you." % listener)
	else:
		_conclude("A likely story.", "%s does not seem to believe you." % listener)


func _on_told(_to: String, rumour: Dictionary) -> void:
	_last_said = 'You said: "%s." ' % rumour.text


func _conclude(words: String, verdict: String) -> void:
	_list_topics()
	_panel.say(words, _last_said + verdict if verdict != "" else "")
	_last_said = ""


func _pick_known(prompt: String, suits: Callable, then: Callable) -> void:
	_picker.pick_rumour(prompt, _player.get_rumours().filter(suits), then)


func _is_crime(rumour: Dictionary) -> bool:
	return rumour.news in CRIMES and rumour.source != "made_up"


func _blames_the_living(rumour: Dictionary) -> bool:
	return rumour.actor not in ["", _player.get_id()] and _world.get_fact(rumour.actor, "alive")


func _only(brain: NpcBrain) -> Array[String]:
	return [brain.get_id()]
