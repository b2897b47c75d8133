extends EngineTest
## The 2D example.

const FOLDER := "res://examples/starter_2d"


func test_a_farmer_earns_gold_with_her_body_at_the_shop() -> void:
	await assert_a_sale_in(open(FOLDER))


func test_the_example_works_from_another_folder() -> void:
	var copy := DirAccess.create_temp("starter_2d")
	for file in DirAccess.get_files_at(FOLDER):
		if file.get_extension() != "uid":
			var text := FileAccess.get_file_as_string(FOLDER.path_join(file))
			var path := copy.get_current_dir().path_join(file)
			FileAccess.open(path, FileAccess.WRITE).store_string(text.replace(FOLDER, "res://gone"))
	await assert_a_sale_in(open(copy.get_current_dir()))


func test_the_player_gathers_crops_for_a_farmers_quest() -> void:
	var example := open(FOLDER)
	var player: Node2D = example.get_node("Player")
	var brain: NpcBrain = player.get_node("Brain")
	var mab: Node2D = example.get_node("Mab")
	mab.get_node("Brain").set_fact("gold", 20)
	await press_space_at(player, mab)
	assert_contains(example.get_node("Hud/Speech").text, "two crops")
	mab.get_node("Brain").hold()
	example.get_node("Tom/Brain").hold()
	for crops in [1, 2]:
		await press_space_at(player, example.get_node("Field"))
		await until(func() -> bool: return brain.get_fact("crops") == crops)
	await press_space_at(player, mab)
	assert_eq([brain.get_fact("crops"), brain.get_fact("gold")], [0, 5])


func open(folder: String) -> Node2D:
	var example: Node2D = load(folder.path_join("starter_2d.tscn")).instantiate()
	add_child(example)
	return example


func assert_a_sale_in(example: Node2D) -> void:
	var mab: Node2D = example.get_node("Mab")
	var brain: NpcBrain = mab.get_node("Brain")
	await until(func() -> bool: return brain.get_step() and brain.get_step().action == "work", 20.0)
	assert_true(brain.get_step().is_claimed())
	await until(func() -> bool: return brain.get_fact("gold") > 0, 40.0)
	assert_near(mab.position, example.get_node("Shop").position, 80.0)


func press_space_at(player: Node2D, spot: Node2D) -> void:
	player.position = spot.position
	for is_down in [false, true, false]:
		await frames(4)
		var event := InputEventKey.new()
		event.keycode = KEY_SPACE
		event.pressed = is_down
		Input.parse_input_event(event)
	await frames(2)
