extends "space_test.gd"
## NpcZone, NpcPassage and NpcSpawner.

const TOWN := """<flag name="rested"/><flag name="key"/><type name="log" is="object"/>
<place id="bed" zone="house" x="6"/><place id="yard" x="-8"/>
<passage id="door" from-x="2" to="house" to-x="-1"/><character id="ann" place="yard"/>
<action name="nap" at="bed"><does>actor.rested = true</does></action>
<action name="chop"><does>create log</does></action>
<goal name="rest"><wants>actor.rested</wants></goal>"""


func test_marking_a_zone_makes_no_place_and_its_name_is_saved() -> void:
	begin("")
	var room := Node3D.new()
	world.add_child(room)
	var marker := add_zone("cellar", room)
	var body := Node3D.new()
	room.add_child(body)
	var ann := add_walker(body, {"character_id": "ann"})
	assert_eq([ann.get_zone(), world.get_ids("place").size()], ["cellar", 0])
	var changes := record(ann.zone_changed)
	marker.zone = "vault"
	var saved := world.save_state()
	await frames(1)
	assert_eq(changes, [["cellar", "vault"]])
	room.free()
	world.restart(1)
	await frames(2)
	world.load_state(saved)
	assert_eq(world.get_ids_in_zone("vault"), ["ann"])
	expect_error("did you mean `vault`")
	world.get_ids_in_zone("valt")


func test_a_door_in_one_scene_is_walked_through_once_its_key_is_fetched() -> void:
	begin(
		(
			BED
			+ """<flag name="key"/><place id="hook" x="-6"/>
		<action name="take_key" at="hook"><does>actor.key = true</does></action>"""
		)
	)
	add_zone("house", block(Vector3(15, 0, 0), Vector3(10, 4, 20), Area3D.new()))
	var door := _add_passage(Vector3(9, 0, 6), Vector3(11, 0, 6), {"needs": "actor.key"})
	mark("bed", Vector3(15, 0, -5))
	var ann := walker("ann", Vector3.ZERO)
	var deeds := record_deeds(ann)
	var where := []
	ann.zone_changed.connect(func(_from, _to) -> void: where.append(ann.get_parent().position))
	await frames(2)
	assert_false(door.can_pass(ann))
	await until(is_rested(ann), 20.0)
	assert_eq([deeds, ann.get_zone(), where.size()], [["take_key", "nap"], "house", 1])
	assert_near(where[0], Vector3(10, 0, 6), 0.5)


func test_a_ladder_that_navigation_does_not_know_is_climbed_by_the_story() -> void:
	slab(0, 10, 0, 10)
	slab(0, 10, 0, 10, Vector2(4, 4))
	await settle()
	begin(BED)
	add_zone("loft", block(Vector3(5, 5, 5), Vector3(10, 3, 10), Area3D.new()))
	_add_passage(Vector3(9, 0, 9), Vector3(9, 4, 8))
	mark("bed", Vector3(2, 4, 2))
	var ann := walker("ann", Vector3(2, 0, 2))
	await until(is_rested(ann), 15.0)
	assert_near(ann.get_parent().position, Vector3(2, 4, 2), 1.6)


func test_a_script_is_offered_each_leg_of_a_walk() -> void:
	begin(TOWN)
	var ann := add_brain({"character_id": "ann"})
	var legs := []
	ann.action_started.connect(
		func(step: NpcStep) -> void:
			legs.append([step.get_passage(), step.get_destination(), step.resumed])
			step.finish(true)
	)
	world.advance(5)
	var expected := [["door", Vector2(2, 0), false], ["door", Vector2(-1, 0), true]]
	assert_eq(legs, expected + [["", Vector2(6, 0), true], ["", null, false]])


