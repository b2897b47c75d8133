extends EngineTest
## Runs the runner on faulty tests, since a runner that passed everything would go unnoticed.

const RUNNER := "res://tests/runner/run_tests.gd"
const FIXTURES := "res://tests/runner/fixtures"


func test_each_kind_of_fault_fails_its_test() -> void:
	var run := run_godot(RUNNER, ["test_faults", FIXTURES])
	assert_eq(run.exit_code, 1)
	for reason: String in [
		"0 passed, 11 failed",
		"test_faults.gd:8: expected true (a note)",
		"expected false",
		'expected 1, got "1"',
		"expected anything but 2.0",
		"expected (1.0, 1.0) within 0.5, got (0.0, 0.0)",
		'expected "needle" in ["hay"]',
		"the test asserts nothing",
		"unexpected error: Cannot call method 'get_name' on a null value",
		"unexpected warning: careful",
		"unexpected error: last gasp",
		'the expected error "thunder" never came',
		"still waiting after 0.5 game seconds",
		"is it awaited?",
		"the test ran out of time",
		"leaked a Node3D",
		"idle.gd was stopped after 0.1 s",
	]:
		assert_contains(run.output, reason)


func test_an_endless_loop_is_named_and_ends_the_run() -> void:
	var run := run_godot(RUNNER, ["test_spins", FIXTURES])
	assert_ne(run.exit_code, 0)
	assert_contains(run.output, "FAIL test_endless_loop.gd::test_spins")


func test_files_that_hold_no_usable_test_fail() -> void:
	var folder := DirAccess.create_temp("wagtongue-%d" % OS.get_process_id())
	var sources := {
		"test_unparsable.gd": "extends EngineTest\nfunc test_a(:\n",
		"test_wrong_base.gd": "extends Node\nfunc test_a(): pass\n",
		"test_empty.gd": "extends EngineTest\n",
	}
	for file: String in sources:
		var path := folder.get_current_dir().path_join(file)
		FileAccess.open(path, FileAccess.WRITE).store_string(sources[file])
	var run := run_godot(RUNNER, ["test_", folder.get_current_dir()])
	assert_eq(run.exit_code, 1)
	assert_contains(run.output, "0 passed, 3 failed")
	assert_contains("\n".join(run.errors), "SCRIPT ERROR: Parse Error")


func test_a_filter_that_matches_nothing_fails() -> void:
	var run := run_godot(RUNNER, ["no such test", FIXTURES])
	assert_eq(run.exit_code, 1)
	assert_contains(run.output, "0 passed, 0 failed")


func test_no_test_sees_what_another_left_behind() -> void:
	var run := run_godot(RUNNER, ["test_tidying", FIXTURES])
	assert_eq(run.exit_code, 0, run.output)
	assert_eq(run.errors, [])
	assert_contains(run.output, "2 passed, 0 failed")


func test_an_expected_error_is_excused() -> void:
	expect_error("on purpose")
	push_error("this error is raised on purpose")


func test_game_time_outruns_the_clock() -> void:
	set_time_limit(30.0)
	var timer := get_tree().create_timer(60.0)
	await until(func() -> bool: return timer.time_left <= 0.0, 61.0)


func test_values_of_kindred_types_are_equal() -> void:
	assert_eq(1, 1.0)
	assert_eq(&"gold", "gold")
	assert_eq(PackedStringArray(["gold"]), ["gold"])
	assert_eq(get_node_or_null("Absent"), null)
	assert_ne(0, null)
	assert_near(0.1 + 0.2, 0.3)
