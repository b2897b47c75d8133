extends NpcTalkPanel
## The addon's talk panel, opened by a key on the nearest villager, with the village's topics.

const PARTING_DISTANCE := PlayerBody.TALKING_DISTANCE + 1.0

@export var player: PlayerBody


func _process(delta: float) -> void:
	super(delta)
	if visible and player.distance_to(speaker.get_parent().figure) > PARTING_DISTANCE:
		close()


## The talk key would otherwise press whichever button has the focus.
func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_action("talk"):
		get_viewport().set_input_as_handled()
		_unhandled_input(event)


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"talk"):
		close()
	elif Controls.is_shortcut(event, &"talk", self):
		_talk_to(player.nearest_villager())
	elif quest_on_offer != null and Controls.is_shortcut(event, &"answer_yes", self):
		answer(true)
	elif quest_on_offer != null and Controls.is_shortcut(event, &"answer_no", self):
		answer(false)


func _talk_to(villager: VillagerBody) -> void:
	if villager != null and player.brain.get_fact("alive"):
		talk(villager.brain, player.brain)
		villager.attend_to(player)
		$Topics.begin(self)
		for quest in player.brain.get_quests():
			if not quest.became_ready.is_connected(_hand_in):
				quest.became_ready.connect(_hand_in, CONNECT_DEFERRED)


## A quest that is settled by what the player has just said needs no second talk.
func _hand_in() -> void:
	for quest in player.brain.get_quests():
		if visible and quest.is_ready() and quest.receiver == speaker.get_id():
			_talk_to(speaker.get_parent())
