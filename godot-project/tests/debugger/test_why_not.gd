extends "res://tests/farm_test.gd"
## What the debugger says of goals and of mistakes, and the manual's examples of that.

var folder := DirAccess.create_temp("wagtongue")
var path := folder.get_current_dir().path_join("story.xml")
var panel: Control


func before_each() -> void:
	pass


func test_the_manuals_lake_explains_itself_as_printed_and_its_cure_works() -> void:
	var lake := _example("why-not.md", "xml")
	_open(lake)
	var ann := add_brain({"character_id": "ann"})
	world.advance(4800)
	var printed := _example("why-not.md", "text").strip_edges()
	assert_eq(ann.explain().replace("\n", " "), printed.replace("\n", " "))
	_write(lake.replace(' by="farmer"', ""))
	world.reload()
	world.advance(A_GOOD_WHILE)
	assert_eq(ann.get_fact("fish"), 1)


func test_a_stuck_goal_lists_each_action_and_its_condition_and_a_click_names_the_rule() -> void:
	_open(_example("why-not.md", "xml"))
	world.advance(20)
	var mind := await _turn_to("Mind")
	_item(mind.thoughts, "eat").select(0)
	await frames(3)
	var table: Tree = panel.pages.get_current_tab_control().table
	assert_contains(_item(table, "eat").get_text(2), "Ann's crops = 0")
	var actions := _item(table, "eat").get_children()
	assert_eq(actions.map(func(it): return it.get_text(0)), ["buy fish", "sell"])
	assert_eq(actions[0].get_text(1), "needs `gold` to be at least 20")
	assert_contains(actions[1].get_text(1), "at least 1, and none of its actions raises `crops`")
	var links := record(panel.followed)
	actions[0].select(0)
	var link: Dictionary = links[0][0]
	assert_eq([link.kind, link.name, link.source.storyworld], ["action", "buy_fish", path])


func test_a_goal_that_is_pausing_says_until_when() -> void:
	_open(
		"""<storyworld><character id="ann"/><action name="nod" seconds="1"/>
		<goal name="greet" action="nod" pause="30"/></storyworld>"""
	)
	var ann := add_brain({"character_id": "ann"})
	var deeds := record_deeds(ann)
	world.advance(50)
	var text := _item((await _turn_to("Why not?")).table, "greet").get_text(1)
	assert_eq(ann.get_explanation().rejected_goals[0].reason, "pausing")
	for _tick in A_GOOD_WHILE:
		if ann.get_step() == null:
			world.advance(1)
	var said := RegEx.create_from_string("pausing until (\\d+):(\\d+) on day 1$").search(text)
	var due := said.get_string(1).to_int() + said.get_string(2).to_int() / 60.0
	assert_eq(deeds, ["nod"])
	assert_near(world.get_hour(), due + 0.1, 0.11, "it is taken up again just after that time")


func test_the_manuals_village_shows_names_and_no_ids() -> void:
	var script := GDScript.new()
	script.source_code = _example("debugger.md", "gdscript")
	assert_eq(script.reload(), OK)
	var example: Node = script.new()
	add_child(example)
	world = example.get_child(0)
	panel = example.get_child(1).get_child(0).get_child(0)
	world.advance(600)
	await frames(3)
	_item(panel.cast_list.table, "Corvin").select(0)
	var shown := ""
	for title: String in ["Mind", "Why not?", "Beliefs"]:
		var page := await _turn_to(title)
		for item in _items(page.find_children("*", "Tree", true, false)[0]):
			shown += " ".join(range(item.get_tree().columns).map(item.get_text)) + "\n"
	assert_contains(shown, "Corvin's ")
	assert_eq(RegEx.create_from_string(".*(farmer\\d|land_baron).*").search(shown), null, shown)


