extends "town_test.gd"
## Rumours as scripts hear them, and what a player can do with them.

const Page := preload("res://tests/manual/page.gd")


func test_a_telling_is_signalled_on_the_teller_and_the_listener() -> void:
	var seen := record(wit.heard)
	var told := record(wit.told)
	var heard := record(gus.heard)
	var theft := robbery([wit])
	assert_eq([seen[0][0].source, seen[0][0].confidence], ["seen", 1.0])
	assert_true(wit.tell(gus, seen[0][0]))
	var said := {"about": theft, "news": "theft", "actor": "thief", "target": "vic"}
	said.merge({"place": "room2", "day": 1, "witness": "wit"})
	said.merge({"time": "06:00", "until": "06:00", "alone": false})
	said.merge({"roles": {"victim": "vic"}, "amount": 0.0})
	said.merge({"text": "Thief robbed Vic", "key": "news.theft.says"})
	assert_eq(told, [["gus", said]])
	var held := said.merged({"source": "told", "teller": "wit", "tick": 0, "hops": 1})
	held.merge({"cause": latest({"kind": "told"}).id, "confidence": 0.8, "believed": true})
	held.merge({"began": 0, "ended": 0, "is_whereabouts": false})
	assert_eq([heard, gus.get_rumours()], [[[held]], [held]])
	wit.tell(gus, seen[0][0])
	assert_eq([told.size(), heard.size()], [2, 1], "the same story is not news twice")


func test_a_handler_can_pass_on_what_it_has_just_heard() -> void:
	wit.heard.connect(func(rumour: Dictionary) -> void: wit.tell(gus, rumour))
	gus.heard.connect(func(rumour: Dictionary) -> void: gus.tell(hero, rumour))
	robbery([wit])
	assert_eq([hero.get_rumours()[0].hops, hero.get_rumours()[0].teller], [2, "gus"])


func test_every_account_that_agrees_is_believed_and_no_rival_is() -> void:
	robbery([wit, gus])
	for teller: NpcBrain in [wit, gus]:
		teller.tell(hero, teller.get_rumours()[0])
	thief.ask(hero, wit.get_rumours()[0])
	var accounts := hero.get_rumours().filter(func(it: Dictionary) -> bool: return it.news != "lie")
	var gist := func(it: Dictionary) -> Array: return [it.actor, it.believed]
	assert_eq(accounts.map(gist), [["thief", true], ["thief", true], ["patsy", false]])


func test_a_player_asks_for_news_about_a_person_and_about_an_event() -> void:
	var theft := robbery([wit])
	var answers := wit.ask(hero)
	assert_eq(texts(answers), ["Thief robbed Vic. I know it for a fact."])
	assert_eq(answers[0].rumour, hero.get_rumours()[0])
	assert_eq(wit.ask(hero), [], "it is no longer news")
	for about: Variant in [thief, "vic", theft, answers[0].rumour]:
		assert_eq(wit.ask(hero, about)[0], answers[0])
	assert_eq(wit.ask(hero, theft + 1000), [])


func test_an_answer_that_adds_nothing_still_has_every_field() -> void:
	var theft := robbery([wit, hero])
	var rumour: Dictionary = wit.ask(hero, theft)[0].rumour
	assert_true(rumour.has_all(hero.get_rumours()[0].keys()))
	assert_eq([rumour.teller, rumour.confidence, rumour.believed], ["wit", 0.0, true])


func test_whereabouts_are_an_answer_with_no_rumour() -> void:
	world = add_world("village")
	world.include_cast = true
	var farmer := add_brain({"character_id": "farmer1"})
	var friend := add_brain({"character_id": "farmer2"})
	var player := add_player(Vector3(500, 0, 500))
	friend.set_fact("place", farmer.get_fact("place"))
	friend.hold()
	world.advance(5)
	var answer: Dictionary = farmer.ask(player, friend).back()
	assert_eq(answer.rumour, null)
	assert_contains(answer.text, friend.get_display_name())
	assert_eq(player.get_belief(friend, "place"), friend.get_fact("place"))


func test_a_rude_question_gets_a_spiteful_lie() -> void:
	assert_eq(wit.ask(hero, robbery([wit]), true)[0].rumour.actor, "patsy")
	assert_eq(latest({"kind": "lied"}).motive, "spite")


func test_a_player_passes_on_a_rumour_even_after_json_or_the_culprits_leaving() -> void:
	robbery([wit])
	var rumour: Dictionary = wit.ask(hero)[0].rumour
	assert_true(hero.tell(gus, JSON.parse_string(JSON.stringify(rumour))))
	world.remove_character(thief)
	var typed: Dictionary[StringName, Variant] = {}
	typed.assign(rumour)
	assert_true(hero.tell(patsy, typed))
	assert_eq([believed_by(gus), believed_by(patsy)], [["Thief robbed Vic"], ["Thief robbed Vic"]])
	assert_eq(latest({"kind": "lied"}), {})
	assert_false(law.tell(gus, rumour), "he never heard of it")


func test_a_made_up_story_fools_a_stranger_but_not_its_victim() -> void:
	assert_true(hero.lie(gus, "theft", patsy, vic))
	assert_eq(believed_by(gus), ["Patsy robbed Vic"])
	assert_eq([hero.get_rumours()[0].source, believed_by(hero)], ["made_up", []])
	assert_false(hero.lie(vic, "theft", patsy, vic))
	assert_eq(vic.get_relation("trust", hero), 3)


func test_a_false_accusation_is_caught_by_a_witness_who_spreads_the_word() -> void:
	robbery([wit])
	var rumour: Dictionary = wit.ask(hero)[0].rumour
	rumour.actor = patsy
	for brain: NpcBrain in [wit, gus]:
		brain.set_fact("place", "square")
	# No tick runs after the move, so the call itself must find the body.
	hero.get_parent().position = Vector3.ZERO
	assert_eq(hero.accuse(rumour), ["gus"])
	assert_eq(latest({"kind": "exposed", "actor": "wit"}).get("target"), "hero")
	assert_eq(wit.get_relation("trust", hero), 3)
	var charge: Dictionary = wit.get_rumours().back()
	assert_eq([charge.news, charge.actor, charge.target], ["lie", "hero", "patsy"])
	assert_true(wit.tell(vic, charge))
	assert_contains(believed_by(vic), "Hero lied about Patsy")


func test_a_belief_about_a_private_fact_can_differ_from_the_truth() -> void:
	assert_eq([thief.get_belief(vic, "gold"), thief.get_beliefs()], [9, []])
	assert_eq(vic.get_belief(vic, "gold"), 20)
	var theft := robbery([])
	assert_eq([thief.get_belief("vic", "gold"), vic.get_fact("gold")], [8, 19])
	var learnt: Dictionary = thief.get_beliefs()[0]
	assert_eq([learnt.text, learnt.source, learnt.cause], ["vic.gold = 8", "inferred", theft])
	vic.set_relation("trust", thief, 1)
	assert_eq(vic.get_belief(vic, "trust", thief), 1)
	assert_eq(gus.get_belief(vic, "trust", thief), 8)


func test_the_manuals_example_frames_a_scapegoat() -> void:
	var script := GDScript.new()
	script.source_code = Page.new("docs/scripting-hearsay.md").get_later_scripts()[0]
	assert_eq(script.reload(), OK)
	robbery([hero])
	assert_true(script.new().frame(hero, law, hero.get_rumours()[0], "patsy"))
	advance_until_jailed(patsy)
	assert_eq(latest({"kind": "lied"}).actor, "hero")
