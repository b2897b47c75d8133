extends "res://tests/farm_test.gd"
## The properties that a brain takes from its storyworld.


func test_a_brain_lists_a_field_for_each_property_of_characters() -> void:
	var fields := _fields(add_brain())
	assert_eq(fields["traits/greed"].hint, PROPERTY_HINT_RANGE)
	assert_contains(fields["traits/greed"].hint_string, "0,10,")
	var names := ["possessions/gold", "facts/alive", "facts/home", "facts/land", "facts/land_owned"]
	var types := names.map(func(field: String) -> int: return fields[field].type)
	assert_eq(types, [TYPE_INT, TYPE_BOOL, TYPE_STRING, TYPE_INT, TYPE_STRING])
	assert_eq(fields["relations/friendship"].type, TYPE_DICTIONARY)
	assert_false("facts/open" in fields, "that is a property of shops")


func test_an_untouched_field_shows_what_it_would_inherit() -> void:
	var brain := add_brain({"stereotype": "idler"})
	assert_eq([brain.get("traits/greed"), brain.get("possessions/gold")], [1.0, 7])
	brain.stereotype = ""
	brain.character_id = "ann"
	assert_eq([brain.get("traits/greed"), brain.get("facts/land_owned")], [6.0, "plot1"])
	assert_eq(brain.get("relations/friendship"), {"bob": 8.0})
	brain.character_file = FIXTURES + "miser.xml"
	assert_eq(brain.get("traits/greed"), 9)


func test_a_little_added_each_frame_adds_up() -> void:
	var ann := add_brain({"character_id": "ann"})
	add_brain({"character_id": "bob"})
	for rate in [0.025, 0.04]:
		ann.set_fact("greed", 0)
		ann.set_relation("friendship", "bob", 0)
		for frame in 3000:
			ann.set_fact("greed", ann.get_fact("greed") + rate / 60)
			ann.set("traits/greed", ann.get("traits/greed") + rate / 60)
			ann.set_relation("friendship", "bob", ann.get_relation("friendship", "bob") + rate / 30)
		assert_eq(snappedf(ann.get_fact("greed"), 0.001), snappedf(rate * 100, 0.001))
		assert_eq(
			snappedf(ann.get_relation("friendship", "bob"), 0.001), snappedf(rate * 100, 0.001)
		)


func test_only_touched_fields_are_saved_even_when_they_equal_the_default() -> void:
	var brain := add_brain({"possessions/gold": 0, "traits/greed": 8, "possessions/crops": 1})
	brain.set("possessions/crops", brain.property_get_revert("possessions/crops"))
	var scene := PackedScene.new()
	scene.pack(brain)
	var state := scene.get_state()
	var saved := {}
	for index in state.get_node_property_count(0):
		saved[str(state.get_node_property_name(0, index))] = state.get_node_property_value(0, index)
	assert_eq(saved, {"traits/greed": 8, "possessions/gold": 0})
	assert_true(brain.property_can_revert("possessions/gold"))
	assert_false(brain.property_can_revert("possessions/crops"))


func test_fields_read_and_write_live_facts_once_it_has_joined() -> void:
	var ann := add_brain({"character_id": "ann", "traits/greed": 9, "facts/spouse": ""})
	ann.set_fact("greed", 2)
	assert_eq(ann.get("traits/greed"), 2)
	var changes := record(ann.fact_changed)
	ann.set("possessions/gold", 12)
	assert_eq(changes, [["gold", 12]])
	ann.set("relations/friendship", {"bob": 1})
	assert_eq(ann.get_relation("friendship", "bob"), 1)
	ann.set("facts/land_owned", "plot2, plot3")
	assert_eq([ann.get("facts/land"), world.get_fact("plot1", "owner")], [2, ""])


func test_an_edited_storyworld_is_read_again() -> void:
	var path := "user://edited_%d.xml" % OS.get_process_id()
	for trait_name: String in ["pluck", "guile"]:
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_string('<storyworld><trait name="%s"/></storyworld>' % trait_name)
		file.close()
		world = add_world(path)
		assert_contains(_fields(add_brain()), "traits/" + trait_name)
	world.free()
	await frames()
	DirAccess.remove_absolute(path)


func _fields(brain: NpcBrain) -> Dictionary:
	var fields := {}
	for property in brain.get_property_list():
		fields[property.name] = property
	return fields
