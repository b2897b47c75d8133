extends SpeechBox
## Talking to the nearest villager, who stands still until the talk is over.

const PARTING_DISTANCE := PlayerBody.TALKING_DISTANCE + 1.0

@export var player: PlayerBody

var _villager: VillagerBody
var _offer: NpcQuest

@onready var _topics: Topics = %Topics


func _ready() -> void:
	super()
	answered.connect(_answer_offer)
	_topics.discussed.connect(_on_discussed)


func _process(_delta: float) -> void:
	if visible and not _can_go_on():
		close()


func _unhandled_input(event: InputEvent) -> void:
	super(event)
	if visible and (event.is_action_pressed("talk") or event.is_action_pressed("ui_cancel")):
		close()
	elif event.is_action_pressed("talk"):
		_talk_to(player.nearest_villager())


func close() -> void:
	if visible:
		hide()
		_villager.brain.release()


func _talk_to(villager: VillagerBody) -> void:
	if villager == null or not player.brain.get_fact("alive"):
		return
	var reply := villager.brain.interact(player.brain)
	_villager = villager
	_offer = reply.quest if reply.kind == "quest_offer" else null
	_topics.begin(player.brain, villager.brain)
	_reply(reply.text)
	villager.attend_to(player)


func _reply(words: String, remark: String = "") -> void:
	say(_villager.brain.get_display_name(), words, _offer != null)
	%Remark.text = remark
	%Remark.visible = remark != ""


## Changing the subject leaves an offer open, to be heard again at the next talk.
func _on_discussed(words: String, remark: String) -> void:
	_offer = null
	_reply(words, remark)


func _answer_offer(yes: bool) -> void:
	var is_settled := _offer.accept() if yes else _offer.decline()
	if is_settled:
		close()
	else:
		_offer = null
		_reply("Never mind. It can't be done now.")


func _can_go_on() -> bool:
	var are_alive: bool = _villager.is_alive() and player.brain.get_fact("alive")
	return are_alive and player.distance_to(_villager) < PARTING_DISTANCE
