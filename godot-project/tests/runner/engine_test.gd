class_name EngineTest
extends Node
## The base of every in-engine test file.
##
## Each [code]test_*[/code] method runs on a fresh instance, which sits in the tree and is freed
## afterwards with its children. A failed assertion does not end the test, so each one returns
## whether it held.

const GodotRun := preload("godot_run.gd")
const Scorecard := preload("scorecard.gd")

## Set by the runner. It outlives this node, so errors raised while freeing still count.
var scorecard: Scorecard


## Override to set up each test. It may await.
func before_each() -> void:
	pass


func assert_true(condition: bool, note: String = "") -> bool:
	return _check(condition, "expected true", [], note)


func assert_false(condition: bool, note: String = "") -> bool:
	return _check(not condition, "expected false", [], note)


## An int equals a float, a String a StringName, and a packed array an Array, by their contents.
func assert_eq(actual: Variant, expected: Variant, note: String = "") -> bool:
	return _check(_equal(actual, expected), "expected %s, got %s", [expected, actual], note)


func assert_ne(actual: Variant, unwanted: Variant, note: String = "") -> bool:
	return _check(not _equal(actual, unwanted), "expected anything but %s", [unwanted], note)


## Compares numbers, or vectors by the distance between them.
func assert_near(
	actual: Variant, expected: Variant, tolerance: float = 0.001, note: String = ""
) -> bool:
	var gap: Variant = actual - expected
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	var values := [expected, tolerance, actual]
	return _check(distance <= tolerance, "expected %s within %s, got %s", values, note)


## Looks for text in a string, an element in an array, or a key in a dictionary.
func assert_contains(whole: Variant, part: Variant, note: String = "") -> bool:
	return _check(part in whole, "expected %s in %s", [part, whole], note)


## Requires an error, warning or panic with [param text] in it by the end of the test, and excuses
## all that have it.
func expect_error(text: String) -> void:
	if _check(not text.is_empty(), "an empty text would excuse every error", [], ""):
		scorecard.expected_errors.append(text)


## Waits for [param count] frames, of which 60 make a game second.
func frames(count: int = 1) -> void:
	for _frame in count:
		await get_tree().process_frame


## Waits until [param condition] returns true, and fails if that takes over [param game_seconds].
## Those follow [member Engine.time_scale], and go on passing while the tree is paused.
func until(condition: Callable, game_seconds: float = 10.0, note: String = "") -> bool:
	# The caller is no longer on the stack after the first wait.
	var place := _place_of_call()
	var waited := 0.0
	scorecard.assertions += 1
	scorecard.open_waits.append(place)
	var is_met: bool = condition.call()
	while not is_met and waited < game_seconds:
		await get_tree().process_frame
		waited += get_process_delta_time()
		is_met = condition.call()
	scorecard.open_waits.erase(place)
	if not is_met:
		_fail(place, "still waiting after %s game seconds" % game_seconds, note)
	return is_met


## Gives the test [param real_seconds] from now to end, in place of the usual 60.
func set_time_limit(real_seconds: float) -> void:
	scorecard.watchdog.allow(real_seconds)


## Runs a scene, or a script that extends SceneTree, in a separate headless Godot, and blocks until
## it ends. The test fails if that takes over [param real_seconds].
func run_godot(path: String, user_args: Array = [], real_seconds: float = 60.0) -> GodotRun:
	scorecard.watchdog.extend(real_seconds)
	var run := GodotRun.new(path, user_args, real_seconds)
	if run.timed_out:
		_fail(_place_of_call(), "%s was stopped after %s s" % [path, real_seconds], run.output)
	return run


## The runner's way in. It lives here so that freeing the node also drops a test that is stuck.
func run_test(method: String) -> void:
	@warning_ignore("redundant_await")
	await before_each()
	await call(method)
	scorecard.finished = true


func _check(held: bool, complaint: String, values: Array, note: String) -> bool:
	scorecard.assertions += 1
	if not held:
		_fail(_place_of_call(), complaint % values.map(_show), note)
	return held


func _fail(place: String, complaint: String, note: String) -> void:
	var reason := complaint if note.is_empty() else "%s (%s)" % [complaint, note]
	scorecard.failures.append("%s: %s" % [place, reason])


static func _place_of_call() -> String:
	var stack := get_stack()
	for frame: Dictionary in stack:
		if frame.source != stack[0].source:
			return "%s:%d" % [frame.source, frame.line]
	return "unknown line"


static func _show(value: Variant) -> String:
	return '"%s"' % value if value is String or value is StringName else str(value)


## Unlike [code]==[/code], this raises no error for values of different types.
static func _equal(left: Variant, right: Variant) -> bool:
	if typeof(left) == typeof(right):
		return left == right
	if typeof(left) >= TYPE_ARRAY and typeof(right) >= TYPE_ARRAY:
		return Array(left) == Array(right)
	var types := [typeof(left), typeof(right)]
	types.sort()
	var comparable := [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]
	return types in comparable and left == right
