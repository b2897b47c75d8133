extends "res://tests/farm_test.gd"
## NpcBrain.pause and resume.


func test_a_paused_step_keeps_its_progress_and_its_object() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	var pauses := record(farmer.action_paused)
	var resumptions := record(farmer.action_resumed)
	var cancellations := record(step.cancelled)
	world.advance(30)
	farmer.pause()
	farmer.pause()
	world.advance(200)
	assert_true(farmer.is_paused() and step.is_paused() and step.is_running())
	farmer.resume()
	assert_false(farmer.is_paused() or step.is_paused())
	world.advance(9)
	assert_true(step.is_running())
	world.advance(1)
	assert_true(step.succeeded)
	assert_eq([pauses, resumptions, cancellations], [[[step]], [[step]], []])


func test_a_mover_stops_and_goes_on_from_wherever_its_body_is() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body)
	world.advance(40)
	var walk := farmer.get_step()
	farmer.pause()
	var spot := body.position
	world.advance(200)
	assert_eq(body.position, spot)
	assert_false(body.get_node("Mover").is_moving())
	body.position = STORE
	farmer.resume()
	world.advance(20)
	assert_near(body.position.distance_to(STORE), 4.0, 0.3)
	advance_to(farmer, "work")
	assert_true(walk.succeeded)
	assert_near(body.position, FIELD, 1.5)


func test_a_claimed_step_that_is_finished_meanwhile_succeeds_on_resuming() -> void:
	var farmer := add_brain()
	var step := advance_to(farmer, "work")
	step.claim()
	farmer.pause()
	step.finish(true)
	world.advance(200)
	assert_eq(farmer.get_fact("crops"), 0)
	farmer.resume()
	world.advance(1)
	assert_eq(farmer.get_fact("crops"), 1)


func test_a_walker_that_was_saved_paused_waits_for_resume() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body, {"character_id": "ann"})
	world.advance(40)
	farmer.pause()
	var spot := body.position
	var saved := world.save_state()
	farmer.resume()
	world.advance(40)
	assert_eq(world.load_state(saved), OK)
	world.advance(200)
	assert_true(farmer.is_paused() and farmer.get_step().is_paused())
	assert_near(body.position, spot, 0.05)
	farmer.resume()
	advance_to(farmer, "work")
	assert_near(body.position, FIELD, 1.5)


func test_an_animator_idles_a_walker_and_freezes_a_worker() -> void:
	var library := AnimationLibrary.new()
	for title: String in ["go", "work", "idle"]:
		var animation := Animation.new()
		animation.loop_mode = Animation.LOOP_LINEAR
		library.add_animation(title, animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	var body := Node3D.new()
	body.add_child(player)
	body.add_child(NpcAnimator.new())
	var farmer := add_brain({}, body)
	advance_to(farmer, "go")
	farmer.pause()
	assert_eq(player.current_animation, "idle")
	farmer.resume()
	assert_eq(player.current_animation, "go")
	advance_to(farmer, "work")
	farmer.pause()
	assert_eq([player.is_playing(), player.assigned_animation], [false, &"work"])
	farmer.resume()
	assert_eq([player.is_playing(), player.assigned_animation], [true, &"work"])
