extends "village_test.gd"
## What the player can do in the village, and what can be done to the player.

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)


func test_the_camera_turns_and_walking_follows_it() -> void:
	await stage()
	set_key(KEY_Q, true)
	await until(func() -> bool: return player.camera_rig.rotation.y > PI / 2.0, 3.0)
	await press(KEY_Q)
	var start := player.global_position
	await press(KEY_UP)
	assert_near(start.direction_to(player.global_position), Vector3.LEFT, 0.2)


func test_the_mouse_turns_and_zooms_the_camera() -> void:
	var camera := get_viewport().get_camera_3d()
	var distance := camera.position.z
	var drag := InputEventMouseMotion.new()
	drag.button_mask = MOUSE_BUTTON_MASK_RIGHT
	drag.relative = Vector2(10, 0)
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_UP
	wheel.pressed = true
	var release := wheel.duplicate()
	release.pressed = false
	for event: InputEventMouse in [drag, wheel, release]:
		event.position = get_window().size / 2.0
		Input.parse_input_event(event)
	await frames(2)
	assert_true(player.camera_rig.rotation.y < 0.0)
	assert_near(camera.position.z, distance / player.camera_rig.ZOOM_STEP)


func test_a_villager_faces_the_player_until_the_player_walks_away() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	var drunk := body_of("drunk")
	drunk.brain.release()
	await press(KEY_SPACE)
	await frames(120)
	assert_true(drunk.brain.is_held())
	assert_near(-drunk.global_basis.z, drunk.position.direction_to(player.position), 0.05)
	await walk_to(body_of("shopkeeper"))
	assert_false(drunk.brain.is_held())
	assert_eq(text_of("Conversation"), "")


func test_the_menu_takes_over_from_a_conversation_and_keeps_the_villager() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	await press(KEY_SPACE)
	await press(KEY_F)
	assert_eq(text_of("Conversation"), "")
	assert_true(world.get_brain("drunk").is_held())
	await press(KEY_ESCAPE)
	assert_false(world.get_brain("drunk").is_held())


func test_the_menu_offers_the_place_but_not_bystanders() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER, "shopkeeper": Vector3(-2, 0, 3)})
	while not world.evaluate("is_trading_hour"):
		world.advance(20)
	await press(KEY_F)
	assert_contains(text_of("ActionMenu"), "from Old Jory")
	assert_false("Gil" in text_of("ActionMenu"))
	await choose("buy_from_pedlar")
	assert_true(player.brain.get_fact("seeds") > 0)


func test_a_refusal_is_shown_in_the_menu() -> void:
	await stage({"hunter": BESIDE_THE_PLAYER})
	player.brain.set_fact("repute", 0)
	await press(KEY_F)
	await choose("train")
	assert_contains(text_of("ActionMenu"), "Not done: ")
	assert_contains(text_of("ActionMenu"), "would not train")
	assert_eq(player.brain.get_fact("trained"), 0)


func test_the_player_can_work_only_a_plot_of_their_own() -> void:
	await stage()
	player.brain.set_fact("seeds", 50)
	var spot := world.get_position("plot44")
	player.global_position = Vector3(spot.x, 0, spot.y)
	await frames(10)
	await press(KEY_F)
	assert_false("work" in text_of("ActionMenu"))
	await press(KEY_F)

	var tint: Color = part("Fields").get_tint("plot44")
	world.set_fact("plot44", "owner", player.brain.get_id())
	await press(KEY_F)
	await choose("work")
	assert_true(player.brain.get_fact("product") > 0)
	assert_ne(part("Fields").get_tint("plot44"), tint)


func test_a_request_for_a_deal_is_answered_with_yes_or_no() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	player.brain.set_fact("seeds", 100)
	player.brain.set_fact("seeds_for_sale", 100)
	for key: Key in [KEY_N, KEY_Y]:
		var step := world.get_brain("farmer1").perform("buy_seeds", {"seller": player.brain})
		await until(func() -> bool: return "wants to buy seeds" in text_of("Requests"))
		await press(key)
		assert_eq(text_of("Requests"), "")
		await until(func() -> bool: return not step.is_running())
		assert_eq(step.succeeded, key == KEY_Y)


func test_an_unanswered_request_goes_away() -> void:
	await stage({"farmer1": BESIDE_THE_PLAYER})
	player.brain.set_fact("seeds", 100)
	player.brain.set_fact("seeds_for_sale", 100)
	world.get_brain("farmer1").perform("buy_seeds", {"seller": player.brain})
	await until(part("Requests").is_visible)
	await until(func() -> bool: return text_of("Requests") == "", world.consent_timeout + 1.0)


func test_an_arrested_player_sits_in_the_cell_until_the_sentence_ends() -> void:
	await stage()
	world.get_message_manager().report("steal", "player", {"victim": "farmer2"}, false, ["sheriff"])
	assert_false("WANTED" in text_of("Status"))
	world.get_brain("sheriff").release()
	await until(func() -> bool: return "WANTED" in text_of("Status"))
	await until(func() -> bool: return "In jail" in text_of("Fate"), 120.0)
	world.get_brain("sheriff").hold()
	await press(KEY_W)
	assert_near(player.global_position, part("Cell").global_position)
	while world.evaluate("player.jailed_until - time") > 0.5:
		world.advance(50)
	await frames(2)
	assert_contains(text_of("Fate"), "Hours left: 1")
	await until(func() -> bool: return text_of("Fate") == "", 10.0)
	await walk_to(part("Places").get_node("Jail"))


func test_a_framed_player_is_released_when_the_sheriff_learns_the_truth() -> void:
	await stage({"sheriff": BESIDE_THE_PLAYER})
	var sheriff := world.get_brain("sheriff")
	var corvin := world.get_brain("farmer3")
	sheriff.set_relation("trust", corvin, 7)
	world.get_message_manager().report("steal", corvin, {"victim": "farmer2"}, false, ["hunter"])
	var truth: Dictionary = world.get_brain("hunter").get_rumours().back()
	corvin.tell(sheriff, truth.merged({"actor": "player"}, true))
	sheriff.release()
	await until(func() -> bool: return "In jail" in text_of("Fate"), 60.0)
	sheriff.set_relation("trust", "hunter", 10)
	sheriff.set_relation("friendship", "hunter", 10)
	world.get_brain("hunter").tell(sheriff, truth)
	await until(func() -> bool: return text_of("Fate") == "", 60.0)
	assert_contains(text_of("News"), "released the stranger")


func test_a_killed_player_lies_down_and_can_start_again() -> void:
	village.free()
	get_tree().change_scene_to_packed(VILLAGE)
	await frames(3)
	village = get_tree().current_scene
	part("World").get_message_manager().report_death("player", "farmer3")
	await frames(60)
	assert_false(part("Player").figure.is_upright())
	assert_contains(text_of("Fate"), "killed you")
	for key: Key in [KEY_SPACE, KEY_F, KEY_R]:
		await press(key)
	village = get_tree().current_scene
	assert_true(part("Player").brain.get_fact("alive"))
