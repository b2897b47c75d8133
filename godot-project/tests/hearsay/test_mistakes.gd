extends "town_test.gd"
## A mistaken call says what is wrong, and changes nothing.

var rumour: Dictionary
var events_before: int


func before_each() -> void:
	super()
	robbery([wit])
	rumour = wit.get_rumours()[0]
	events_before = events.size()


func test_a_bad_rumour_is_not_told() -> void:
	var numbered: Dictionary[int, int] = {1: 2}
	var bad := {
		"expected a rumour, which is a dictionary, got Nil": null,
		"the rumour has no `about`": numbered,
		"the rumour has no `actor`": {"about": rumour.about, "news": "theft"},
		"the rumour's `about`: expected an event's number": rumour.merged({"about": "x"}, true),
		"the rumour's `about`: events are numbered from 1": rumour.merged({"about": -1}, true),
		"the rumour's `news`: unknown news `thef`": rumour.merged({"news": "thef"}, true),
		"the rumour's `actor`: expected an id or a node": rumour.merged({"actor": 3}, true),
		"`square` is not a character": rumour.merged({"actor": "square"}, true),
	}
	for complaint: String in bad:
		expect_error("NpcBrain.tell: " + complaint)
		expect_error("NpcBrain.accuse: " + complaint)
		assert_false(wit.tell(gus, bad[complaint]))
		assert_eq(wit.accuse(bad[complaint]), [])
	assert_eq(events.size(), events_before)


func test_talk_needs_two_characters_and_something_to_say() -> void:
	expect_error("NpcBrain.tell: a character cannot talk to itself")
	assert_false(wit.tell(wit, rumour))
	expect_error("NpcBrain.ask: `square` is not a character")
	assert_eq(wit.ask("square"), [])
	expect_error("NpcBrain.ask: expected an id or a node, got bool")
	assert_eq(wit.ask(hero, true), [])
	expect_error("NpcBrain.accuse: the rumour names nobody")
	assert_eq(vic.accuse(vic.get_rumours()[0]), [])
	expect_error("NpcBrain.lie: unknown news `arson`")
	assert_false(hero.lie(gus, "arson", patsy, vic))
	expect_error("NpcBrain.lie: a lie cannot be invented")
	assert_false(hero.lie(gus, "lie", patsy, vic))
	assert_eq(events.size(), events_before)


func test_the_dead_say_nothing_and_that_is_no_mistake() -> void:
	post.report_death(wit)
	assert_eq([wit.ask(hero), wit.tell(gus, rumour), gus.get_rumours()], [[], false, []])


func test_witnesses_are_an_array_of_characters() -> void:
	var gone := Node.new()
	var with_a_freed_node := [gus, gone]
	gone.free()
	expect_error("NpcBrain.set_watchers: expected an array of ids or nodes, got String")
	thief.set_watchers("gus")
	expect_error("NpcMessageManager.report: the node has been freed")
	assert_false(post.report("rob", thief, {"victim": vic}, true, with_a_freed_node))
	expect_error("NpcMessageManager.report_death: `square` is not a character")
	assert_false(post.report_death(vic, thief, ["square"]))
	assert_eq(events.size(), events_before)
	thief.set_fact("place", "room2")
	expect_error("NpcStep.set_witnesses: expected an id or a node, got Nil")
	assert_false(thief.perform("rob", {"victim": vic}).set_witnesses([null]))


func test_why_needs_an_events_number_and_a_depth() -> void:
	expect_error("NpcWorld.why: events are numbered from 1, so none is 1.5")
	assert_eq(world.why(1.5), [])
	expect_error("NpcWorld.why: the depth cannot be negative")
	assert_eq(world.why(rumour.about, null, -1), [])
	expect_error("NpcWorld.why: `square` is not a character")
	assert_eq(world.why(rumour.about, "square"), [])
	assert_eq(world.why(1_000_000), [], "it has yet to happen")


func test_bad_names_and_settings_are_refused() -> void:
	expect_error("NpcBrain.get_belief: `trust` is a relation")
	assert_eq(wit.get_belief(vic, "trust"), null)
	expect_error("NpcWorld.noise: unknown noise `omision`; did you mean `omission`?")
	world.noise = "omision"
	world.keep_every_event = true
	expect_error("NpcWorld.keep_every_event: it stays on")
	world.keep_every_event = false
	assert_eq([world.noise, world.keep_every_event], ["both", true])
