extends "res://tests/farm_test.gd"
## `NpcWorld.reload`, which carries a running story over to changed rules.

var folder := DirAccess.create_temp("wagtongue")
var path := folder.get_current_dir().path_join("farm.xml")
var farm := FileAccess.get_file_as_string(FIXTURES + "farm.xml")


func before_each() -> void:
	_write(farm)
	world = add_world(path)


func test_a_changed_file_takes_effect_and_what_has_happened_is_kept() -> void:
	var ann := add_brain({"character_id": "ann"})
	ann.set_fact("nails", 9)
	advance_to(ann, "work")
	var tick := world.get_tick()
	var loads := record(world.loaded)
	_write(farm.replace("gold += 10", "gold += 17").replace("<trait", '<good name="hay"/><trait'))
	assert_eq(world.reload(), OK)
	assert_eq([world.get_tick(), ann.get_fact("nails"), ann.get_fact("hay")], [tick, 9, 0])
	assert_eq([loads.size(), ann.get_step().action], [1, "work"])
	world.advance(A_GOOD_WHILE)
	assert_eq(ann.get_fact("gold") % 17, 0)
	assert_true(ann.get_fact("gold") >= 30)


func test_a_quest_that_was_already_offered_keeps_its_reward() -> void:
	var ann := add_brain({"character_id": "ann"})
	var player := add_player(Vector3.ZERO, {"possessions/crops": 2})
	world.advance(1)
	ann.interact(player).quest.accept()
	_write(farm.replace('<reward good="nails">3', '<reward good="nails">1'))
	assert_eq(world.reload(), OK)
	assert_eq(player.get_quests()[0].reward, {"nails": 3})
	ann.interact(player)
	assert_eq([player.get_quest_state("fetch_crops"), player.get_fact("nails")], ["done", 3])


func test_rules_with_a_mistake_leave_the_story_untouched() -> void:
	var step := advance_to(add_brain({"character_id": "ann"}), "work")
	var before := world.save_state()
	expect_error("NpcWorld.reload")
	for broken: String in [farm.replace("gold += 10", "glod += 10"), farm.left(300), ""]:
		_write(broken)
		assert_eq(world.reload(), ERR_PARSE_ERROR)
		assert_contains(world.get_load_report()[0], "farm.xml")
	_write(farm)
	assert_eq(world.reload([NpcGoal.new()]), ERR_PARSE_ERROR)
	assert_eq(world.reload("rules"), ERR_INVALID_PARAMETER)
	_write('<storyworld name="moon"><action name="hop"/></storyworld>')
	assert_eq(world.reload(), ERR_INVALID_DATA)
	assert_true(step.is_running())
	assert_eq([world.save_state() == before, world.rules], [true, []])


func test_it_takes_a_new_list_of_rules() -> void:
	var bob := add_brain({"character_id": "bob"})
	world.advance(10)
	var goal := NpcGoal.new()
	goal.name = "stock_up"
	goal.wants = "actor.crops >= 2"
	assert_eq(world.reload([goal]), OK)
	world.advance(A_GOOD_WHILE)
	assert_eq([bob.get_fact("crops"), world.rules], [2, [goal]])


func test_a_world_that_did_not_load_tries_again_and_its_nodes_join() -> void:
	_write(farm.replace("gold += 10", "glod += 10"))
	expect_error("glod")
	var ann := add_walker(Node3D.new(), {"character_id": "ann"})
	var joins := record(ann.joined)
	await frames(2)
	_write(farm)
	assert_eq(world.reload(), OK)
	await frames(2)
	assert_eq([joins.size(), Array(world.get_problems())], [1, []])


func test_a_handler_may_reload_and_may_free_the_world_on_loaded() -> void:
	var ann := add_brain({"character_id": "ann"})
	var codes := []
	ann.action_started.connect(
		func(_step: NpcStep) -> void: codes.append(world.reload()), CONNECT_ONE_SHOT
	)
	world.advance(5)
	assert_eq(codes, [OK])
	world.loaded.connect(world.queue_free.unbind(1))
	assert_eq(world.reload(), OK)


func _write(text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
