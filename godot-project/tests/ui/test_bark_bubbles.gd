extends "scene_test.gd"
## Barks as signals, as resources and in bubbles.

var bubbles := NpcBarkBubbles.new()
var ann: NpcBrain
var bob: NpcBrain


func open(is_3d: bool, words := "[b]Hello[/b], {listener}! {self:they} is here.") -> void:
	begin("cake", is_3d)
	overlay.hide()
	var greeting := NpcBark.new()
	greeting.name = "greeting"
	greeting.cue = "greet"
	greeting.rest = "0"
	greeting.says = words
	world.rules = [greeting]
	world.running = false
	ann = add_body("Ann", Vector2(-1, 0), {"pronoun": "she"})
	bob = add_body("Bob", Vector2(1, 0), {})
	scene.add_child(bubbles)
	add_child(scene)
	await frames(2)


func test_a_cue_gives_words_and_both_signals() -> void:
	await open(false)
	var heard := []
	ann.barked.connect(func(text: String, _bark: Dictionary) -> void: heard.append(text))
	world.barked.connect(func(bark: Dictionary) -> void: heard.append(bark))
	var words := "[b]Hello[/b], Bob! I am here."
	assert_eq(ann.bark("greet", bob), words)
	var bark := {"text": words, "name": "greeting", "on": "cue", "cause": 0}
	assert_eq(heard, [words, bark.merged({"speaker": ann.get_id(), "listener": bob.get_id()})])
	expect_error("unknown cue `gret`; did you mean `greet`?")
	assert_eq(ann.bark("gret"), "")


func test_a_pronoun_can_be_given_and_changed() -> void:
	await open(false)
	assert_eq([world.get_pronoun(ann), world.get_pronoun(bob)], ["she", "they"])
	bob.pronoun = "he"
	expect_error("unknown pronoun `shee`")
	bob.pronoun = "shee"
	world.load_state(world.save_state())
	assert_eq([bob.pronoun, world.get_pronoun(bob)], ["he", "he"])


func test_bubbles_stand_over_their_speakers_in_2d() -> void:
	await open(false)
	await check_bubbles(
		func(body: Node2D) -> Vector2: return body.get_global_transform_with_canvas().origin
	)


func test_bubbles_stand_over_their_speakers_in_3d() -> void:
	await open(true)
	await check_bubbles(
		func(body: Node3D) -> Vector2: return camera.unproject_position(body.global_position)
	)


func test_long_words_wrap_and_a_hidden_speaker_has_no_bubble() -> void:
	await open(false, "word ".repeat(30))
	ann.bark("greet")
	await frames(3)
	var size := bubbles.get_bubbles()[ann.get_id()].size
	assert_true(size.x < 260.0 and size.y > 60.0 and size.y < 200.0, str(size))
	ann.get_parent().hide()
	await frames(2)
	assert_eq(bubbles.get_bubbles().size(), 0)


func test_the_debugger_lists_what_was_said() -> void:
	await open(false)
	ann.bark("greet", bob)
	var debugger := NpcDebugOverlay.new()
	add_child(debugger)
	debugger.watch(ann)
	var pages: TabContainer = debugger.get_child(0).get_child(0).pages
	var page: Control = pages.get_node("Barks")
	pages.current_tab = page.get_index()
	page.changed.emit()
	await frames(3)
	var cells := range(5).map(page.table.get_root().get_child(0).get_text)
	assert_eq(cells, ["greeting", "cue greet", "0", "Day 1, 06:00 (1 in all)", "ready"])


func check_bubbles(feet_of: Callable) -> void:
	ann.bark("greet", bob)
	bob.bark("greet", ann)
	await frames(3)
	var rects := bubbles.get_bubbles()
	if not assert_eq(rects.size(), 2):
		return
	assert_false(rects[ann.get_id()].intersects(rects[bob.get_id()]))
	for brain: NpcBrain in [ann, bob]:
		var feet: Vector2 = feet_of.call(brain.get_parent())
		var rect := rects[brain.get_id()]
		assert_true(rect.end.y < feet.y and rect.grow(110.0).has_point(feet), str(rect, feet))
	var label: Label = bubbles.find_children("*", "Label", true, false)[0]
	assert_eq(label.text, "[b]Hello[/b], Bob! I am here.")
	await until(func() -> bool: return bubbles.get_bubbles().is_empty(), 5.0)
