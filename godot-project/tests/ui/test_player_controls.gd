extends "scene_test.gd"


func test_the_manuals_example_talks_to_a_villager() -> void:
	await open_example("ready-made-ui.md")
	assert_true(await visitor.talk_to("Gil"))
	assert_contains(visitor.read(), "Tell a lie")


func test_a_3d_character_body_walks_away_from_the_camera_and_stops_at_a_wall() -> void:
	begin("village", true)
	camera.look_at_from_position(Vector3(-10.0, 8.0, 0.0), Vector3.ZERO)
	var body := CharacterBody3D.new()
	var wall := StaticBody3D.new()
	wall.position.x = 4.0
	scene.add_child(wall)
	for solid: Node3D in [body, wall]:
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		solid.add_child(shape)
	add_body("Player", Vector2.ZERO, {"is_player": true}, body)
	await visitor.open(scene)
	Input.action_press(&"ui_up")
	await frames(90)
	Input.action_release(&"ui_up")
	assert_near(body.position, Vector3(3.0, 0.0, 0.0), 0.05)


func test_in_the_3d_village_a_villager_with_no_node_believes_a_lie() -> void:
	begin("village", true)
	camera.look_at_from_position(Vector3(0.0, 60.0, 30.0), Vector3.ZERO)
	world.include_cast = true
	world.running = false
	add_body("Player", Vector2.ZERO, {"is_player": true})
	await visitor.open(scene)
	assert_true(await visitor.talk_to("Ada"))
	assert_true(await visitor.choose(["Tell a lie", "Make it up: ___ attacked", "Corvin", "Bram"]))
	assert_contains(visitor.read(), 'You don\'t say!\nYou said: "Corvin attacked Bram."')
	var rumour: Dictionary = visitor.controls.talk_panel.speaker.get_rumours()[0]
	assert_eq([rumour.news, rumour.actor, rumour.target], ["assault", "farmer3", "farmer2"])
	await visitor.press(KEY_E)
	assert_eq(world.get_brain("farmer1"), null, "the brain was only lent")
	var home := world.get_position("farmer1")
	world.advance(400)
	assert_ne(world.get_position("farmer1"), home, "she goes on with her day")
	overlay.hide()
	await visitor.walk_to("the square")
	world.set_fact("farmer1", "place", "square")
	assert_true(visitor.controls.get_nearby().is_empty(), "nobody unseen is talked to")


func test_the_player_mends_the_mainframe_from_the_menu_in_a_story_with_no_news() -> void:
	begin("mainframe")
	add_body("Tim", Vector2(1.0, 0.0), {"character_id": "tim"})
	var player := add_body("Player", Vector2.ZERO, {"is_player": true})
	await visitor.open(scene)
	assert_true(await visitor.talk_to("Tim"))
	assert_false("Tell a lie" in visitor.read())
	assert_true(await visitor.click("Accept"))
	await visitor.walk_to("the lab")
	await visitor.press(KEY_F)
	var label := player.describe_action("reprogram")
	assert_true(await visitor.choose([label[0].to_upper() + label.substr(1)]), visitor.read())
	await until(player.get_quest("mend_the_mainframe").is_ready, 20.0)
	await visitor.press(KEY_J)
	assert_contains(visitor.read(), "Give up")
	await visitor.press(KEY_J)
	await visitor.talk_to("Tim")
	assert_eq(player.get_quest_state("mend_the_mainframe"), "done")


