extends "res://tests/farm_test.gd"
## Walking with no navigation mesh.


func test_a_3d_body_walks_at_its_characters_speed_and_keeps_its_height() -> void:
	world.running = true
	var body := body_at(Vector3(0, 0.9, 0))
	var farmer := add_walker(body, {"facts/speed": 5})
	var mover: NpcMover3D = body.get_node("Mover")
	await frames(60)
	assert_true(mover.is_moving())
	assert_near(mover.get_velocity().length(), 5.0, 0.01)
	assert_near(-body.basis.z, mover.get_velocity().normalized(), 0.01)
	await until(func() -> bool: return farmer.get_fact("place") == "field")
	assert_near(body.position, FIELD + Vector3(0, 0.9, 0), 1.5)
	assert_near(body.position.y, 0.9)
	assert_false(mover.is_moving())


func test_a_2d_body_moves_evenly_and_keeps_a_push_in_any_frame_of_a_tick() -> void:
	world.units_per_metre = 16
	world.running = true
	var body := Node2D.new()
	var farmer := add_walker(body)
	await frames(20)
	for frame in 3:
		var before := body.position
		await frames(1)
		assert_near(body.position.distance_to(before), 64.0 / 60, 0.01)
	for frame in 3:
		body.position.y += 40
		var pushed := body.position
		await frames(1)
		assert_near(body.position.distance_to(pushed), 64.0 / 60, 0.01)
	await until(func() -> bool: return farmer.get_fact("place") == "field")
	assert_near(body.position, Vector2(320, 0), 24.0)


func test_2d_bodies_walk_in_pixels() -> void:
	world.units_per_metre = 16
	for body: Node2D in [Node2D.new(), CharacterBody2D.new()]:
		var farmer := add_walker(body)
		world.advance(21)
		assert_near(body.position.length(), 64.0, 0.1)
		assert_near(body.get_node("Mover").get_velocity().length(), 64.0, 0.1)
		advance_to(farmer, "work")
		assert_near(body.position, Vector2(320, 0), 24.0)


func test_a_body_without_a_mover_stays_put_and_its_character_starts_at_home() -> void:
	var body := body_at(STORE)
	var farmer := add_brain({}, body)
	assert_eq(farmer.get_fact("place"), "cottage")
	advance_to(farmer, "work")
	assert_eq(body.position, STORE)


func test_a_crowd_of_solid_bodies_neither_jams_nor_stacks() -> void:
	world.running = true
	var farmers: Array[NpcBrain] = []
	for _count in 6:
		farmers.append(add_walker(_capsule(Vector3.ZERO)))
	var is_rich := func(it: NpcBrain) -> bool: return it.get_fact("gold") == 30
	await until(func() -> bool: return farmers.all(is_rich), 60.0)
	for index in range(1, farmers.size()):
		var gap: Vector3 = farmers[index].get_parent().position - farmers[0].get_parent().position
		assert_true(gap.length() > 0.3)


func test_a_character_body_follows_the_ground() -> void:
	var slope := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(100, 0.01, 100)
	slope.add_child(shape)
	slope.rotation.z = atan(0.25)
	add_child(slope)
	world.running = true
	var body := _capsule(Vector3(0, 1, 0))
	var farmer := add_walker(body)
	await until(func() -> bool: return farmer.get_fact("place") == "field")
	assert_near(body.position.y, 1.0 + 0.25 * body.position.x, 0.05)


func test_a_cancelled_walk_ends_where_the_body_is() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body)
	world.advance(20)
	body.position = STORE
	farmer.hold()
	assert_eq([world.get_position(farmer), farmer.get_fact("place")], [Vector2(0, 20), "store"])
	assert_false(body.get_node("Mover").is_moving())


func test_the_body_follows_when_the_simulation_teleports_its_character() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body)
	world.advance(20)
	var walk := farmer.get_step()
	farmer.set_fact("place", "store")
	assert_near(body.position, STORE, 1.5)
	assert_false(walk.is_running())


func test_a_player_with_no_mover_stays_where_the_story_puts_it() -> void:
	var player := add_player(Vector3(0, 1, 0))
	player.set_fact("place", "store")
	world.advance(5)
	assert_eq(player.get_fact("place"), "store")
	assert_near(player.get_parent().position, STORE + Vector3.UP, 0.01)


func test_a_script_that_claims_a_walk_has_it_to_itself() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body)
	farmer.action_started.connect(func(step: NpcStep) -> void: step.claim(), CONNECT_ONE_SHOT)
	world.advance(200)
	assert_eq(body.position, Vector3.ZERO)
	farmer.interrupt()
	world.advance(20)
	var taken_at := body.position
	assert_true(taken_at.x > 1.0)
	farmer.get_step().claim()
	world.advance(200)
	assert_eq(body.position, taken_at)


func test_a_walk_ends_by_itself_when_its_mover_is_freed() -> void:
	var body := Node3D.new()
	var farmer := add_walker(body)
	world.advance(20)
	body.get_node("Mover").free()
	advance_to(farmer, "work")
	assert_true(body.position.x < 5.0)


func test_a_mover_that_is_added_later_picks_the_walk_up() -> void:
	var body := Node3D.new()
	var farmer := add_brain({}, body)
	world.advance(50)
	body.add_child(NpcMover3D.new())
	world.advance(1)
	assert_near(body.position.x, 10.0, 0.5)
	advance_to(farmer, "work")
	assert_near(body.position, FIELD, 1.5)


func test_a_player_with_a_mover_can_be_sent_somewhere() -> void:
	var body := Node3D.new()
	var player := add_walker(body, {"is_player": true})
	var walk := player.perform("go", {"destination": "store"})
	world.advance(120)
	assert_true(walk.succeeded)
	assert_near(body.position, STORE, 1.5)


func _capsule(at: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	body.position = at
	return body


func test_a_world_with_no_scale_takes_one_from_its_first_body() -> void:
	assert_eq(world.units_per_metre, 0.0)
	var body := Node2D.new()
	add_walker(body)
	world.advance(21)
	assert_eq(world.units_per_metre, 16.0)
	assert_near(body.position.length(), 64.0, 0.1)


func test_a_mover_under_the_wrong_kind_of_body_says_so() -> void:
	expect_error("it will move nothing. Put this under the Node3D")
	var body := Node2D.new()
	body.add_child(NpcMover3D.new())
	add_child(body)
	await frames(2)
	assert_eq(body.position, Vector2.ZERO)
