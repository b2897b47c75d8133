extends "space_test.gd"
## NpcSenses2D and NpcSenses3D.

const WATCH := """<flag name="alert"/>
<reaction on="spotted"><does>self.alert = true</does></reaction>
<action name="steal"/><news name="theft" about="steal"><says>{actor} stole</says></news>
<place id="yard" y="-5"/>"""


func test_a_3d_cone_sees_what_is_ahead_near_and_not_behind_a_wall() -> void:
	begin(WATCH)
	block(Vector3(3, 0, -3), Vector3(2, 4, 1))
	var senses := NpcSenses3D.new()
	senses.position.y = 1.5
	var guard := _add_guard(Node3D.new(), senses)
	var you := add_player(Vector3(0, 0, 5), {"character_id": "you"})
	var spotted := record(senses.spotted)
	var lost := record(senses.lost_sight)
	for hidden: Vector3 in [Vector3(0, 0, 5), Vector3(6, 0, -6), Vector3(0, 0, -16)]:
		you.get_parent().position = hidden
		await frames(12)
		you.perform("steal").finish(true)
	assert_eq(
		[guard.can_see(you), guard.get_fact("alert"), guard.get_rumours()], [false, false, []]
	)
	you.get_parent().position = Vector3(0, 0, -10)
	await frames(12)
	you.perform("steal").finish(true)
	assert_eq([spotted, guard.get_fact("alert"), guard.get_rumours().size()], [[["you"]], true, 1])
	you.get_parent().position = Vector3(0, 0, 5)
	await frames(12)
	assert_eq(lost, [["you"]])
	senses.free()
	await frames(2)
	assert_true(guard.can_see(you), "by its `sight` again")


func test_only_scenery_on_the_masks_layers_hides_anyone() -> void:
	begin(WATCH)
	var senses := NpcSenses3D.new()
	senses.position.y = 0.8
	var guard := _add_guard(Node3D.new(), senses)
	var you := add_player(Vector3(0, 0, -10), {"character_id": "you"})
	_add_box(guard.get_parent(), StaticBody3D.new(), Vector3(0, 0.8, -1))
	_add_box(you.get_parent(), StaticBody3D.new(), Vector3(0, 0.8, 1))
	_add_box(self, CharacterBody3D.new(), Vector3(0, 0.8, -3))
	var hedge := _add_box(self, StaticBody3D.new(), Vector3(0, 0.8, -6))
	hedge.collision_layer = 2
	await frames(12)
	assert_eq(senses.get_seen(), ["you"])
	senses.collision_mask = 3
	await frames(12)
	assert_eq(senses.get_seen(), [])
	senses.target_height = 3.0
	await frames(12)
	assert_eq(senses.get_seen(), ["you"])


func test_a_2d_cone_turns_with_its_body_and_stops_at_a_wall() -> void:
	begin(WATCH)
	var senses := NpcSenses2D.new()
	var guard := _add_guard(Node2D.new(), senses)
	var you := add_brain({"is_player": true}, body_of(Vector2(0, 100)))
	await frames(12)
	assert_false(guard.can_see(you))
	guard.get_parent().position.y += 4
	await frames(12)
	assert_eq(senses.get_seen(), [you.get_id()])
	var wall := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	wall.position.y = 50
	wall.add_child(shape)
	add_child(wall)
	await frames(12)
	assert_false(guard.can_see(you))


func test_a_load_or_a_restart_turns_a_guard_back_the_way_that_he_faced() -> void:
	for flat: bool in [true, false]:
		begin(WATCH + '<action name="stand" at="yard"/>')
		var senses: Node = NpcSenses2D.new() if flat else NpcSenses3D.new()
		var body: Node = Node2D.new() if flat else Node3D.new()
		body.rotation = PI / 2 if flat else Vector3(0, PI, 0)
		var guard := _add_guard(body, senses)
		await frames(6)
		var faced: Variant = senses.global_transform
		var saved := world.save_state()
		guard.order("stand")
		await frames(40)
		assert_true(_facing(senses.global_transform).distance_to(_facing(faced)) > 1.0)
		world.load_state(saved)
		await frames(6)
		assert_true(_facing(senses.global_transform).distance_to(_facing(faced)) < 0.001)
		guard.order("stand")
		await frames(40)
		world.load_state(world.save_state())
		await frames(6)
		assert_true(_facing(senses.global_transform).distance_to(_facing(faced)) > 1.0)
		await get_tree().physics_frame
		world.restart(1)
		await frames(6)
		assert_true(_facing(senses.global_transform).distance_to(_facing(faced)) < 0.001)
		world.free()