func test_a_list_stays_scrolled_to_its_end_while_its_rows_change() -> void:
	var goals := ""
	for number in 30:
		goals += (
			'<goal name="g%d" action="nod"><when>%s</when></goal>'
			% [number, "time < 0" + " and 1 < 2".repeat(30)]
		)
	_open('<storyworld><character id="ann"/><action name="nod"/>%s</storyworld>' % goals)
	var page := await _turn_to("Why not?")
	await frames(3)
	page.table.scroll_to_item(_item(page.table, "g29"))
	await frames(3)
	var before := [page.table.get_scroll().y, _item(page.table, "g29").get_text(2)]
	world.advance(100)
	await _turn_to("Why not?")
	assert_ne(_item(page.table, "g29").get_text(2), before[1])
	assert_true(before[0] > 0)
	assert_eq(page.table.get_scroll().y, before[0])


func test_a_traits_slider_keeps_its_length_beside_a_long_name() -> void:
	_open('<storyworld><trait name="%s"/><character id="ann"/></storyworld>' % "long_".repeat(11))
	var mind := await _turn_to("Mind")
	await frames(3)
	var slider: Slider = mind.sliders.get_child(1)
	assert_true(slider.size.x >= 60.0, str(slider.size))
	assert_true(mind.thoughts.size.x > 300.0, str(mind.thoughts.size))


func test_a_narrow_panel_folds_the_cast_away_until_it_is_asked_for() -> void:
	_open(_example("why-not.md", "xml"))
	panel.get_viewport().size.x = 700
	for title: String in panel.PAGES:
		await _turn_to(title)
		assert_true(panel.size.x <= 700, title)
	assert_eq([panel.cast_list.visible, panel.toolbar.cast.text], [false, "Ann..."])
	panel.toolbar.cast.button_pressed = true
	assert_true(panel.cast_list.visible)
	_item(panel.cast_list.table, "Bob").select(0)
	await frames(3)
	assert_eq([panel.pages.visible, panel.toolbar.cast.text], [true, "Bob..."])


func test_a_storyworld_that_does_not_load_is_shown_in_place_of_the_last_story() -> void:
	var lake := _example("why-not.md", "xml")
	_open(lake)
	await _turn_to("Mind")
	world.free()
	_write(lake.replace("actor.fish += 1", "actor.fsh += 1"))
	expect_error("fsh")
	world = add_world(path)
	await frames(2)
	await _turn_to("Mind")
	assert_false(panel.pages.is_visible_in_tree())
	assert_contains(_item(panel.mistakes.table, path + ":9").get_text(1), "did you mean `fish`?")
	_write(lake)
	panel.toolbar.get_node("reload").pressed.emit()
	await frames(3)
	assert_eq([panel.pages.is_visible_in_tree(), panel.mistakes.visible], [true, false])


func _example(page: String, language: String) -> String:
	var file := ProjectSettings.globalize_path("res://").path_join("../docs/" + page)
	return FileAccess.get_file_as_string(file).get_slice("```%s\n" % language, 1).get_slice(
		"```", 0
	)


func _write(xml: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(xml)


func _open(xml: String) -> void:
	_write(xml)
	world = add_world(path)
	world.include_cast = true
	var screen := SubViewport.new()
	screen.size = Vector2i(1280, 720)
	var overlay := NpcDebugOverlay.new()
	overlay.is_open = true
	screen.add_child(overlay)
	add_child(screen)
	panel = overlay.get_child(0).get_child(0)


func _turn_to(title: String) -> Control:
	await frames(1)
	panel.turn_to(title)
	await frames(3)
	return panel.pages.get_current_tab_control()


func _items(table: Tree) -> Array[TreeItem]:
	var items: Array[TreeItem] = [table.get_root()]
	while items[-1].get_next_in_tree() != null:
		items.append(items[-1].get_next_in_tree())
	return items


func _item(table: Tree, title: String) -> TreeItem:
	return _items(table).filter(func(it: TreeItem) -> bool: return it.get_text(0) == title).front()
