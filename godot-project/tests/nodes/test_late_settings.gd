extends "res://tests/farm_test.gd"
## A property that is set after its node has joined takes effect, or says why it cannot.


func ids(type: String = "character") -> Array:
	return Array(world.get_ids(type))


func test_a_type_brings_its_goals_and_takes_them_away_again() -> void:
	var bob := add_brain({"character_id": "bob"})
	world.advance(20)
	bob.types = ["farmer"]
	assert_eq(ids("farmer"), ["bob"])
	var step := advance_to(bob, "work")
	bob.types = []
	world.advance(100)
	assert_eq([ids("farmer"), bob.get_goal(), step.is_running()], [[], "", false])


func test_a_character_keeps_its_stereotypes_types_and_its_own_goals() -> void:
	var ann := add_brain({"character_id": "ann"})
	var bob := add_brain({"character_id": "bob", "goals": ["make_a_nail"]})
	world.advance(1)
	ann.types = []
	bob.types = ["farmer"]
	world.advance(20)
	assert_eq([ann.get_goal(), bob.get_goal()], ["earn", ""])


func test_an_unsound_type_changes_nothing() -> void:
	var bob := add_brain({"character_id": "bob"})
	world.advance(1)
	expect_error("did you mean `farmer`")
	bob.types = ["famer"]
	expect_error("`shop` is not a type of character")
	bob.types = ["farmer", "shop"]
	assert_eq([Array(bob.types), ids("farmer")], [[], []])


func test_types_are_saved() -> void:
	var bob := add_brain({"character_id": "bob"})
	world.advance(1)
	bob.types = ["farmer"]
	var save := world.save_state()
	bob.types = []
	world.load_state(save)
	assert_eq([Array(bob.types), ids("farmer")], [["farmer"], ["bob"]])


func test_the_game_takes_a_character_over_and_gives_it_back() -> void:
	var ann := add_brain({"character_id": "ann"})
	var step := advance_to(ann, "work")
	ann.is_player = true
	ann.get_parent().position = STORE
	world.advance(100)
	assert_eq(
		[step.is_running(), ann.get_step() == null, ann.get_fact("place")], [false, true, "store"]
	)
	ann.is_player = false
	assert_false(world.is_type(ann, "player"))
	advance_to(ann, "work")


func test_a_player_that_is_added_late_takes_over_one_of_the_cast() -> void:
	world.include_cast = true
	world.advance(5)
	assert_true(world.is_type(add_player(Vector3.ZERO, {"character_id": "ann"}), "player"))


func test_a_new_id_makes_a_node_stand_for_that_entity() -> void:
	var brain := add_brain()
	var marker := add_entity(Vector3(5, 0, 5))
	world.advance(1)
	brain.character_id = "bob"
	marker.entity_id = "field"
	assert_eq([brain.get_fact("gold"), ids()], [7, ["bob"]])
	assert_eq(world.get_position("field"), Vector2(5, 5))
	brain.character_id = "ann"
	assert_eq([ids(), world.get_brain("bob") == null], [["ann", "bob"], true])


func test_a_passer_by_that_is_given_its_own_id_outlives_its_node() -> void:
	var brain := add_brain()
	brain.set_fact("gold", 4)
	var id := brain.get_id()
	brain.character_id = id
	brain.free()
	assert_eq(world.get_fact(id, "gold"), 4)


func test_a_node_moves_to_the_world_that_it_is_given() -> void:
	var brain := add_brain()
	var marker := add_entity(FIELD, {"entity_id": "well"})
	world.advance(1)
	var other := add_world()
	brain.world = other
	marker.world = other
	assert_eq([world.get_ids().size(), other.get_ids().size()], [0, 1])
	assert_true(other.has_entity("well"))


func test_an_empty_name_brings_the_usual_one_back() -> void:
	var ann := add_brain({"character_id": "ann", "display_name": "Stranger"})
	world.advance(1)
	ann.display_name = ""
	assert_eq(ann.get_display_name(), "Ann")