func test_shifting_the_blame_settles_a_quest_and_a_thief_keeps_his_secret() -> void:
	begin(HAMLET)
	var ann := add_body("Ann", Vector2(-10.0, 0.0), {"stereotype": "villager"})
	var rob := add_body("Rob", Vector2(-9.0, 0.0), {"stereotype": "thief"})
	var sam := add_body("Sam", Vector2(10.0, 0.0), {"stereotype": "villager"})
	var player := add_body("Player", Vector2(0.0, 5.0), {"is_player": true})
	await visitor.open(scene)
	rob.set_fact("lies_low_until", 0)
	assert_true(await rob.perform("steal", {"victim": ann}).finished)
	for brain: NpcBrain in [ann, rob, sam]:
		brain.pause()
	await visitor.talk_to("Rob")
	assert_false("Ask why" in visitor.read(), "the theft is all that he has done")
	await visitor.press(KEY_ESCAPE)
	await visitor.talk_to("Ann")
	await visitor.click("Accept")
	await visitor.talk_to("Ann")
	var lie := ["Ask for news", "Tell a lie", "Shift the blame: ___ stole from Ann", "Sam"]
	assert_true(await visitor.choose(lie), visitor.read())
	assert_contains(visitor.read(), "So that is who it was.")
	assert_eq(player.get_quest_state("find_the_thief"), "done")
	assert_eq(ann.get_relation("suspicion", sam), 1.0)


func test_the_player_stands_still_in_a_talk_and_acts_on_the_speaker() -> void:
	begin(HAMLET)
	var ann := add_body("Ann", Vector2(1.0, 0.0), {"stereotype": "villager"})
	var player := add_body("Player", Vector2.ZERO, {"is_player": true})
	await visitor.open(scene)
	await visitor.talk_to("Ann")
	var stood: Vector2 = player.get_parent().position
	await visitor.press(KEY_D)
	assert_eq(player.get_parent().position, stood)
	assert_true(await visitor.choose(["Do something", "Steal from Ann"]))
	await until(func() -> bool: return "Done: steal from Ann." in visitor.read(), 3.0)
	assert_eq([ann.get_fact("gold"), player.get_fact("gold")], [15, 25])
	await visitor.press(KEY_ESCAPE)
	await visitor.press(KEY_D)
	assert_true(player.get_parent().position.x > stood.x)


func test_among_several_the_player_picks_whom_to_talk_to() -> void:
	begin(HAMLET)
	add_body("Near", Vector2(1.0, 0.0), {})
	add_body("Farther", Vector2(2.0, 0.0), {})
	add_body("Far", Vector2(9.0, 0.0), {})
	add_body("Player", Vector2.ZERO, {"is_player": true})
	world.running = false
	await visitor.open(scene)
	await visitor.press(KEY_E)
	assert_eq(
		visitor.buttons().map(func(it): return it.text.substr(4)), ["Near", "Farther", "Nobody"]
	)
	await visitor.press(KEY_2)
	assert_eq(visitor.controls.talk_panel.speaker.get_display_name(), "Farther")


func test_those_on_the_list_wait_until_the_player_has_picked() -> void:
	begin(HAMLET)
	var first := add_body("First", Vector2(1.0, 0.0), {})
	var second := add_body("Second", Vector2(2.0, 0.0), {})
	add_body("Player", Vector2.ZERO, {"is_player": true})
	world.running = false
	await visitor.open(scene)
	await visitor.press(KEY_E)
	assert_eq([first.is_held(), second.is_held()], [true, true])
	await visitor.press(KEY_2)
	assert_eq([first.is_held(), second.is_held()], [false, true])


func test_the_player_is_asked_before_a_deal() -> void:
	var give := NpcAction.new()
	give.name = "borrow"
	var lender := NpcRole.new()
	lender.name = "lender"
	give.roles = [lender]
	give.consent = "true"
	give.does = "lender.gold -= 5; actor.gold += 5"
	begin(HAMLET)
	world.rules = [give]
	var ann := add_body("Ann", Vector2(1.0, 0.0), {"goals": PackedStringArray(["serve_time"])})
	var player := add_body("Player", Vector2.ZERO, {"is_player": true})
	await visitor.open(scene)
	ann.perform("borrow", {"lender": player})
	await until(func() -> bool: return "Accept" in visitor.read(), 2.0)
	await visitor.choose(["Accept"])
	await until(func() -> bool: return player.get_fact("gold") == 15, 3.0)


func test_controls_beside_a_brain_that_is_no_player_say_so() -> void:
	expect_error("Turn on Is Player")
	begin(HAMLET)
	add_body("Ann", Vector2.ZERO, {}).add_sibling(NpcPlayerControls.new())
	add_child(scene)
	await visitor.press(KEY_E)
