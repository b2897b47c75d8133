extends "res://tests/farm_test.gd"
## The base of tests that run on the town storyworld, with a brain for everyone and a player.

const AN_HOUR := 200

var thief: NpcBrain
var vic: NpcBrain
var wit: NpcBrain
var gus: NpcBrain
var patsy: NpcBrain
var law: NpcBrain
var hero: NpcBrain
var post: NpcMessageManager
var events: Array[Dictionary] = []


func before_each() -> void:
	world = add_world(FIXTURES + "town.xml")
	world.event_happened.connect(func(event: Dictionary) -> void: events.append(event))
	for id: String in ["thief", "vic", "wit", "gus", "patsy", "law"]:
		set(id, add_brain({"character_id": id}))
	hero = add_player(Vector3(0, 0, -100), {"character_id": "hero", "display_name": "Hero"})
	post = world.get_message_manager()


## Thief robs Vic before some witnesses, or with [code]null[/code] before all in sight. Returns the
## event's number.
func robbery(witnesses: Variant) -> int:
	thief.set_fact("place", vic.get_fact("place"))
	var step := thief.perform("rob", {"victim": vic})
	if witnesses != null:
		assert_true(step.set_witnesses(witnesses))
	step.finish()
	assert_true(step.succeeded, step.reason)
	thief.set_fact("place", "room1")
	return latest({"kind": "did", "action": "rob"}).id


## The first gossips to the second for a while, in the square.
func meet(teller: NpcBrain, listener: NpcBrain) -> void:
	var rooms := {teller: teller.get_fact("place"), listener: listener.get_fact("place")}
	for brain: NpcBrain in rooms:
		brain.set_fact("place", "square")
	teller.set_fact("talks", true)
	world.advance(AN_HOUR)
	teller.set_fact("talks", false)
	for brain: NpcBrain in rooms:
		brain.set_fact("place", rooms[brain])


func advance_until_jailed(brain: NpcBrain) -> void:
	for _hour in 48:
		if not brain.get_fact("jailed"):
			world.advance(AN_HOUR)
	assert_true(brain.get_fact("jailed"), brain.get_id() + " was never jailed")


## The last event that has all these fields, or an empty dictionary.
func latest(fields: Dictionary) -> Dictionary:
	var has_them := func(event: Dictionary) -> bool: return event.merged(fields, true) == event
	var index := events.rfind_custom(has_them)
	return events[index] if index >= 0 else {}


func believed_by(brain: NpcBrain) -> Array:
	return texts(brain.get_rumours().filter(func(it: Dictionary) -> bool: return it.believed))


func texts(records: Array) -> Array:
	return records.map(func(it: Dictionary) -> String: return it.text)
