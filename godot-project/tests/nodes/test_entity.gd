extends "res://tests/farm_test.gd"


func test_an_entity_node_moves_names_and_furnishes_a_declared_place() -> void:
	world.units_per_metre = 10
	var properties := {"entity_id": "field", "display_name": "Top Acre", "facts": {"ripe": 4}}
	var field := add_entity(Vector3(70, 3, -20), properties)
	assert_eq(world.get_position("field"), Vector2(70, -20))
	assert_eq(world.evaluate("distance(field, cottage) > 7 and distance(field, cottage) < 8"), true)
	assert_eq([world.get_display_name("field"), field.get_fact("ripe")], ["Top Acre", 4])
	assert_eq(world.get_entity_node("field"), field)


func test_a_reloaded_entity_keeps_its_facts() -> void:
	for id: String in ["field", "orchard"]:
		var facts: Dictionary[String, int] = {"ripe": 4}
		var properties := {"entity_id": id, "facts": facts}
		var place := add_entity(FIELD, properties)
		assert_eq(place.get_fact("ripe"), 4)
		var changes := record(place.fact_changed)
		place.set_fact("ripe", 1)
		assert_eq(changes.back(), ["ripe", 1])
		place.get_parent().free()
		assert_eq(add_entity(FIELD, properties).get_fact("ripe"), 1)


func test_an_object_without_an_id_lies_at_a_place_until_its_node_is_freed() -> void:
	var anvil := add_entity(STORE, {"kind": "object", "types": ["anvil"]})
	assert_eq(anvil.get_fact("place"), "store")
	assert_eq(world.get_ids("anvil"), [anvil.get_id()])
	anvil.free()
	assert_eq(world.get_ids("anvil"), [])


func test_things_in_different_zones_are_out_of_reach() -> void:
	var cellar := add_entity(Vector3(0, -3, 0), {"entity_id": "cellar", "zone": "below"})
	add_brain({"character_id": "ann"})
	var player := add_player()
	assert_eq(player.available_actions(), ["borrow"])
	player.get_parent().reparent(cellar.get_parent(), false)
	assert_eq(player.available_actions(), [])
	assert_eq(player.get_fact("place"), "cellar")


func test_an_entity_with_mistakes_does_not_join() -> void:
	add_entity(STORE, {"entity_id": "stall", "types": ["shpo"]})
	add_entity(STORE, {"entity_id": "ann"})
	expect_error("unknown type `shpo`; did you mean `shop`?")
	expect_error("the storyworld has `ann` as a character")
	assert_false(world.has_entity("stall"))


func test_an_entity_can_link_to_a_brain_that_joins_after_it() -> void:
	add_entity(FIELD, {"entity_id": "plot2", "facts": {"owner": "cal"}})
	add_entity(STORE, {"entity_id": "allotment", "types": ["plot"], "facts": {"owner": "cal"}})
	var early := add_brain()
	var cal := add_brain({"character_id": "cal"})
	early.get_id()
	await frames()
	assert_eq(cal.get_fact("land"), 2)
