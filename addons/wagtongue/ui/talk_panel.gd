@icon("../icons/NpcTalkPanel.svg")
class_name NpcTalkPanel
extends PanelContainer
## A conversation: shows what a character says, offers its quest, and lists your own topics.
##
## Call [method talk] when the player wants to speak to someone. The character stands still until
## the panel closes. No talk outlives a load or a restart.

## A talk has begun. [param reply] is what [method NpcBrain.interact] gave.
signal opened(reply: Dictionary)
## The player has accepted or declined a quest.
signal answered(quest: NpcQuest, accepted: bool)
## The talk is over, and the character has been released.
signal closed

const _Parts := preload("parts.gd")
const _Topics := preload("topics.gd")

## Whether each talk lists the ready-made topics: news, lies, rumours, "why?" and actions.
@export var has_topics := false

## Who is speaking, or null.
var speaker: NpcBrain
## Whom they are speaking to, or null.
var listener: NpcBrain
## The quest that waits for an answer, or null.
var quest_on_offer: NpcQuest

var _is_talking := false
var _world: NpcWorld
var _topics: _Topics
var _rows := _Parts.column(self)
var _name := _Parts.label(_rows, &"NpcHeading")
var _words := _Parts.label(_rows, &"NpcWords")
var _remark := _Parts.label(_rows, &"NpcNote")
var _title := _Parts.label(_rows, &"NpcTitle")
var _terms := _Parts.label(_rows, &"NpcNote")
var _answers := HBoxContainer.new()
var _accept := _Parts.button(_answers, answer.bind(true))
var _decline := _Parts.button(_answers, answer.bind(false))
var _prompt := _Parts.label(_rows, &"NpcTitle")
var _choices := NpcChoiceList.new()


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	custom_minimum_size.x = 520.0
	_terms.add_sibling(_answers)
	_rows.add_child(_choices)
	_accept.name = "Accept"
	_decline.name = "Decline"
	for choice: Button in [_accept, _decline]:
		choice.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	hide()
	hidden.connect(close)


func _process(_delta: float) -> void:
	if visible and not (_can_talk(speaker) and _can_talk(listener)):
		close()


func _exit_tree() -> void:
	close()


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		close()


## Has [param player] speak to [param character], ending any other talk. Talking also hands in a
## quest that is ready.
func talk(character: NpcBrain, player: NpcBrain) -> void:
	close()
	if character == null or player == null:
		push_error("NpcTalkPanel.talk needs two brains: the character's, then the player's.")
		return
	var reply := character.interact(player)
	if reply.is_empty() or not _Parts.is_present(character):
		return
	_is_talking = true
	speaker = character
	listener = player
	character.hold(false)
	_world = character.get_world_node()
	_world.loaded.connect(_break_off)
	_world.restarted.connect(_break_off)
	_Parts.write(_name, character.get_display_name())
	show()
	say(reply.text if reply.text != "" else "...")
	offer([[tr("Goodbye"), close]])
	if has_topics:
		_topics = _Topics.new(self)
		_topics.list()
	_show_offer(reply.quest if reply.kind == "quest_offer" else null)
	opened.emit(reply)


## Replaces the character's words. [param remark] is a note below them. A quest on offer is put
## aside, and comes up again at the next talk.
func say(words: String, remark: String = "") -> void:
	_Parts.write(_words, words)
	_Parts.write(_remark, remark)
	_show_offer(null)


## Replaces the player's choices. Each is a label and the [Callable] that it calls.
func offer(choices: Array, prompt: String = "", columns: int = 1) -> void:
	var is_deciding := _accept.has_focus()
	_Parts.write(_prompt, prompt)
	_choices.columns = maxi(columns, 1)
	_choices.offer(choices)
	if is_deciding:
		_accept.grab_focus()


## Has the character ask for [param quest], as it comes from [method NpcBrain.offer_quest].
func propose(quest: NpcQuest) -> void:
	if quest != null and speaker != null:
		say(quest.description)
		_show_offer(quest)


## Accepts or declines the quest on offer, if there is one, and ends the talk.
func answer(accepts: bool) -> void:
	var quest := quest_on_offer
	if quest == null:
		return
	if quest.accept() if accepts else quest.decline():
		close()
		answered.emit(quest, accepts)
	else:
		say(tr("Never mind. It can't be done now."))


## Ends the talk, and lets the character carry on.
func close() -> void:
	if not _is_talking:
		hide()
		return
	_is_talking = false
	if is_instance_valid(_world):
		_world.loaded.disconnect(_break_off)
		_world.restarted.disconnect(_break_off)
	var released := speaker if _Parts.is_present(speaker) else null
	speaker = null
	listener = null
	quest_on_offer = null
	hide()
	if released != null:
		released.release()
	closed.emit()


## The speaker is not released, since it is now whatever the save or the new story says.
func _break_off(_load_report: PackedStringArray = []) -> void:
	speaker = null
	close()


func _show_offer(quest: NpcQuest) -> void:
	var is_deciding := _accept.has_focus() or _decline.has_focus()
	quest_on_offer = quest
	_Parts.write(_title, quest.title if quest != null else "")
	var terms := [quest.reason, _Parts.reward_of(quest)] if quest != null else []
	if quest != null:
		terms.erase(quest.description)
	_Parts.write(_terms, "  ".join(terms).strip_edges())
	_accept.text = tr("Accept")
	_decline.text = tr("Decline")
	_answers.visible = quest != null
	if quest != null and is_visible_in_tree():
		_accept.grab_focus()
	elif is_deciding:
		_choices.focus_first()


func _can_talk(brain: Variant) -> bool:
	return _Parts.is_present(brain) and brain.get_fact("alive")
