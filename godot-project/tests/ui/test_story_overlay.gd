extends "scene_test.gd"

const EditedMarks := preload("res://addons/wagtongue/overlay/edited_marks.gd")


func test_the_manuals_example_shows_the_village() -> void:
	await open_example("overlay.md")
	for words: String in ["the square", "plot 44", "Sheriff Hale", "Gil"]:
		assert_contains(labels(), words)


func test_it_names_places_people_and_actions_where_the_2d_camera_puts_them() -> void:
	begin(HAMLET)
	camera.zoom = Vector2(2.0, 2.0)
	var ann := add_body("[b]Ann", Vector2(3.0, 4.0), {"stereotype": "villager"})
	await visitor.open(scene)
	world.running = false
	await frames(2)
	for words: String in ["the orchard", "the jail", "[b]Ann", "go to the orchard"]:
		assert_contains(labels(), words)
	var on_screen: Vector2 = ann.get_parent().get_global_transform_with_canvas().origin
	assert_near(token_of("[b]Ann").feet, on_screen, 0.1)
	overlay.show_places = false
	overlay.show_actions = false
	await frames(2)
	assert_eq(labels(), ["[b]Ann"])


func test_in_3d_it_follows_the_camera_and_leaves_out_what_is_behind_it() -> void:
	begin(HAMLET, true)
	var ann := add_body("Ann", Vector2(3.0, 4.0), {"stereotype": "villager"})
	await visitor.open(scene)
	world.running = false
	await frames(2)
	assert_near(token_of("Ann").feet, camera.unproject_position(ann.get_parent().position), 0.1)
	assert_eq(drawn().rings.size(), 4)
	camera.rotate_y(PI)
	camera.rotation.x = 0.0
	await frames(2)
	assert_eq(labels(), [])


func test_only_a_body_with_no_art_gets_a_token_and_a_hidden_one_gets_nothing() -> void:
	begin(HAMLET)
	add_body("Plain", Vector2(-4.0, 0.0), {"is_player": true, "display_name": "Plain"})
	add_body("Drawn", Vector2(4.0, 0.0), {}).add_sibling(Sprite2D.new())
	add_body("Hidden", Vector2.ZERO, {}).get_parent().hide()
	await visitor.open(scene)
	assert_false(token_of("Plain").mark.has_art)
	assert_true(token_of("Drawn").mark.has_art)
	assert_eq(token_of("Hidden"), {})


func test_a_crowd_that_talks_has_few_bubbles_that_are_apart_and_attached() -> void:
	begin("village")
	world.running = false
	var player := add_body("Player", Vector2.ZERO, {"is_player": true})
	var crowd: Array[NpcBrain] = []
	for index in 8:
		crowd.append(add_body("V%d" % index, Vector2(1.5, 0.0).rotated(TAU * index / 8.0), {}))
	await visitor.open(scene)
	for index in 6:
		crowd[index].lie(crowd[index + 1], "theft", crowd[(index + 3) % 8], player)
	var tellers := {}
	for _look in 14:
		await frames(30)
		var rects: Array[Rect2] = [token_of("the stranger").rect]
		assert_true(drawn().speech.size() <= 3)
		for said: Dictionary in drawn().speech:
			tellers[said.bubble.teller] = true
			assert_false(rects.any(said.rect.intersects), "it hides the player or a bubble")
			rects.append(said.rect)
			var teller := token_of(world.get_display_name(said.bubble.teller))
			assert_near(said.mouth, teller.rect.position + Vector2(teller.rect.size.x / 2, 0), 3.0)
			assert_true(said.rect.grow(100.0).has_point(said.mouth))
			assert_contains(said.heading, "lying to")
	assert_eq(tellers.size(), 6, "those who waited had their turn")
	var written: Array[Rect2] = []
	for label: Dictionary in drawn().labels.filter(func(it): return it.text.begins_with("V")):
		assert_false(written.any(label.rect.grow(-1.0).intersects))
		written.append(label.rect)


func test_a_lie_looks_like_the_truth_unless_lies_are_marked() -> void:
	begin(HAMLET)
	overlay.mark_lies = false
	overlay.log_lines = 0
	var ann := add_body("Ann", Vector2.ZERO, {})
	var bob := add_body("Bob", Vector2.ONE, {})
	var cat := add_body("Cat", -Vector2.ONE, {})
	await visitor.open(scene)
	ann.lie(bob, "theft", cat, ann)
	await frames(2)
	assert_eq(drawn().speech[0].heading, "Ann, to Bob")
	assert_eq(drawn().speech[0].words, "Cat stole from me.")
	assert_eq(visitor.read(), "")


