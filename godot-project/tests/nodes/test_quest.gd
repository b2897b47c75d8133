extends "res://tests/farm_test.gd"

var ann: NpcBrain
var player: NpcBrain


func before_each() -> void:
	super()
	ann = add_brain({"character_id": "ann"})
	player = add_player()
	world.advance(1)


func test_a_quest_goes_from_offer_to_completion() -> void:
	var offers := [record(ann.quest_offered), record(player.quest_offered)]
	var changes := record(world.quest_changed)
	var talk := ann.interact(player)
	var quest: NpcQuest = talk.quest
	var states := record(quest.state_changed)
	assert_eq([talk.kind, talk.text], ["quest_offer", "Would you bring me two crops?"])
	assert_eq(offers, [[[quest]], [[quest]]])
	assert_eq(
		[quest.kind, quest.title, quest.state], ["fetch", "Bring two crops to Ann", "offered"]
	)
	assert_eq([quest.giver, quest.receiver, quest.player], ["ann", "ann", player.get_id()])
	assert_eq(quest.reward, {"nails": 3})

	assert_true(quest.accept())
	assert_eq(quest.get_seconds_left(), 20)
	assert_eq(player.get_quests(), [quest])
	assert_false(quest.is_ready() or quest.complete())
	assert_eq(ann.interact(player).kind, "quest_reminder")

	player.set_fact("crops", 2)
	assert_true(quest.is_ready())
	talk = ann.interact(player)
	assert_eq([talk.kind, talk.quest], ["quest_completed", quest])
	assert_eq(states, [["active"], ["done"]])
	assert_eq(changes.size(), 4)
	assert_eq([player.get_fact("nails"), ann.get_fact("crops"), player.get_quests()], [3, 2, []])


func test_a_declined_quest_cannot_be_accepted() -> void:
	var quest: NpcQuest = ann.interact(player).quest
	assert_true(quest.decline())
	assert_false(quest.accept())
	assert_eq(quest.state, "declined")
	var talk := ann.interact(player)
	assert_eq([talk.kind, talk.text, talk.quest], ["information", "Fine weather.", null])


func test_an_abandoned_quest_says_so() -> void:
	var quest: NpcQuest = ann.interact(player).quest
	quest.accept()
	assert_true(quest.abandon())
	assert_eq([quest.state, quest.failure], ["abandoned", "it was abandoned"])


func test_a_connection_holds_when_the_script_drops_the_quest() -> void:
	player.quest_offered.connect(func(quest: NpcQuest) -> void: quest.accept())
	var states := record(ann.interact(player).quest.state_changed)
	world.advance(401)
	assert_eq(states, [["expired"]])
