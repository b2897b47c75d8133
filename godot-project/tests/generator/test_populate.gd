extends "res://tests/farm_test.gd"
## Filling a running world with generated characters.

const Page := preload("res://tests/manual/page.gd")


func before_each() -> void:
	world = add_world("village")


func test_one_call_fills_a_village_and_its_neighbours() -> void:
	world.include_cast = true
	var ids := world.populate(50)
	assert_eq([ids.size(), world.get_ids().size(), world.populate(50).size()], [40, 50, 0])
	var offsets := world.get_settlement_offsets()
	assert_eq([offsets.size(), offsets[0], world.get_settlement(ids[-1])], [3, Vector2.ZERO, 2])
	assert_near(world.get_position("shop_3"), world.get_position("shop") + offsets[2])


func test_a_brain_gives_a_generated_character_a_body() -> void:
	var id := world.populate(30)[-1]
	var body := Node3D.new()
	var brain := add_walker(body, {"character_id": id})
	assert_eq(brain.get_looks(), world.get_looks(id))
	assert_eq(world.get_ids().size(), 30)
	var home := world.get_position(brain.get_fact("home"))
	assert_near(Vector2(body.position.x, body.position.z), home, 3.0)


func test_the_population_counts_brains_and_is_reached_once() -> void:
	world.population = 12
	var brain := add_brain()
	assert_eq(world.get_ids().size(), 12)
	world.remove_character(brain)
	world.advance(1)
	assert_eq(world.get_ids().size(), 11)


func test_bare_brains_get_trades_names_friends_and_looks() -> void:
	var brains := range(25).map(func(_number: int) -> NpcBrain: return add_brain())
	assert_eq([world.get_settlement_offsets().size(), world.get_ids("lawman").size()], [2, 1])
	var looks := {}
	for brain: NpcBrain in brains:
		looks[brain.get_looks()] = true
		assert_ne(brain.get_display_name(), brain.get_id())
		assert_false(brain.get("relations/friendship").is_empty())
	assert_eq(looks.size(), 25)


func test_bare_brains_stay_in_a_village_that_the_scene_has_laid_out() -> void:
	add_entity(Vector3(3, 0, 3), {"entity_id": "square"})
	for _number in 25:
		add_brain()
	assert_eq([world.get_ids().size(), world.get_settlement_offsets().size()], [25, 1])


func test_looks_are_colours_words_and_numbers_and_a_brain_may_set_its_own() -> void:
	var looks := add_brain({"character_id": "farmer1", "looks/hat": "cap"}).get_looks()
	assert_eq([looks.skin, looks.hair_style, looks.hat], [Color("#e8b98f"), "bun", "cap"])
	assert_near(looks.height, 0.98)


func test_a_cast_that_cannot_be_made_is_an_error() -> void:
	expect_error("NpcWorld.populate: a cast is from 0 to 100000, not -1")
	expect_error("NpcWorld.population: a cast is from 0 to 100000")
	expect_error("give a <stereotype> a `share`")
	world.population = 100_001
	assert_eq([world.populate(-1).size(), world.population], [0, 0])
	assert_eq(add_world("cake").populate(5).size(), 0)


func test_the_manuals_example_gives_each_villager_a_body_with_its_looks() -> void:
	var script := GDScript.new()
	script.source_code = Page.new("docs/generator.md").get_later_scripts()[0]
	assert_eq(script.reload(), OK)
	script.new().add_villagers(world, 3)
	var last := world.get_brain(world.get_ids()[2])
	assert_eq(last.get_parent().modulate, last.get_looks().clothes_colour)