func test_the_log_keeps_a_deed_through_its_tellings_and_scrolls_back() -> void:
	begin(HAMLET)
	world.running = false
	var folk: Array[NpcBrain] = []
	for index in 5:
		folk.append(add_body("V%d" % index, Vector2.ZERO, {"stereotype": "villager"}))
	await visitor.open(scene)
	world.get_message_manager().report("steal", folk[0], {"victim": folk[1]}, false, [])
	for index in range(1, 5):
		folk[0].lie(folk[index], "theft", folk[index % 4 + 1], folk[0])
		folk[0].lie(folk[index], "theft", folk[(index + 1) % 4 + 1], folk[0])
	await frames(3)
	assert_contains(visitor.read(), "V0 stole 5 gold from V1.")
	assert_false("V0 lied to V1" in visitor.read())
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_UP
	wheel.position = visitor.buttons()[0].get_global_rect().get_center()
	wheel.pressed = true
	for _notch in 3:
		get_viewport().push_input(wheel, true)
	assert_contains(visitor.read(), "V0 lied to V1")


func test_the_log_keeps_a_players_lie_through_its_tellings_and_a_reload() -> void:
	begin(HAMLET)
	world.running = false
	var folk: Array[NpcBrain] = []
	for index in 5:
		folk.append(add_body("V%d" % index, Vector2.ZERO, {"stereotype": "villager"}))
	var player := add_body("Player", Vector2.ZERO, {"is_player": true})
	await visitor.open(scene)
	var early := world.save_state()
	world.advance(1)
	player.lie(folk[0], "theft", folk[1], player)
	for index in range(1, 5):
		folk[0].lie(folk[index], "theft", folk[index % 4 + 1], folk[0])
		folk[0].lie(folk[index], "theft", folk[(index + 1) % 4 + 1], folk[0])
	await frames(3)
	assert_contains(visitor.read(), "You lied to V0 that V1 stole from you.")
	world.reload()
	await frames(3)
	assert_contains(visitor.read(), "You lied to V0 that V1 stole from you.")
	world.load_state(early)
	await frames(3)
	assert_false("lied" in visitor.read())


func test_it_outlives_a_removal_a_restart_and_its_world() -> void:
	begin("cake")
	world.include_cast = true
	await visitor.open(scene)
	var id := world.get_ids()[0]
	assert_contains(labels(), "the oven")
	assert_true(overlay.is_showing(id))
	world.remove_entity(id)
	await frames(2)
	assert_false(overlay.is_showing(id))
	world.restart(2)
	await until(overlay.is_showing.bind(id), 1.0)
	world.free()
	await frames(2)
	assert_eq(drawn(), null)


func test_a_storyworld_that_does_not_load_is_reported_on_the_screen() -> void:
	expect_error("misspelt_storyworld.xml")
	begin("res://tests/fixtures/misspelt_storyworld.xml")
	visitor.scene = scene
	add_child(scene)
	await frames(3)
	assert_contains(visitor.read(), world.get_problems()[0])


func test_a_storyworld_that_is_mended_while_the_game_runs_appears() -> void:
	expect_error("plaice")
	var folder := DirAccess.create_temp("overlay")
	var path := folder.get_current_dir().path_join("story.xml")
	var story := '<storyworld format="1"><%s id="pier" x="0" y="0"/></storyworld>'
	FileAccess.open(path, FileAccess.WRITE).store_string(story % "plaice")
	begin(path)
	visitor.scene = scene
	add_child(scene)
	await frames(3)
	FileAccess.open(path, FileAccess.WRITE).store_string(story % "place")
	assert_eq(world.reload(), OK)
	await frames(40)
	assert_false("did not load" in visitor.read())
	assert_eq(labels(), ["pier"])


func test_the_editor_draws_each_place_where_the_game_puts_it() -> void:
	begin(HAMLET)
	add_child(scene)
	for storyworld: String in ["village", "sitcom", "red-riding-hood", "mainframe", HAMLET]:
		var other := NpcWorld.new()
		other.storyworld = storyworld
		add_child(other)
		var marks := EditedMarks.new().gather(scene, other)
		assert_eq(marks.size(), other.get_ids("place").size(), storyworld)
		for mark in marks:
			assert_near(mark.spot, other.get_position(mark.id))
			assert_eq(mark.title, other.get_display_name(mark.id))
			assert_eq(mark.radius, other.get_fact(mark.id, "radius"))
		other.free()
