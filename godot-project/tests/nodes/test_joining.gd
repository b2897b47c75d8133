extends "res://tests/farm_test.gd"
## How brains come into a world, and what they start with.

const EagerBrain := preload("res://tests/fixtures/eager_brain.gd")


func test_a_brain_joins_at_the_end_of_the_frame_or_at_its_first_call() -> void:
	var early := add_brain()
	var late := add_brain()
	var joins := [record(early.joined), record(late.joined)]
	early.get_id()
	assert_eq(joins, [[[]], []])
	late.character_id = "ann"
	await frames()
	assert_eq(joins, [[[]], [[]]])
	assert_eq(late.get_id(), "ann")


func test_bare_brains_are_given_a_village_and_work_in_it() -> void:
	world.free()
	var brains: Array[NpcBrain] = []
	for _count in 4:
		brains.append(NpcBrain.new())
		add_child(brains.back())
	var deeds := record_deeds(brains[0])
	await until(func() -> bool: return "work" in deeds, 120.0)
	var made := brains[0].get_world_node()
	assert_eq(made.get_parent(), get_tree().root)
	assert_eq(made.get_children(), [made.get_planner(), made.get_message_manager()])
	assert_eq(made.get_ids().size(), 4)
	assert_ne(brains[3].get_fact("home"), "")


func test_a_world_made_for_a_2d_body_counts_in_pixels() -> void:
	world.free()
	var body := Node2D.new()
	add_child(body)
	assert_eq(add_brain({}, body).get_world_node().units_per_metre, 16)


func test_a_main_scene_can_call_its_bare_brains_from_ready() -> void:
	var run := run_godot(FIXTURES + "bare_brains.tscn")
	assert_eq(run.errors, [])
	assert_contains(run.output, "gold 77, parent root, helpers 2, ticking true")


func test_a_script_with_its_own_callbacks_does_not_stop_a_brain() -> void:
	world.running = true
	var brain := EagerBrain.new()
	world.add_child(brain)
	assert_eq(brain.gold_when_ready, 0)
	await until(func() -> bool: return brain.get_fact("gold") == 30, 60.0)
	assert_true(brain.frames_processed > 0)


func test_a_script_with_its_own_callbacks_does_not_stop_the_other_nodes() -> void:
	world.free()
	world = _scripted("NpcWorld")
	world.storyworld = FIXTURES + "farm.xml"
	add_child(world)
	var field := body_at(Vector3(9, 0, 0))
	field.add_child(_scripted("NpcEntity"))
	field.get_child(0).entity_id = "field"
	world.add_child(field)
	var body := Node3D.new()
	body.add_child(_scripted("NpcMover3D"))
	var farmer := add_brain({}, body)
	await until(func() -> bool: return farmer.get_fact("crops") == 1)
	assert_near(body.position, field.position, 2.0)


func test_a_brain_uses_the_world_it_names_else_its_ancestor_else_the_only_one() -> void:
	var outsider := NpcBrain.new()
	add_child(outsider)
	assert_eq(outsider.get_world_node(), world)
	var other := add_world()
	assert_eq(add_brain().get_world_node(), world)
	assert_eq(add_brain({"world": other}).get_world_node(), other)
	expect_error("the tree has 2 worlds")
	add_child(NpcBrain.new())
	await frames()


func test_entities_join_first_and_the_cast_last_whatever_the_order_of_the_nodes() -> void:
	world.include_cast = true
	var ann := add_brain({"character_id": "ann", "facts/home": "barn", "facts/spouse": "cal"})
	add_brain({"character_id": "cal"})
	add_entity(Vector3(5, 0, 5), {"entity_id": "barn"})
	await frames()
	assert_eq([ann.get_fact("home"), ann.get_fact("spouse")], ["barn", "cal"])
	assert_eq(world.get_ids(), ["ann", "bob", "cal"])


func test_touched_fields_win_over_the_file_and_the_file_over_the_stereotype() -> void:
	var file := FIXTURES + "miser.xml"
	var miser := add_brain({"stereotype": "idler", "character_file": file, "possessions/crops": 5})
	assert_eq(["home", "greed", "gold", "crops"].map(miser.get_fact), ["cottage", 9.0, 500, 5])
	assert_eq(miser.get_display_name(), "Silas")


func test_two_live_nodes_cannot_share_an_id() -> void:
	var first := add_brain({"character_id": "ann"})
	var joins := record(add_brain({"character_id": "ann"}).joined)
	expect_error("the id `ann` is taken by %s" % first.get_path())
	await frames()
	assert_eq(joins, [])
	assert_eq(world.get_brain("ann"), first)


func test_a_relation_toward_a_stranger_is_warned_of_but_one_toward_a_later_node_is_not() -> void:
	var fan := add_brain({"relations/friendship": {"cal": 9, "carl": 1}})
	add_brain({"character_id": "cal"})
	expect_error("unknown character `carl`; did you mean `cal`?")
	await frames()
	assert_eq(fan.get_relation("friendship", "cal"), 9)


func test_a_scene_loaded_on_another_thread_works() -> void:
	var path := FIXTURES + "farmer.tscn"
	ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
	var scene: PackedScene = ResourceLoader.load_threaded_get(path)
	var thread := Thread.new()
	thread.start(scene.instantiate)
	var body: Node3D = thread.wait_to_finish()
	world.add_child(body)
	world.advance(A_GOOD_WHILE)
	var brain: NpcBrain = body.get_node("NpcBrain")
	assert_eq([brain.get_fact("greed"), brain.get_fact("gold")], [8.5, 30])
	assert_eq(brain.get_relation("friendship", "bob"), 2)
	assert_near(body.position, STORE, 3.0)


func _scripted(base: String) -> Node:
	var script := GDScript.new()
	script.source_code = "extends %s\n" % base
	for callback: String in ["_enter_tree()", "_ready()", "_process(_d)", "_physics_process(_d)"]:
		script.source_code += "func %s: pass\n" % callback
	script.reload()
	return script.new()
