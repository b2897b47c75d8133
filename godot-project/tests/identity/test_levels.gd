extends "level_test.gd"
## A node in a scene file is the same entity each time, with or without an id.


func test_a_villager_without_an_id_keeps_her_gold_across_a_change_of_scene() -> void:
	var street := level_file("street", {"Ann": {"possessions/gold": 3}, "Cart": {"kind": "object"}})
	var level := enter(street)
	npc(level, "Ann").set_fact("gold", 500)
	npc(level, "Cart").set_fact("wear", 7)
	var ids := [world.get_ids(), world.get_ids("object")]
	level.free()
	await frames()
	level = enter(street)
	assert_eq([gold(level, ["Ann"]), npc(level, "Cart").get_fact("wear")], [[500], 7])
	assert_eq([world.get_ids(), world.get_ids("object")], ids)


func test_a_level_takes_over_from_its_own_copy_that_is_being_freed() -> void:
	var street := level_file("street", {"Ann": {}})
	var old := enter(street)
	npc(old, "Ann").set_fact("gold", 500)
	old.queue_free()
	var level := enter(street)
	await frames(2)
	assert_eq([gold(level, ["Ann"]), world.get_ids().size()], [[500], 1])


func test_the_current_scene_keeps_brains_that_are_directly_under_its_root() -> void:
	var path := character_file("stage")
	get_tree().change_scene_to_file(path)
	await frames(2)
	npc(get_tree().current_scene).set_fact("gold", 500)
	get_tree().reload_current_scene()
	await frames(3)
	assert_eq([gold(get_tree().current_scene, ["."]), world.get_ids().size()], [[500], 1])


func test_a_level_that_was_away_at_the_save_and_the_load_finds_its_people() -> void:
	var street := level_file("street", {"Ann": {}})
	var inn := level_file("inn", {"Ann": {}})
	var level := enter(street)
	npc(level, "Ann").set_fact("gold", 1)
	level.free()
	npc(enter(inn), "Ann").set_fact("gold", 2)
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	assert_eq(world.get_load_report(), PackedStringArray())
	assert_eq(gold(enter(inn), ["Ann"]) + gold(enter(street), ["Ann"]), [2, 1])


func test_villagers_keep_their_lives_when_their_scene_is_tidied_without_marks() -> void:
	var level := enter(level_file("street", {"Npcs/Ann": {}, "Npcs/Bob": {}}))
	npc(level, "Npcs/Ann").set_fact("gold", 500)
	var save := world.save_state()
	relaunch()
	var tidied := {"Folk/Cat": {}, "Folk/Ann": {}, "Folk/Bob": {}}
	level = enter(level_file("street", tidied), {"name": "HighStreet"})
	world.load_state(save)
	assert_eq([gold(level, tidied.keys()), world.get_ids().size()], [[0, 500, 0], 3])
	assert_eq(world.get_load_report(), PackedStringArray())


func test_marked_villagers_keep_their_lives_even_when_they_swap_names() -> void:
	var level := enter(level_file("street", {"Ann": {}, "Bob": {}}))
	npc(level, "Ann").set_fact("gold", 500)
	var save := world.save_state()
	level.get_node("Ann").name = "Waiting"
	level.get_node("Bob").name = "Ann"
	level.get_node("Waiting").name = "Bob"
	var street := pack(level, "street")
	relaunch()
	world.load_state(save)
	assert_eq(gold(enter(street), ["Ann", "Bob"]), [0, 500])


func test_a_villager_who_cannot_be_found_again_is_reported() -> void:
	npc(enter(level_file("street", {"Ann": {}})), "Ann").set_fact("gold", 500)
	var save := world.save_state()
	relaunch()
	var level := enter(level_file("street", {"Anna": {}}))
	expect_error("(Ann) has no node in")
	world.load_state(save)
	assert_contains(world.get_load_report()[0], "street.tscn")
	assert_eq([gold(level, ["Anna"]), world.get_ids().size()], [[0], 2])


func test_each_instance_of_a_character_in_a_level_has_its_own_life() -> void:
	var villager := character_file("villager")
	var level := Node3D.new()
	for body_name: String in ["Ann", "Bob"]:
		add_owned(level, instance(villager), body_name, level)
	var street := pack(level, "street")
	level = enter(street)
	npc(level, "Bob").set_fact("gold", 500)
	level.free()
	assert_eq(gold(enter(street), ["Ann", "Bob"]), [0, 500])


func test_instances_of_a_level_are_told_apart_by_name_or_position() -> void:
	var house := level_file("house", {"Ann": {}})
	var labels := [{"name": "North"}, {"name": "South"}, {"position": FIELD}, {"position": STORE}]
	for index in labels.size():
		var level := enter(house, labels[index])
		npc(level, "Ann").set_fact("gold", index + 1)
		level.free()
	var save := world.save_state()
	relaunch()
	world.load_state(save)
	labels.reverse()
	var found := labels.map(func(it: Dictionary) -> int: return gold(enter(house, it), ["Ann"])[0])
	assert_eq(found, [4, 3, 2, 1])


func test_a_second_instance_that_nothing_tells_apart_holds_passers_by() -> void:
	var house := level_file("house", {"Ann": {}})
	npc(enter(house), "Ann").set_fact("gold", 500)
	var second := enter(house)
	assert_eq([gold(second, ["Ann"]), world.get_ids().size()], [[0], 2])
	second.free()
	assert_eq(world.get_ids().size(), 1)


func test_a_node_that_resets_starts_afresh_with_its_level_but_not_with_a_load() -> void:
	var cave := level_file("cave", {"Rat": {"when_freed": "reset"}})
	npc(enter(cave), "Rat").set_fact("gold", 5)
	var save := world.save_state()
	relaunch()
	var level := enter(cave)
	world.load_state(save)
	assert_eq(gold(level, ["Rat"]), [5])
	level.free()
	assert_eq(world.get_ids(), [])
	assert_eq(gold(enter(cave), ["Rat"]), [0])


func test_the_debugger_says_what_a_character_is_known_by() -> void:
	var ann: NpcBrain = npc(enter(level_file("street", {"Ann": {}})), "Ann")
	var words := {
		"street.tscn": ann, "passer-by": spawn(), "id cal": spawn("", {"character_id": "cal"})
	}
	for expected: String in words:
		assert_contains(NpcProbe.answer({"character": words[expected].get_id()}).identity, expected)
