extends "res://tests/farm_test.gd"
## The base of tests that choose their own storyworld.

## Far more ticks than any of these stories takes.
const TO_THE_END := 100_000


func open_story(storyworld: String) -> void:
	world.storyworld = storyworld
	world.include_cast = true


## Returns an array that gains the text of each event that a reader would be shown.
func record_story() -> Array:
	var lines := []
	world.event_happened.connect(
		func(event: Dictionary) -> void:
			if not event.quiet:
				lines.append(event.text)
	)
	return lines


func play_out() -> String:
	world.advance(TO_THE_END)
	return world.get_ending()


func assert_in_order(story: Array, lines: Array) -> void:
	var from := 0
	for line: String in lines:
		from = story.find(line, from) + 1
		if not assert_true(from > 0, "`%s` is not in its place in %s" % [line, story]):
			return
