extends "res://tests/drama/story_test.gd"

const HALF_A_SECOND := 10

var theo: NpcBrain


func before_each() -> void:
	super()
	open_story("sitcom")
	theo = add_brain({"character_id": "theo"})


func test_with_the_diary_gone_rudeness_earns_a_lie_and_a_refusal() -> void:
	var story := record_story()
	_take_the_diary_first()
	assert_eq(play_out(), "refused")
	var lines := [
		"Mira's diary was taken away.",
		"Theo could not read the diary: Mira's diary was nowhere to be found.",
		"Theo rudely interrupted Juno, to ask what Mira likes.",
		"Juno lied to Theo that Mira's favourite present was chocolates.",
		"Theo bought chocolates.",
		"Theo gave Mira the chocolates and asked her out. She said no.",
	]
	assert_in_order(story, lines)


func test_asked_politely_she_tells_the_truth_and_he_succeeds() -> void:
	var story := record_story()
	_take_the_diary_first()
	var answer := theo.advise_text("Be kind to Juno!")
	assert_eq([answer.understood, answer.heeded], [true, true])
	assert_eq([answer.advice, answer.kind, answer.suggestions.size()], ["be_kind", "conduct", 0])
	assert_eq(play_out(), "accepted")
	assert_in_order(
		story, ["Juno told Theo that Mira's favourite present was roses.", "Theo bought roses."]
	)


func test_information_is_believed_on_the_advisers_word() -> void:
	var pax := add_brain({"character_id": "pax"})
	assert_true(theo.advise("likes", {"person": "mira", "gift": "chocolates"}, pax))
	assert_eq(theo.get_belief("mira", "taste"), "chocolates")
	assert_true(theo.get_beliefs().any(func(it: Dictionary) -> bool: return it.teller == "pax"))
	assert_eq(play_out(), "refused")


func test_text_that_matches_nothing_gets_suggestions_and_no_error() -> void:
	var answer := theo.advise_text("calm town")
	assert_eq(
		[answer.understood, answer.heeded, answer.advice, answer.kind], [false, false, "", ""]
	)
	assert_eq(typeof(answer.suggestions), TYPE_PACKED_STRING_ARRAY)
	assert_eq(answer.suggestions[0], "calm down")
	assert_eq(theo.advise_text("be kind to Zed").suggestions[0], "be kind to <person>")
	for text: String in ["", "{}%s", "go to ".repeat(10_000)]:
		assert_false(theo.advise_text(text).understood)


func test_the_world_lists_its_advice() -> void:
	var advice := world.get_advice()
	var kinds := advice.map(func(it: Dictionary) -> String: return it.kind)
	assert_eq(kinds, ["information", "conduct", "mood", "mood", "action"])
	assert_eq([advice[4].name, advice[4].phrases[0]], ["go_to", "go to <spot>"])


func test_an_objects_node_hears_that_it_was_taken_or_moved() -> void:
	var diary := add_entity(Vector3(9, 0, 0), {"entity_id": "diary"})
	assert_eq(diary.get_fact("place"), "bedroom")
	var changes := record(diary.fact_changed)
	assert_true(world.take_object(diary))
	assert_eq(changes, [["place", ""]])
	assert_true(world.move_object(diary.get_parent(), "kitchen"))
	world.advance(HALF_A_SECOND)
	assert_eq(changes, [["place", ""], ["place", "kitchen"]])
	assert_eq(world.get_position(diary), world.get_position("kitchen"))


func test_only_an_object_is_moved_and_only_to_a_place() -> void:
	expect_error("NpcWorld.take_object: ")
	for object: Variant in ["dairy", "", null, 5, theo, "hall", "world", self]:
		assert_false(world.take_object(object), str(object))
	expect_error("NpcWorld.move_object: ")
	for place: Variant in ["hlal", "", null, [], theo, "roses"]:
		assert_false(world.move_object("diary", place), str(place))
	assert_eq(world.get_fact("diary", "place"), "bedroom")


func test_mistaken_advice_changes_nothing() -> void:
	theo.set_fact("patience", 3)
	expect_error("did you mean `calm_down`?")
	assert_false(theo.advise("calm_dwon"))
	expect_error("NpcBrain.advise: ")
	for roles: Dictionary in [{"persn": "juno"}, {"person": "hall"}, {"person": 5}, {5: "juno"}]:
		assert_false(theo.advise("be_kind", roles), str(roles))
	expect_error("NpcBrain.advise_text: ")
	for adviser: Variant in ["zed", "diary", 5]:
		assert_false(theo.advise("calm_down", {}, adviser))
		assert_false(theo.advise_text("calm down", adviser).heeded)
	assert_eq(theo.get_fact("patience"), 3)


## The opening that the sitcom's rude.txt and polite.txt share.
func _take_the_diary_first() -> void:
	var facts := {"place": "study", "nosiness": 10, "shyness": 10, "patience": 2}
	for fact: String in facts:
		world.set_fact(theo, fact, facts[fact])
	world.advance(HALF_A_SECOND)
	assert_true(world.take_object("diary"))
