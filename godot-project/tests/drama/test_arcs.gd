extends EngineTest


func test_an_arc_raises_a_signal_and_joins_the_summary() -> void:
	var world := NpcWorld.new()
	world.include_cast = true
	add_child(world)
	var arcs := []
	world.arc_found.connect(func(event: Dictionary) -> void: arcs.append(event))
	for hour in 24 * 10:
		if arcs.is_empty():
			world.advance(200)
	if not assert_false(arcs.is_empty()):
		return
	assert_eq(arcs[0].kind, "sifted")
	assert_true(arcs[0].causes.size() > 1 and arcs[0].arc != "")
	assert_contains(world.get_summary(0, 100), arcs[0])
	assert_eq(world.get_summary(arcs[-1].tick + 200), [])