func test_a_guard_who_is_given_another_parent_spots_nobody_afresh() -> void:
	begin(WATCH)
	var senses := NpcSenses3D.new()
	var guard := _add_guard(Node3D.new(), senses)
	add_player(Vector3(0, 0, -5), {"character_id": "you"})
	await frames(12)
	var spotted := record(senses.spotted)
	var lost := record(senses.lost_sight)
	var cart := Node3D.new()
	add_child(cart)
	guard.get_parent().reparent(cart)
	for frame in 12:
		assert_eq(senses.get_seen(), ["you"])
		await frames(1)
	assert_eq([spotted, lost], [[], []])


func test_a_guard_spots_afresh_after_a_restart() -> void:
	begin(WATCH)
	var senses := NpcSenses3D.new()
	_add_guard(Node3D.new(), senses)
	add_player(Vector3(0, 0, -5), {"character_id": "you"})
	await frames(12)
	var spotted := record(senses.spotted)
	var lost := record(senses.lost_sight)
	world.restart(1)
	await frames(12)
	assert_eq([lost, spotted], [[["you"]], [["you"]]])


func test_a_load_at_once_brings_back_what_a_guard_saw() -> void:
	begin('<place id="yard" y="-5"/>')
	var senses := NpcSenses3D.new()
	var guard := _add_guard(Node3D.new(), senses)
	var you := add_player(Vector3(0, 0, 5), {"character_id": "you"})
	await frames(12)
	var while_hidden := world.save_state()
	you.get_parent().position = Vector3(0, 0, -5)
	await frames(12)
	var while_seen := world.save_state()
	var spotted := record(senses.spotted)
	var lost := record(senses.lost_sight)
	world.load_state(while_hidden)
	assert_eq([Array(senses.get_seen()), guard.can_see(you)], [[], false])
	await frames(12)
	world.load_state(while_seen)
	assert_eq([Array(senses.get_seen()), guard.can_see(you)], [["you"], true])
	await frames(12)
	assert_eq([spotted, lost], [[["you"]], [["you"]]])


func test_senses_lose_sight_of_all_when_their_character_is_removed() -> void:
	begin(WATCH)
	var senses := NpcSenses3D.new()
	_add_guard(Node3D.new(), senses)
	add_player(Vector3(0, 0, -5), {"character_id": "you"})
	await frames(12)
	var lost := record(senses.lost_sight)
	world.remove_entity("guard")
	await frames(12)
	assert_eq(senses.get_seen(), [])
	assert_eq(lost, [["you"]])


func test_a_noise_is_heard_by_those_whose_ears_reach() -> void:
	begin(WATCH)
	var senses := NpcSenses3D.new()
	var guard := _add_guard(Node3D.new(), senses)
	var heard := record(guard.noise_heard)
	await frames(2)
	assert_eq(world.make_noise("yard", 4.0), [])
	senses.hearing = 2.0
	assert_eq(world.make_noise("yard", 4.0), ["guard"])
	assert_eq(heard, [["yard"]])
	expect_error("`loudness` cannot be below zero")
	world.make_noise("yard", -1.0)


func _facing(transform: Variant) -> Variant:
	return transform.x if transform is Transform2D else transform.basis.z


func _add_box(parent: Node, box: PhysicsBody3D, at: Vector3) -> PhysicsBody3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	box.add_child(shape)
	box.position = at
	parent.add_child(box)
	return box


func _add_guard(body: Node, senses: Node) -> NpcBrain:
	body.add_child(senses)
	return add_walker(body, {"character_id": "guard"})
