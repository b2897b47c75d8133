extends "res://tests/hearsay/town_test.gd"
## The debugger's panel, driven through the overlay as a person drives it.

var overlay := NpcDebugOverlay.new()
var panel: Control


func before_each() -> void:
	super()
	add_child(overlay)
	overlay.watch(gus)
	panel = overlay.get_child(0).get_child(0)


func test_its_key_closes_it_and_then_it_asks_nothing() -> void:
	var questions := record(panel.asked)
	await frames(2)
	var key := InputEventKey.new()
	key.keycode = KEY_F3
	key.pressed = true
	get_viewport().push_input(key)
	questions.clear()
	overlay.get_child(0).get_child(0).watch("vic")
	await frames(30)
	assert_eq([overlay.is_open, questions], [false, []])


func test_a_picked_character_shows_its_goal_plan_and_what_it_passed_over() -> void:
	robbery([law])
	world.advance(2)
	panel.cast_list.search.text = "LA"
	var mind := await _turn_to("Mind")
	assert_eq(_rows(panel.cast_list.table).size(), 1)
	await _click(panel.cast_list.table, "Law")
	var rows := _rows(mind.thoughts)
	assert_eq(rows.slice(0, 3), ["Plan for justice", "> Now: go to room 1", "> Then: arrest Thief"])
	assert_contains(rows, "> seen | Thief robbed Vic")
	var why_not := await _turn_to("Why not?")
	assert_contains(_rows(why_not.table), "> mercy | there is no prisoner to want it for")


func test_a_false_belief_stands_beside_the_truth() -> void:
	robbery([wit])
	thief.ask(gus, wit.get_rumours()[0])
	gus.ask(thief, wit.get_rumours()[0])
	var beliefs := await _turn_to("Beliefs")
	assert_eq(_rows(beliefs.table)[0], "Patsy robbed Vic | Thief robbed Vic | told by Thief | 80%")


func test_a_rumours_path_shows_who_told_whom() -> void:
	robbery([wit])
	for pair: Array in [[wit, gus], [gus, patsy], [wit, vic]]:
		pair[0].tell(pair[1], pair[0].get_rumours()[0])
	var page := await _turn_to("Rumours")
	var names := _rows(page.path).map(func(row: String) -> String: return row.get_slice(" |", 0))
	assert_eq(
		names.slice(names.find("Wit (seen)")).slice(0, 4),
		["Wit (seen)", "> Gus", "> > Patsy", "> Vic"]
	)
	assert_contains(_rows(page.rumours)[0], "Thief robbed Vic")


func test_the_timeline_filters_and_a_click_answers_why() -> void:
	robbery([wit])
	wit.tell(law, wit.get_rumours()[0])
	advance_until_jailed(thief)
	var page := await _turn_to("Timeline")
	assert_eq(_rows(page.events), ["No event fits."])
	page.everyone.button_pressed = true
	page.words.text = "ARRESTED"
	page.words.text_changed.emit("ARRESTED")
	await frames(2)
	assert_eq(_rows(page.events).size(), 1)
	await _click(page.events, "Law arrested Thief")
	assert_contains("\n".join(_rows(page.causes)), "> Wit told Law that Thief robbed Vic.")


func test_the_graph_shows_both_sides_of_a_relation_and_a_click_picks() -> void:
	gus.set_relation("trust", vic, 2)
	vic.set_relation("trust", gus, 10)
	var page := await _turn_to("Relations")
	assert_eq(_rows(page.table), ["Vic | 2.0 | 10.0"])
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = page.graph.spot(1)
	page.graph._gui_input(click)
	await frames(2)
	assert_eq(_rows(page.table), ["Gus | 10.0 | 2.0"])


func test_it_pauses_steps_and_changes_a_trait_in_the_world_that_is_picked() -> void:
	var farm := add_world()
	farm.running = true
	var ann := add_brain({"character_id": "ann", "world": farm})
	overlay.watch(ann)
	var mind := await _turn_to("Mind")
	panel.toolbar.pause.button_pressed = true
	await frames(10)
	var paused_at := farm.get_tick()
	panel.toolbar.get_node("tick").pressed.emit()
	panel.toolbar.get_node("hour").pressed.emit()
	mind.sliders.get_node("greed").value = 9.5
	await frames(10)
	assert_eq([farm.get_tick() - paused_at, ann.get_fact("greed"), world.get_tick()], [201, 9.5, 0])
	var steps := record(ann.action_started)
	panel.toolbar.get_node("step").pressed.emit()
	await frames(2)
	assert_eq(steps.size(), 1)
	var planning := await _turn_to("Planning")
	assert_contains(
		_rows(planning.table), "> Searches | %d" % farm.get_planner().get_statistics().searches
	)
	panel.toolbar.pause.button_pressed = false
	await frames(2)
	assert_true(farm.running)


func test_every_page_outlives_its_character_and_its_world() -> void:
	for id in world.get_ids():
		world.remove_character(id)
	for page: Node in panel.pages.get_children():
		await _turn_to(page.name)
	assert_eq(_rows(panel.cast_list.table), ["Nobody."])
	world.free()
	await _turn_to("Mind")
	assert_eq(panel.toolbar.status.text, "Waiting for a world...")


func test_500_npcs_run_with_no_debugger_and_a_report_on_them_stays_small() -> void:
	world.free()
	world = add_world("village")
	for _number in 500:
		add_walker()
	world.advance(AN_HOUR)
	assert_false(EngineDebugger.is_active())
	for page: Node in panel.pages.get_children():
		var report := NpcProbe.answer(
			{"page": page.name.to_lower(), "everyone": true, "routine": true}
		)
		assert_eq(report.cast.total, 500)
		assert_true(var_to_bytes(report).size() < 64_000, page.name)


func _turn_to(title: String) -> Control:
	var page: Control = panel.pages.get_node(title)
	panel.pages.current_tab = page.get_index()
	page.changed.emit()
	await frames(3)
	return page


func _click(table: Tree, words: String) -> void:
	var index := _rows(table).find_custom(func(row: String) -> bool: return words in row)
	table.get_root().get_child(index).select(0)
	await frames(3)


func _rows(table: Tree, parent: TreeItem = table.get_root(), indent: String = "") -> Array:
	var rows := []
	for item in parent.get_children():
		var cells := range(table.columns).map(item.get_text)
		rows.append(indent + " | ".join(cells.filter(func(it: String) -> bool: return it != "")))
		rows.append_array(_rows(table, item, indent + "> "))
	return rows