func test_a_spawner_frees_a_body_at_the_door_and_another_makes_one_beyond_it() -> void:
	begin(TOWN)
	world.include_cast = true
	var seen := []
	for zone: String in ["", "house"]:
		var spawner := _add_level(zone)
		spawner.spawned.connect(func(_id, body) -> void: seen.append([zone, body.position.x]))
		spawner.despawning.connect(func(_id, body) -> void: seen.append(["gone", body.position.x]))
	await until(func() -> bool: return world.get_fact("ann", "rested"))
	assert_eq(seen.map(func(it: Array) -> String: return it[0]), ["", "gone", "house"])
	assert_true(seen[1][1] <= 2.0 and absf(seen[2][1] + 1.0) < 0.5, str(seen))


func test_only_the_loaded_zone_has_bodies_also_after_a_load() -> void:
	begin(TOWN)
	world.include_cast = true
	var street := _add_level("")
	await frames(10)
	var saved := world.save_state()
	assert_ne(street.get_body("ann"), null)
	await until(func() -> bool: return world.get_zone("ann") == "house")
	await frames(2)
	assert_eq([street.get_body("ann"), world.get_brain("ann")], [null, null])
	await until(func() -> bool: return world.get_fact("ann", "rested"))
	world.load_state(saved)
	await frames(2)
	assert_near(street.get_body("ann").position.x, -7.0, 2.0)


func test_a_spawner_makes_and_frees_bodies_for_objects_of_a_type() -> void:
	begin(TOWN)
	var spawner := _add_level("")
	spawner.scenes = {"log": packed(Node3D.new()), "lgo": packed(Node3D.new())}
	expect_error("`lgo` in Scenes is neither a type nor an id")
	add_player(Vector3(4, 0, 9)).perform("chop").finish(true)
	await frames(2)
	var id := world.get_ids("log")[0]
	assert_eq(spawner.get_body(id).position, Vector3(4, 0, 9))
	world.move_object(id, "yard")
	await frames(2)
	assert_eq(spawner.get_body(id).position, Vector3(-8, 0, 0))
	world.remove_entity(id)
	await frames(2)
	assert_eq(spawner.get_body(id), null)


func test_a_spawned_body_does_not_bring_its_object_into_an_earlier_save() -> void:
	begin(TOWN)
	var spawner := _add_level("")
	spawner.scenes = {"log": packed(Node3D.new())}
	var player := add_player(Vector3(4, 0, 9))
	var saved := world.save_state()
	player.perform("chop").finish(true)
	await frames(2)
	var id := world.get_ids("log")[0]
	assert_ne(spawner.get_body(id), null)
	world.load_state(saved)
	await frames(2)
	assert_eq([world.get_ids("log").size(), spawner.get_body(id)], [0, null])


func test_a_body_whose_character_has_left_its_scene_does_not_drag_it_back() -> void:
	begin(TOWN)
	var ann := walker("ann", Vector3(-8, 0, 0))
	await until(is_rested(ann))
	await frames(10)
	assert_eq([ann.get_zone(), ann.get_fact("place")], ["house", "bed"])
	assert_near(ann.get_parent().position.x, 2.0, 0.1)


func test_a_passage_in_the_wrong_zone_or_with_no_other_end_says_so() -> void:
	begin(TOWN)
	expect_error("`door` joins outdoors and `house`, but its node is in `barn`")
	expect_error("Set Other End")
	expect_error("Both ends of the passage `arch` are in one zone")
	add_zone("barn", _add(NpcPassage.new(), {"entity_id": "door"}, Node3D.new()).get_parent())
	_add(NpcPassage.new(), {}, Node3D.new())
	_add_passage(Vector3.ZERO, Vector3.RIGHT, {"entity_id": "arch"})
	await frames(2)
	assert_false(world.can_see("door", "yard"))


func _add_passage(from: Vector3, to: Vector3, properties := {}) -> NpcPassage:
	var far := body_at(to)
	add_child(far)
	return _add(NpcPassage.new(), properties.merged({"other_end": far}), body_at(from))


func _add_level(zone: String) -> NpcSpawner:
	var level := Node3D.new()
	add_zone(zone, level)
	var villager := Node3D.new()
	villager.add_child(NpcMover3D.new())
	var spawner := NpcSpawner.new()
	spawner.scenes = {"character": packed(villager)}
	level.add_child(spawner)
	add_child(level)
	return spawner
