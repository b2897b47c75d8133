extends "space_test.gd"
## A body says where its character is.

const HUNT := """<good name="hits"/><link name="foe" to="character"/>
<action name="strike" seconds="0.2" at="target"><role name="target" is="actor.foe"/>
<does>actor.hits += 1</does></action>
<goal name="hunt" action="strike"><when>actor.foe != nobody</when></goal>"""


func test_a_body_starts_where_it_is_put_after_a_call() -> void:
	begin(BED)
	var bed := mark("bed", Vector3.ZERO)
	var ann := walker("ann", Vector3.ZERO)
	ann.set_fact("speed", 5)
	bed.set_fact("radius", 2)
	ann.get_parent().position = Vector3(0, 0, 50)
	bed.get_parent().position = Vector3(0, 0, 1)
	await frames(120)
	assert_near(ann.get_parent().position.z, 40.0, 1.0)
	assert_eq([world.get_position("bed"), ann.get_fact("rested")], [Vector2(0, 1), false])


func test_the_world_follows_a_body_that_is_pushed_while_it_stands() -> void:
	begin("""<place id="yard" x="30"/>""")
	var ann := walker("ann", Vector3.ZERO)
	await frames(10)
	ann.get_parent().position = Vector3(30, 0, 1)
	await frames(4)
	assert_eq([world.get_position(ann), ann.get_fact("place")], [Vector2(30, 1), "yard"])


func test_a_disabled_body_is_left_alone_and_catches_up_later() -> void:
	begin(BED)
	mark("bed", Vector3(20, 0, 0))
	var ann := walker("ann", Vector3.ZERO)
	var body: Node3D = ann.get_parent()
	await frames(30)
	body.process_mode = Node.PROCESS_MODE_DISABLED
	var before := body.position
	await until(is_rested(ann))
	assert_eq(body.position, before)
	body.process_mode = Node.PROCESS_MODE_INHERIT
	await frames(2)
	assert_near(body.position, Vector3(20, 0, 0), 1.6)


func test_the_world_follows_the_body_on_a_claimed_walk() -> void:
	begin(BED)
	mark("bed", Vector3(100, 0, 0))
	var ann := add_brain()
	ann.action_started.connect(func(step: NpcStep) -> void: step.claim())
	await frames(30)
	ann.get_parent().position = Vector3(5, 0, 0)
	world.advance(600)
	assert_eq(world.get_position(ann), Vector2(5, 0))
	assert_eq(ann.get_step().get_destination(), Vector2(100, 0))


func test_a_slower_player_is_caught() -> void:
	begin(HUNT)
	var you := add_player(Vector3(12, 0, 0))
	var ann := walker("ann", Vector3.ZERO)
	ann.set_fact("foe", you)
	await frames(6)
	var turns := record(ann.get_step().destination_changed)
	var has_struck := func() -> bool:
		you.get_parent().position.z += 3.0 / 60
		return ann.get_fact("hits") == 1
	await until(has_struck, 12.0)
	assert_true(turns.size() > 10)


func test_two_foes_who_charge_each_other_meet() -> void:
	begin(HUNT)
	var pair := [walker("ann", Vector3(2, 0, 8)), walker("bob", Vector3(6, 0, 0))]
	var endings := record(pair[0].action_finished)
	pair[0].set_fact("foe", pair[1])
	pair[1].set_fact("foe", pair[0])
	await until(
		func() -> bool: return world.evaluate("min(self.hits, self.foe.hits) > 1", "ann"), 3
	)
	assert_true(endings.all(func(ending: Array) -> bool: return ending[1]))


func test_a_crowd_at_one_place_takes_separate_spots() -> void:
	begin(BED)
	mark("bed", Vector3(10, 0, 0))
	var spots: Array[Node3D] = []
	for index in 10:
		spots.append(walker("p%d" % (index * 13), Vector3.ZERO).get_parent())
	world.advance(100)
	for index in 10:
		for other in index:
			assert_true(spots[index].position.distance_to(spots[other].position) > 0.6)


func test_a_character_body_is_driven_up_a_slope_and_falls() -> void:
	begin(BED)
	block(Vector3.ZERO, Vector3(100, 0.01, 100)).rotation.z = atan(0.25)
	mark("bed", Vector3(12, 3, 0))
	var body := _capsule(Vector3(0, 3, 0))
	var ann := walker("ann", body)
	body.get_node("Mover").use_physics = true
	await frames(90)
	assert_true(body.is_on_floor() and body.velocity.x > 3.0, str(body.velocity))
	await until(is_rested(ann))
	assert_near(body.position.y, 1.03 + 0.25 * body.position.x, 0.1)
	body.position.y += 1.0
	await frames(45)
	assert_near(body.position.y, 1.03 + 0.25 * body.position.x, 0.1)
	assert_near(body.velocity, Vector3.ZERO)


