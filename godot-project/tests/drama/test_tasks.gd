extends "res://tests/drama/story_test.gd"

var ann: NpcBrain


func before_each() -> void:
	super()
	open_story(FIXTURES + "kitchen.xml")
	ann = add_brain({"character_id": "ann"})


func test_the_next_method_takes_over_from_a_claimed_step_which_is_cancelled_once() -> void:
	var deeds := record_deeds(ann)
	var step := advance_to(ann, "boil")
	assert_true(step.claim())
	var cancellations := record(step.cancelled)
	var endings := record(step.finished)
	world.advance(A_GOOD_WHILE)
	assert_true(step.is_running())
	assert_eq(ann.get_explanation().methods, ["make tea"])
	world.set_fact("world", "power", false)
	advance_to(ann, "go")
	assert_eq(ann.get_explanation().methods, ["drink water"])
	step.finish(true)
	assert_false(ann.get_fact("refreshed"))
	world.advance(A_GOOD_WHILE)
	assert_eq([cancellations.size(), endings, deeds], [1, [[false]], ["draw"]])


func test_advice_can_be_understood_and_not_heeded() -> void:
	var answer := ann.advise_text("Switch it off.")
	assert_eq([answer.understood, answer.heeded], [true, false])
	assert_false(ann.advise("switch_off"))
	assert_true(world.get_fact("world", "power"))
	assert_true(ann.advise_text("Switch it off.", add_player()).heeded)
	assert_false(world.get_fact("world", "power"))
