extends RefCounted
## What a player can bring up in any storyworld: news, rumours, lies, "why?" and actions.

const _Deeds := preload("deeds.gd")
const _Lies := preload("lies.gd")
const _Questions := preload("questions.gd")

var _panel: NpcTalkPanel
var _player: NpcBrain
var _other: NpcBrain


func _init(panel: NpcTalkPanel) -> void:
	_panel = panel
	_player = panel.listener
	_other = panel.speaker


## A topic that would lead to an empty list is left out.
func list() -> void:
	var topics: Array[Array] = [[tr("Ask for news"), _ask.bind(null)]]
	if not _Lies.openings(_player).is_empty():
		topics.append([tr("Tell a lie"), _pick_lie])
	if not _rumours().is_empty():
		topics.append([tr("Pass on a rumour"), _pick.bind(tr("Which rumour?"), _rumours())])
	if not _Questions.deeds_of(_other, _player).is_empty():
		topics.append([tr("Ask why"), _pick_deed])
	if not _Deeds.toward(_player, _other.get_id()).is_empty():
		topics.append([tr("Do something"), _pick_action])
	for quest in _player.get_quests():
		if quest.state == "active" and quest.story != 0 and quest.giver != _other.get_id():
			topics.append([tr("Ask: %s") % quest.title, _ask.bind(quest.story)])
	_panel.offer(topics + [[tr("Goodbye"), _panel.close]], "", 2)


func _pick(prompt: String, choices: Array[Array], columns := 1) -> void:
	_panel.say("")
	_panel.offer(choices + [[tr("Back"), list]], prompt, columns)


func _ask(about: Variant) -> void:
	var lines := PackedStringArray()
	for answer: Dictionary in _other.ask(_player, about):
		lines.append(answer.text)
	_conclude("\n".join(lines) if not lines.is_empty() else tr("I have nothing to tell you."))


## The latest first, and each story once, however many have told it.
func _rumours() -> Array[Array]:
	var choices: Dictionary[Array, Array] = {}
	for rumour in _player.get_rumours():
		if rumour.source != "made_up":
			var choice := [_Deeds.sentence(rumour.text), _tell.bind(rumour)]
			choices[[rumour.about, rumour.news, rumour.actor]] = choice
	var latest: Array[Array] = []
	latest.assign(choices.values())
	latest.reverse()
	return latest


func _tell(rumour: Dictionary) -> void:
	_react(_player.tell(_other, rumour), rumour.actor, rumour.text)


func _pick_lie() -> void:
	var choices: Array[Array] = []
	for lie in _Lies.openings(_player):
		var label := tr("Shift the blame: %s") if "rumour" in lie else tr("Make it up: %s")
		choices.append([label % _Lies.describe(lie, _player), _continue_lie.bind(lie)])
	_pick(tr("What will you say?"), choices)


func _continue_lie(lie: Dictionary) -> void:
	var blank := _Lies.next_blank(lie)
	if blank == "":
		_react(_Lies.tell(lie, _player, _other), lie.actor, _Lies.describe(lie, _player, _other))
		return
	var choices: Array[Array] = []
	for id in _Lies.candidates(lie, _player):
		var called := _player.get_world_node().get_display_name(id)
		var choose := _continue_lie.bind(lie.merged({blank: id}, true))
		if id == _player.get_id():
			choices.push_front([tr("Me"), choose])
		else:
			choices.append([called, choose])
	var question := tr("Who did it?") if blank == "actor" else tr("Who goes in the blank?")
	_pick("%s. %s" % [_Lies.describe(lie, _player), question], choices, 3)


func _react(believes: bool, blamed: String, words: String) -> void:
	var answer := tr("You don't say!") if believes else tr("I don't believe that.")
	# The guilty believe it, but would hardly let that show.
	if blamed == _other.get_id():
		answer = tr("Me? How dare you!")
	_conclude(answer, tr('You said: "%s."') % _Deeds.sentence(words))


func _pick_deed() -> void:
	var choices: Array[Array] = []
	for deed in _Questions.deeds_of(_other, _player):
		choices.append([deed.text, _ask_why.bind(deed)])
	_pick(tr("Why did this happen?"), choices)


func _ask_why(deed: Dictionary) -> void:
	_conclude(_Questions.answer(deed, _other, _player))


func _pick_action() -> void:
	var choices: Array[Array] = []
	for deed in _Deeds.toward(_player, _other.get_id()):
		choices.append([deed.label, _perform.bind(deed)])
	_pick(tr("What will you do?"), choices)


## The other stays held until the step is over, so that it does not walk out of reach.
func _perform(deed: Dictionary) -> void:
	var step := _player.perform(deed.action, deed.roles)
	if step.is_running():
		_panel.offer([[tr("Goodbye"), _panel.close]], deed.label + "...")
		step.finished.connect(_report.bind(step).unbind(1))
	else:
		_report(step)


func _report(step: NpcStep) -> void:
	_conclude("", _Deeds.outcome_of(step))


func _conclude(words: String, remark := "") -> void:
	# A handler of what was said may have ended the talk.
	if not is_instance_valid(_other) or _panel.speaker != _other:
		return
	# A quest that these words have settled needs no second talk.
	for quest in _player.get_quests():
		if quest.state == "active" and quest.receiver == _other.get_id() and quest.is_ready():
			words = _other.interact(_player).get("text", words)
			break
	list()
	_panel.say(words, remark)