func test_a_driven_body_that_a_wall_stops_fails_its_walk() -> void:
	begin(BED)
	block(Vector3(0, -0.5, 0), Vector3(100, 1, 100))
	block(Vector3(5, 0, 0), Vector3(1, 9, 100))
	mark("bed", Vector3(12, 0, 0))
	var body := _capsule(Vector3.UP)
	var endings := record(walker("ann", body).action_finished)
	body.get_node("Mover").use_physics = true
	await until(func() -> bool: return not endings.is_empty())
	assert_eq(endings[0][0].reason, "the way was blocked")
	assert_near(body.position.x, 4.0, 0.1)


func test_a_2d_character_body_slides_by_its_velocity() -> void:
	begin(BED)
	mark("bed", Vector2(160, 0))
	var body := CharacterBody2D.new()
	var ann := walker("ann", body)
	body.get_node("Mover").use_physics = true
	await frames(60)
	assert_near(body.velocity.length(), 64.0, 0.5)
	assert_near(body.position.length(), 62.0, 4.0)
	await until(is_rested(ann))
	assert_eq(body.velocity, Vector2.ZERO)


func test_walkers_who_avoid_each_other_pass_without_touching() -> void:
	begin("""<place id="east" x="8"/><place id="west" x="-8"/>""")
	var pair := [walker("ann", Vector3(-8, 0, 0)), walker("bob", Vector3(8, 0, 0))]
	for brain: NpcBrain in pair:
		brain.get_parent().get_node("Mover").use_avoidance = true
		brain.get_parent().get_node("Mover").spread = 0.0
	var walks := [
		pair[0].perform("go", {"target": "east"}), pair[1].perform("go", {"target": "west"})
	]
	var gaps := []
	var have_arrived := func() -> bool:
		gaps.append(pair[0].get_parent().position.distance_to(pair[1].get_parent().position))
		return walks[0].succeeded and walks[1].succeeded
	await until(have_arrived)
	assert_true(gaps.min() > 0.7, str(gaps.min()))


func test_walkers_who_avoid_each_other_get_round_sharp_corners() -> void:
	for count: int in [1, 30]:
		# The place has room for them all.
		begin(BED.replace('id="bed"', 'id="bed" radius="12"'))
		horseshoe()
		await settle()
		mark("bed", Vector3(17, 0, 2))
		var walkers := []
		for index in count:
			walkers.append(walker("w%d" % index, Vector3(3.5 - index % 3, 0, 2 + index / 3.0)))
			walkers[-1].get_parent().get_node("Mover").use_avoidance = true
		var all_rest := func() -> bool:
			return walkers.all(func(it: NpcBrain) -> bool: return it.get_fact("rested"))
		await until(all_rest, 40.0, "%d walkers" % count)
		get_children().map(func(child: Node) -> void: child.free())


func test_a_lone_avoider_loses_no_time_at_a_corner_wherever_it_sets_out() -> void:
	for start in range(4, 12):
		begin(BED)
		horseshoe()
		await settle()
		mark("bed", Vector3(16 + start / 7.0, 0, start / 3.0))
		var ann := walker("ann", Vector3(1.5 + start % 3, 0, start / 0.9))
		ann.get_parent().get_node("Mover").use_avoidance = true
		await until(func() -> bool: return ann.get_parent().position.z > 19)
		var is_round := func() -> bool: return ann.get_parent().position.x > 5
		await until(is_round, 2.5 / ann.get_fact("speed"), "from %d" % start)
		get_children().map(func(child: Node) -> void: child.free())


func test_a_load_leaves_walkers_the_spots_that_they_were_making_for() -> void:
	var ends := []
	for loads: bool in [false, true]:
		begin('<place id="well" x="12"/><action name="drink" at="well"/>')
		var walkers := range(5).map(
			func(index: int) -> NpcBrain: return walker("w%d" % index, Vector3.ZERO)
		)
		walkers.reverse()
		for brain: NpcBrain in walkers:
			await frames(3)
			brain.order("drink")
		await frames(30)
		if loads:
			world.load_state(world.save_state())
		await frames(400)
		ends.append(walkers.map(func(it: NpcBrain) -> Vector3: return it.get_parent().position))
		world.free()
	for index in 5:
		assert_true(ends[0][index].x > 9 and ends[0][index].distance_to(ends[1][index]) < 0.01)


func test_walkers_who_avoid_each_other_get_out_of_a_throng() -> void:
	begin("""<place id="east" x="12"/><place id="west" x="-12"/>""")
	var back := []
	for index in 40:
		var brain := walker("walker%d" % index, Vector3(index % 8 - 8, 0, floorf(index / 8.0)))
		brain.get_parent().get_node("Mover").use_avoidance = true
		_go_and_return(brain, back)
	await until(func() -> bool: return back.size() == 40, 60.0)
	assert_eq(back.count(true), 40)


func _go_and_return(brain: NpcBrain, back: Array) -> void:
	var has_arrived := true
	for place: String in ["east", "west"]:
		var walk := brain.perform("go", {"target": place})
		await walk.finished
		has_arrived = has_arrived and walk.succeeded
	back.append(has_arrived)


func _capsule(at: Vector3) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	body.add_child(shape)
	body.position = at
	return body
