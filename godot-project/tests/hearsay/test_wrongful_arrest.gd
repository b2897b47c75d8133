extends "town_test.gd"
## The thief's lie reaches the law through Gus, and Patsy pays for it.

var theft: int


func before_each() -> void:
	super()
	theft = robbery([wit])
	meet(thief, gus)


func test_a_lie_jails_the_innocent_is_exposed_and_costs_the_liar_trust() -> void:
	assert_eq(believed_by(wit), ["Thief robbed Vic"])
	assert_eq(believed_by(vic), ["Someone robbed Vic"])
	assert_eq(believed_by(gus), ["Patsy robbed Vic"])
	_arrest_patsy()
	assert_eq(believed_by(law), ["Patsy robbed Vic"])
	assert_eq(law.get_relation("trust", thief), 8)

	assert_true(wit.tell(law, wit.get_rumours()[0]))
	advance_until_jailed(thief)
	assert_eq(latest({"kind": "exposed", "actor": "law"}).get("target"), "thief")
	assert_eq(believed_by(law), ["Thief robbed Vic", "Thief lied about Patsy"])
	assert_eq(latest({"action": "release"}).get("text"), "Law released Patsy.")
	assert_false(patsy.get_fact("jailed"))
	assert_true(law.get_relation("trust", thief) < 8)


func test_why_leads_from_the_arrest_to_the_lie_and_the_theft() -> void:
	var arrest := _arrest_patsy()
	var chain := world.why(arrest)
	var expected := [
		"Law arrested Patsy.",
		"Law decided to see Patsy punished.",
		"Gus told Law that Patsy robbed Vic.",
		"Thief lied to Gus that Patsy robbed Vic.",
		"Thief robbed Vic.",
	]
	assert_eq(texts(chain), expected)
	assert_eq(chain.map(func(it: Dictionary) -> int: return it.depth), [0, 1, 2, 3, 4])
	assert_eq(chain.back().id, theft)
	assert_eq(texts(world.why(arrest, null, 1)), expected.slice(0, 2))


func test_a_knower_traces_only_what_it_knows_as_it_knows_it() -> void:
	var arrest := _arrest_patsy()
	assert_eq(texts(world.why(arrest, law)).back(), "Gus told Law that Patsy robbed Vic.")
	assert_eq(texts(world.why(arrest, "patsy")), ["Law arrested Patsy."])
	assert_eq(world.why(theft, hero), [])
	var telling: Dictionary = world.why(theft, gus)[0]
	assert_eq([telling.kind, telling.text], ["told", "Thief told Gus that Patsy robbed Vic."])
	assert_false(telling.has("motive"))


func test_the_event_of_a_lie_has_its_motive_and_its_claim() -> void:
	var lie := latest({"kind": "lied"})
	assert_eq([lie.news, lie.motive, lie.key], ["theft", "cover_up", "line.lied"])
	assert_eq([lie.claim.about, lie.claim.actor, lie.claim.witness], [theft, "patsy", "thief"])
	assert_false(latest({"id": theft}).has("claim"))


func test_an_explanation_names_the_rumour_behind_the_goal() -> void:
	assert_eq(law.get_explanation().goal, "")
	gus.tell(law, gus.get_rumours()[0])
	world.advance(AN_HOUR / 10)
	var explanation := law.get_explanation()
	assert_eq(explanation.summary, "Law wants to see Patsy punished.")
	assert_eq(explanation.goal, "justice")
	assert_eq(explanation.plan, ["arrest Patsy"])
	var grounds: Dictionary = explanation.beliefs[0]
	assert_eq([grounds.text, grounds.source, grounds.teller], ["Patsy robbed Vic", "told", "gus"])
	assert_eq(grounds.cause, latest({"kind": "told", "target": "law"}).id)
	var mercy: Dictionary = explanation.rejected_goals[0]
	assert_eq([mercy.name, mercy.reason], ["mercy", "unwanted"])


func _arrest_patsy() -> int:
	meet(gus, law)
	advance_until_jailed(patsy)
	return latest({"kind": "did", "action": "arrest"}).id
