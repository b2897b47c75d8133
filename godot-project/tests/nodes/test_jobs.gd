extends "res://tests/farm_test.gd"
## Orders, reservations, amounts, and things that come and go.


func before_each() -> void:
	world = add_world(FIXTURES + "lumber.xml")


func test_orders_queue_and_each_finishes_once() -> void:
	var trees := [_tree("oak", 8), _tree("elm", 16), _tree("ash", 24)]
	var ann := add_brain()
	var endings := record(ann.order_finished)
	var numbers := trees.map(func(tree): return ann.order("chop", {"tree": tree}, true))
	assert_eq(ann.get_orders().map(func(it): return it.text), ["chop oak", "chop elm", "chop ash"])
	assert_true(ann.cancel_orders(numbers[1]))
	world.advance(2)
	world.remove_entity("oak")
	world.advance(A_GOOD_WHILE)
	assert_eq(endings[0], [numbers[1], false, ""])
	assert_contains(endings[1][2], "oak was gone")
	assert_eq(endings.slice(2), [[numbers[2], true, ""]])
	assert_false(ann.cancel_orders())
	expect_error("NpcBrain.order: unknown action `chpo`")
	assert_eq(ann.order("chpo"), 0)


func test_the_scene_hears_of_what_an_effect_removes_and_creates() -> void:
	var oak := _tree("oak", 8)
	var gone := record(oak.removed)
	var removed := record(world.entity_removed)
	var created := record(world.entity_created)
	add_brain().set_fact("eager", true)
	world.advance(A_GOOD_WHILE)
	assert_eq([gone.size(), removed.size(), created.size()], [1, 1, 1])
	assert_true(oak.is_removed() and world.was_removed("oak"))
	var log_id: String = world.get_ids("log")[0]
	assert_eq(world.get_position(log_id), Vector2(8, 0))
	assert_eq(world.load_state(world.save_state()), OK)
	assert_eq(
		[world.get_ids("log"), world.get_ids("tree")],
		[PackedStringArray([log_id]), PackedStringArray()]
	)


func test_scripts_and_the_debugger_see_who_holds_what() -> void:
	_tree("oak", 40)
	_tree("elm", -50)
	for id in ["ann", "bob"]:
		add_brain({"character_id": id}).set_fact("eager", true)
	world.advance(5)
	var held := world.get_reservations().map(func(it): return [it.holder, it.thing, it.in_use])
	assert_eq(held, [["ann", "oak", false], ["bob", "elm", false]])
	var page: Dictionary = NpcProbe.answer({"page": "planning"}).contents
	assert_eq(
		page.reservations.map(func(it): return it.holder + " " + it.thing), ["ann oak", "bob elm"]
	)
	page = NpcProbe.answer({"page": "mind", "character": "bob"}).contents
	assert_eq(page.reserved, PackedStringArray(["elm"]))


func test_a_reported_blow_carries_its_amount_and_can_change_a_type() -> void:
	var ann := add_brain({"character_id": "ann"})
	var bob := add_brain({"character_id": "bob"})
	var events := record(world.event_happened)
	var retyped := record(world.types_changed)
	assert_true(world.get_message_manager().report("strike", ann, {"foe": bob}, true, null, 12))
	assert_eq([bob.get_fact("health"), events[0][0].amount], [18.0, 12.0])
	assert_eq([bob.get_rumours()[0].amount, retyped.size()], [12.0, 1])
	assert_eq(world.load_state(world.save_state()), OK)
	advance_to(ann, "hide")
	assert_eq(ann.types, PackedStringArray(["outlaw"]))
	assert_true(world.remove_type(ann, "outlaw") and world.add_type(bob, "outlaw"))
	assert_eq([ann.types.size(), ann.get_step() == null, bob.types[0]], [0, true, "outlaw"])


func test_a_character_off_stage_does_nothing_until_it_is_brought_back() -> void:
	_tree("oak", 8)
	var ann := add_walker()
	var left := record(world.left_stage)
	var entered := record(world.entered_stage)
	ann.set_fact("eager", true)
	advance_to(ann, "go")
	assert_true(world.take_offstage(ann))
	assert_eq(world.load_state(world.save_state()), OK)
	await frames(3)
	world.advance(A_GOOD_WHILE)
	assert_eq([world.is_onstage(ann), world.has_entity("oak"), left.size()], [false, true, 1])
	assert_true(world.bring_onstage(ann, "inn"))
	assert_eq([world.is_onstage(ann), entered.size()], [true, 1])
	await frames(1)
	assert_true(ann.get_parent().position.distance_to(Vector3(0, 0, 30)) < 3.0)
	advance_to(ann, "go")


func _tree(id: String, x: float) -> NpcEntity:
	return add_entity(Vector3(x, 0, 0), {"entity_id": id, "kind": "object", "types": ["tree"]})
