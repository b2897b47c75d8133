extends RefCounted
## What one test has done so far, and the verdict on it.

const Watchdog := preload("watchdog.gd")

var watchdog: Watchdog
var assertions := 0
var failures: Array[String] = []
var expected_errors: Array[String] = []
## The lines whose [code]until[/code] has not returned.
var open_waits: Array[String] = []
var finished := false


func _init(test_watchdog: Watchdog) -> void:
	watchdog = test_watchdog


## Every reason why the test failed, given the errors that were logged while it ran.
func verdict(errors: Array[String]) -> Array[String]:
	var reasons: Array[String] = failures.duplicate()
	for place in open_waits:
		reasons.append("%s: the test ended during this `until`; is it awaited?" % place)
	for error in errors:
		if not expected_errors.any(func(text: String) -> bool: return text in error):
			reasons.append("unexpected " + error)
	for text in expected_errors:
		if not errors.any(func(error: String) -> bool: return text in error):
			reasons.append('the expected error "%s" never came' % text)
	if reasons.is_empty() and assertions == 0:
		reasons.append("the test asserts nothing")
	return reasons
