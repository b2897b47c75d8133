extends "level_test.gd"
## What is gone stays gone.

const Page := preload("res://tests/manual/page.gd")
const BANDIT := {"character_id": "bandit"}


func test_a_removed_character_stays_gone_after_a_load() -> void:
	var bandit := spawn("", BANDIT)
	var removals := record(bandit.removed)
	world.remove_character("bandit")
	assert_eq([removals.size(), bandit.is_removed()], [1, true])
	var save := world.save_state()
	relaunch()
	bandit = spawn("", BANDIT)
	removals = record(bandit.removed)
	world.load_state(save)
	world.include_cast = true
	await frames()
	assert_eq([world.get_ids().size(), world.was_removed("bandit"), removals.size()], [0, true, 1])
	expect_error("NpcBrain.get_fact: it has been removed from the story")
	assert_eq(bandit.get_fact("gold"), null)


func test_a_level_does_not_bring_back_what_was_removed_but_a_script_can() -> void:
	var diary := {"kind": "object", "entity_id": "diary"}
	var bodies := {"Bandit": BANDIT, "Ann": {}, "Diary": diary, "Coin": {"kind": "object"}}
	var cave := level_file("cave", bodies)
	var level := enter(cave)
	for body: String in bodies:
		assert_true(world.remove_entity(level.get_node(body)))
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	level = enter(cave)
	for body: String in bodies:
		npc(level, body).removed.connect(level.get_node(body).queue_free)
	await frames(2)
	assert_eq([level.get_child_count(), Array(world.get_ids() + world.get_ids("object"))], [0, []])
	assert_eq([spawn("", BANDIT).get_fact("gold"), world.was_removed("bandit")], [100, false])


func test_an_earlier_save_gives_a_node_its_removed_character_back() -> void:
	var brains := [spawn("", BANDIT), spawn(), npc(enter(level_file("cave", {"Ann": {}})), "Ann")]
	var before := world.save_state()
	var ids := world.get_ids()
	for brain: NpcBrain in brains:
		world.remove_entity(brain)
	var after := world.save_state()
	for _round in 2:
		world.load_state(before)
		assert_eq([world.get_ids(), Array(ids).map(world.get_brain).has(null)], [ids, false])
		world.load_state(after)
		assert_eq(world.get_ids(), [])


func test_a_node_can_take_its_entity_with_it_but_a_level_does_not() -> void:
	var coin := {"kind": "object", "when_freed": "remove"}
	var bodies := {"Diary": coin.merged({"entity_id": "diary"}), "Taken": coin, "Left": coin}
	var cave := level_file("cave", bodies)
	var level := enter(cave)
	var left: String = npc(level, "Left").get_id()
	level.get_node("Diary").queue_free()
	npc(level, "Taken").free()
	await frames(2)
	level.free()
	assert_eq(world.get_ids("object"), [left])
	level = enter(cave)
	var gone := bodies.keys().map(func(body: String) -> bool: return npc(level, body).is_removed())
	assert_eq(gone, [true, true, false])


func test_a_place_can_be_removed_from_under_those_who_are_there() -> void:
	world.free()
	world = add_world()
	var ann := add_brain({"character_id": "ann"})
	advance_to(ann, "work")
	assert_true(world.remove_entity("field"))
	world.advance(A_GOOD_WHILE)
	world.load_state(world.save_state())
	assert_eq(
		[world.has_entity("field"), ann.get_fact("crops"), ann.get_fact("gold")], [false, 0, 0]
	)


func test_mistakes_change_nothing() -> void:
	var brain := spawn()
	expect_error("the world itself cannot be removed")
	expect_error("did you mean `diary`?")
	expect_error("NpcBrain.when_freed: unknown choice `rest`; did you mean `reset`?")
	brain.when_freed = "rest"
	assert_eq([world.remove_entity("world"), world.remove_entity("dairy")], [false, false])
	assert_eq([brain.when_freed, world.has_entity("diary")], ["auto", true])


func test_the_manuals_examples_clear_a_coin_away_and_start_again() -> void:
	var script := GDScript.new()
	script.source_code = "extends Node\n" + "".join(Page.new("docs/levels.md").get_later_scripts())
	assert_eq(script.reload(), OK)
	var game: Node = script.new()
	add_child(game)
	get_tree().change_scene_to_file(level_file("cave", {"Coin": {"kind": "object"}}))
	await frames(2)
	var coin: NpcEntity = npc(get_tree().current_scene, "Coin")
	game.clear_away_when_removed(coin.get_parent(), coin)
	world.remove_entity(coin)
	await frames(2)
	assert_eq(get_tree().current_scene.get_child_count(), 0)
	game.new_game(world)
	await frames(3)
	assert_false(npc(get_tree().current_scene, "Coin").is_removed())
