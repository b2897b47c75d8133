extends "res://tests/farm_test.gd"


func test_a_step_finishes_by_itself_after_its_duration() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var endings := record(step.finished)
	assert_eq([step.actor, step.duration, step.resumed], [farmer.get_id(), 2.0, false])
	world.advance(39)
	assert_true(step.is_running())
	world.advance(1)
	assert_eq(endings, [[true]])
	assert_true(step.succeeded)
	assert_eq(farmer.get_fact("crops"), 1)


func test_a_claimed_step_waits_for_finish() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	assert_true(step.claim())
	world.advance(200)
	assert_true(step.is_claimed())
	assert_eq(farmer.get_fact("crops"), 0)
	step.finish()
	assert_eq(farmer.get_fact("crops"), 1)
	assert_false(step.claim())


func test_an_interrupted_step_is_cancelled_once_and_a_late_finish_does_nothing() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var heard := []
	step.cancelled.connect(func() -> void: heard.append("cancelled"))
	step.finished.connect(func(succeeded: bool) -> void: heard.append(succeeded))
	step.claim()
	farmer.interrupt()
	farmer.interrupt()
	step.finish(true)
	assert_eq(heard, ["cancelled", false])
	assert_eq(farmer.get_fact("crops"), 0)
	assert_ne(advance_to(farmer, "work"), step)


func test_conditions_are_checked_again_at_the_finish() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "sell")
	step.claim()
	world.set_fact("store", "open", false)
	step.finish(true)
	assert_eq([step.succeeded, step.reason], [false, "the store was shut"])
	assert_eq([farmer.get_fact("crops"), farmer.get_fact("gold")], [3, 0])


func test_every_signal_about_a_step_gives_the_same_object() -> void:
	var farmer := add_brain()
	var started := record(farmer.action_started)
	var finished := record(farmer.action_finished)
	var step := advance_to(farmer, "go")
	advance_to(farmer, "work")
	assert_eq(started[0], [step])
	assert_eq(finished, [[step, true]])


func test_a_connection_holds_when_the_script_drops_the_step_and_then_the_step_is_freed() -> void:
	var farmer := add_brain()
	var endings := record(advance_to(farmer, "work").finished)
	var step: WeakRef = weakref(farmer.get_step())
	world.advance(50)
	await frames()
	assert_eq(endings, [[true]])
	assert_eq(step.get_ref(), null)


func test_a_performed_step_can_be_awaited_however_soon_it_ends() -> void:
	var player := add_player(FIELD)
	var impossible := player.perform("sell")
	assert_false(impossible.is_running())
	assert_eq(impossible.reason, "the store was out of reach")
	assert_false(await impossible.finished)
	player.action_started.connect(func(step: NpcStep) -> void: step.finish())
	assert_true(await player.perform("work").finished)


func test_a_performed_step_can_be_claimed() -> void:
	var step := add_player(FIELD).perform("work")
	assert_true(step.claim())
	world.advance(100)
	assert_true(step.is_running())


func test_freeing_the_world_cancels_its_steps() -> void:
	var step := advance_to(add_brain(), "work")
	var cancellations := record(step.cancelled)
	world.free()
	assert_false(step.is_running())
	assert_false(await step.finished)
	assert_eq(cancellations.size(), 1)
