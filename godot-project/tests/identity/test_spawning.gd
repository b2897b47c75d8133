extends "level_test.gd"
## A spawned node with no id gets a saved life only when that is certainly its own.


func test_spawned_characters_do_not_swap_lives_and_the_load_says_so() -> void:
	var brains := [spawn(), spawn(), spawn()]
	for index in 3:
		brains[index].set_fact("gold", 100 * (index + 1))
	var last: String = brains[2].get_id()
	brains[0].get_parent().free()
	var save := world.save_state()
	relaunch()
	brains = [spawn(), spawn()]
	expect_error("no node is certainly its own")
	world.load_state(save)
	assert_eq(brains.map(func(it: NpcBrain) -> int: return it.get_fact("gold")), [0, 0])
	assert_eq(world.get_load_report().size(), 2)
	assert_contains(world.get_load_report()[1], last)
	brains[0].character_id = last
	assert_eq([brains[0].get_fact("gold"), world.get_ids().size()], [300, 3])


func test_the_name_that_a_scene_gives_its_first_instance_proves_nothing() -> void:
	var goblin := character_file("goblin")
	npc(enter(goblin)).set_fact("gold", 1)
	var save := world.save_state()
	relaunch()
	var other := enter(goblin)
	expect_error("no node is certainly its own")
	world.load_state(save)
	assert_eq(gold(other, ["."]), [0])


func test_a_spawned_scene_takes_its_character_with_it() -> void:
	var goblin := enter(character_file("goblin"))
	assert_eq(world.get_ids().size(), 1)
	goblin.free()
	assert_eq(world.get_ids(), [])


func test_the_very_nodes_that_were_saved_get_their_lives_back() -> void:
	var brains := [spawn(), spawn(), spawn()]
	for index in 3:
		brains[index].set_fact("gold", index + 1)
	var save := world.save_state()
	brains.pop_front().get_parent().free()
	brains[0].set_fact("gold", 9)
	world.load_state(save)
	assert_eq(brains.map(func(it: NpcBrain) -> int: return it.get_fact("gold")), [2, 3])
	assert_eq(world.get_load_report().size(), 1)


func test_the_only_player_needs_no_name() -> void:
	add_player().set_fact("gold", 5)
	var save := world.save_state()
	relaunch()
	var player := add_player()
	world.load_state(save)
	assert_eq([player.get_fact("gold"), world.get_ids().size()], [5, 1])


func test_named_nodes_that_have_moved_in_the_tree_are_reported() -> void:
	spawn("Ann").set_fact("gold", 500)
	var save := world.save_state()
	relaunch()
	var ann := spawn("Ann")
	ann.get_parent().reparent(self)
	expect_error("(Ann) had no id")
	world.load_state(save)
	assert_eq([ann.get_fact("gold"), world.get_load_report().size()], [0, 1])


func test_a_thief_keeps_his_name_after_his_node_is_freed() -> void:
	var vera := spawn("", {"character_id": "vera"})
	vera.get_id()
	var thief := spawn("Rolf")
	var id := thief.get_id()
	world.get_message_manager().report("steal", thief)
	thief.get_parent().free()
	spawn("Innocent").get_id()
	assert_eq([vera.get_rumours()[0].text, vera.get_rumours()[0].actor], ["Rolf stole", id])
	world.load_state(world.save_state())
	assert_eq([vera.get_rumours()[0].text, vera.get_rumours()[0].actor], ["Rolf stole", id])
