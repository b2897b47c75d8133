extends "res://tests/farm_test.gd"
## Scripts that keep causing their own signals do not stop the frames, or the story.

## Far more than a frame allows, so that a fault fails the test and does not hang it.
const ENDLESS := 200000

var count := 0
var is_looping := true


func before_each() -> void:
	super()
	# A loop is reported again only after it has stopped for a while.
	await frames(4)


func goes_on() -> bool:
	count += 1
	return is_looping and count < ENDLESS


## Checks that frames and ticks pass while the loop goes on, and then ends it.
func assert_paced(culprit: String) -> void:
	expect_error("handles or awaits `" + culprit)
	world.running = true
	await frames(2)
	var before := [count, world.get_tick()]
	await frames(6)
	assert_true(count > before[0] and count < ENDLESS / 4.0, "%d rounds" % count)
	assert_true(world.get_tick() > before[1], "the story goes on")
	is_looping = false
	await frames(3)


func retry(player: NpcBrain, action: String) -> void:
	while goes_on() and not await player.perform(action).finished:
		pass


func test_a_retry_loop_lets_frames_pass() -> void:
	retry(add_player(), "sell")
	await assert_paced("finished")


func test_a_retry_loop_succeeds_once_it_can() -> void:
	var player := add_player(STORE)
	expect_error("handles or awaits `finished`")
	world.running = true
	retry(player, "sell")
	await frames(3)
	player.set_fact("crops", 1)
	await until(func() -> bool: return player.get_fact("gold") == 10)


func test_a_few_failures_in_a_row_take_no_frame() -> void:
	var player := add_player()
	var frame := Engine.get_process_frames()
	for _try in 20:
		await player.perform("sell").finished
	assert_eq(Engine.get_process_frames(), frame)


func test_a_loop_of_steps_that_end_at_once_lets_frames_pass() -> void:
	var player := add_player(FIELD)
	player.action_started.connect(func(step: NpcStep) -> void: step.finish(false))
	player.action_finished.connect(
		func(_step: NpcStep, _succeeded: bool) -> void:
			if goes_on():
				player.perform("work")
	)
	player.perform("work")
	await assert_paced("action_")


func test_a_handler_that_sets_its_own_fact_loses_no_signal() -> void:
	var player := add_player()
	var heard := []
	player.fact_changed.connect(
		func(fact: String, value: Variant) -> void:
			heard.append(value)
			if goes_on():
				player.set_fact(fact, value + 1)
	)
	player.set_fact("gold", 1)
	await assert_paced("fact_changed")
	assert_true(heard == range(1, player.get_fact("gold") + 1))


func test_a_deferred_handler_that_feeds_itself_lets_frames_pass() -> void:
	var player := add_player()
	var feed := func(fact: String, value: Variant) -> void:
		if goes_on():
			player.set_fact.call_deferred(fact, value + 1)
	player.fact_changed.connect(feed, CONNECT_DEFERRED)
	player.set_fact("gold", 1)
	await assert_paced("fact_changed")


func test_deferred_handlers_that_multiply_do_no_more_in_each_frame() -> void:
	var player := add_player()
	var feed := func(fact: String, _value: Variant) -> void:
		for _more in 2:
			if goes_on():
				player.set_fact(fact, count)
	player.fact_changed.connect(feed, CONNECT_DEFERRED)
	player.set_fact("gold", ENDLESS)
	await assert_paced("fact_changed")


func test_an_event_that_reports_another_lets_frames_pass() -> void:
	var player := add_player()
	world.event_happened.connect(
		func(_event: Dictionary) -> void:
			if goes_on():
				world.get_message_manager().report("work", player)
	)
	world.get_message_manager().report("work", player)
	await assert_paced("event_happened")


func test_a_load_that_loads_again_lets_frames_pass() -> void:
	var save := world.save_state()
	world.loaded.connect(
		func(_report: PackedStringArray) -> void:
			if goes_on():
				world.load_state(save)
	)
	expect_error("handles or awaits `loaded`")
	world.load_state(save)
	await frames(3)
	assert_true(count > 32 and count < 1000, "%d loads" % count)
	is_looping = false
	await frames(2)


func test_handlers_that_multiply_their_signals_are_cut_short_before_memory_is() -> void:
	var player := add_player()
	player.fact_changed.connect(
		func(fact: String, _value: Variant) -> void:
			for _more in 50:
				count += 1
				player.set_fact(fact, count)
	)
	expect_error("handles or awaits `fact_changed`")
	expect_error("cause signals faster than they can be emitted")
	player.set_fact("gold", ENDLESS)
	await frames(110)
	assert_true(player.get_fact("gold") > 100000)


func test_a_step_that_waits_its_turn_still_ends_if_the_world_is_freed() -> void:
	var player := add_player(FIELD)
	var endings := record(player.perform("work").finished)
	player.fact_changed.connect(
		func(fact: String, value: Variant) -> void: player.set_fact(fact, value + 1)
	)
	expect_error("handles or awaits `fact_changed`")
	player.set_fact("gold", 1)
	player.interrupt()
	world.free()
	await frames(2)
	assert_eq(endings, [[false]])


func test_much_honest_work_is_never_put_off() -> void:
	var player := add_player()
	var heard := record(world.fact_changed)
	player.fact_changed.connect(
		func(fact: String, value: Variant) -> void:
			if fact == "gold":
				for crops: int in range(1, value + 1):
					player.set_fact("crops", crops)
			elif fact == "crops":
				player.set_fact("nails", value)
	)
	player.set_fact("gold", 5000)
	assert_eq(heard.size(), 10001)


func test_a_game_quits_cleanly_in_the_middle_of_a_loop() -> void:
	var run := run_godot("res://tests/scenarios/fixtures/quit_in_a_loop.gd")
	var is_other := func(error: String) -> bool: return "handles or awaits" not in error
	assert_eq([run.exit_code, run.errors.filter(is_other)], [0, []], run.output)