func test_an_entity_takes_a_name_types_and_facts() -> void:
	var stall := add_entity(FIELD, {"entity_id": "stall"})
	world.advance(1)
	stall.display_name = "the stall"
	stall.types = ["shop"]
	stall.facts = {"open": false, "ripe": 3}
	assert_eq([world.get_display_name(stall), world.is_type(stall, "shop")], ["the stall", true])
	assert_eq([stall.get_fact("open"), stall.get_fact("ripe")], [false, 3])
	assert_true(stall.facts.is_read_only())
	var copy: NpcEntity = stall.duplicate()
	assert_false(copy.facts.is_read_only())
	copy.free()


func test_a_declared_place_takes_its_nodes_types() -> void:
	assert_true(world.is_type(add_entity(FIELD, {"entity_id": "field", "types": ["shop"]}), "shop"))


func test_a_lost_type_takes_its_links_and_the_steps_that_need_it() -> void:
	var ann := add_brain({"character_id": "ann"})
	var plot := add_entity(FIELD, {"types": ["plot"]})
	var anvil := add_entity(FIELD, {"kind": "object", "types": ["anvil"]})
	plot.set_fact("owner", ann)
	var step := ann.perform("forge")
	assert_eq([ann.get_fact("land"), step.is_running()], [2, true])
	plot.types = []
	anvil.types = []
	assert_eq([ann.get_fact("land"), step.is_running()], [1, false])


func test_a_zone_covers_what_has_joined_already() -> void:
	var cellar := add_entity(Vector3(50, 0, 50), {"entity_id": "cellar"})
	var below := Node3D.new()
	cellar.add_sibling(below)
	var inside := add_brain({"is_player": true}, below)
	var outside := add_player(Vector3(50, 0, 50))
	world.advance(1)
	cellar.zone = "below"
	assert_eq(inside.get_fact("place"), "cellar")
	world.advance(1)
	assert_eq([inside.get_fact("place"), outside.get_fact("place")], ["cellar", ""])


func test_a_new_scale_leaves_places_with_their_nodes() -> void:
	var well := add_entity(Vector3(40, 0, 8))
	world.advance(1)
	world.units_per_metre = 4
	assert_eq(world.get_position(well), Vector2(40, 8))


func test_starting_values_say_that_they_come_too_late() -> void:
	var brain := add_brain()
	var marker := add_entity(FIELD)
	world.advance(1)
	for late: Array in [
		[brain, "stereotype", "idler"],
		[brain, "character_file", FIXTURES + "miser.xml"],
		[marker, "kind", "object"],
	]:
		expect_error("%s.%s: it is a starting value" % [late[0].get_class(), late[1]])
		late[0].set(late[1], late[2])
		assert_ne(late[0].get(late[1]), late[2])


func test_a_rule_says_that_a_running_story_keeps_it_as_it_was() -> void:
	var dance := NpcAction.new()
	dance.name = "dance"
	world.rules = [dance]
	world.advance(1)
	assert_true(world.rules.is_read_only())
	expect_error("NpcAction.does: a story has started with this rule")
	dance.does = "actor.gold += 1"
	world.free()
	dance.name = "jig"


func test_the_cast_joins_whole_beside_any_number_of_plain_brains() -> void:
	world = add_world("village")
	world.include_cast = true
	var holdings := func(id: String) -> Array: return [id, world.get_fact(id, "land")]
	var cast := Array(world.get_ids())
	var alone := cast.filter(world.is_type.bind("farmer")).map(holdings)
	for crowd: int in [20, 100]:
		for is_cast_late: bool in [false, true]:
			world = add_world("village")
			world.include_cast = not is_cast_late
			for _extra in crowd:
				add_brain()
			world.advance(0)
			world.include_cast = true
			assert_eq(world.get_ids().size(), crowd + cast.size())
			assert_eq(cast.filter(world.is_type.bind("farmer")).map(holdings), alone)
