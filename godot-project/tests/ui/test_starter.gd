extends EngineTest
## The starter, played as the addon's README says. The `package` stage plays it from the zip.

const Visitor := preload("../package/fixtures/game/visitor.gd")
const STARTER := "res://addons/wagtongue/starter/starter.tscn"


func test_left_alone_it_has_a_theft_and_gossip_within_a_minute() -> void:
	var visitor := await open(1)
	assert_eq(visitor.world.get_ids("local").size(), 4)
	assert_false((await visitor.wait_for("Corvin stole", 50.0)).is_empty())
	assert_false((await visitor.wait_for(" told ", 10.0)).is_empty(), visitor.story())


func test_the_lie_jails_bram_whenever_it_is_told() -> void:
	for delay: int in [0, 15, 45, 100]:
		var visitor := await open(1 + delay)
		visitor.world.advance(20 * delay)
		assert_true(await visitor.talk_to("Ada"))
		assert_true(
			await visitor.choose(["Tell a lie", "Make it up", "Bram", "Me"]), visitor.read()
		)
		await visitor.press(KEY_ESCAPE)
		visitor.world.advance(20 * 60)
		assert_contains(visitor.story(), "Dilly arrested Bram.")
		visitor.controls.talk_to(visitor.id_of("Dilly"))
		assert_true(await visitor.choose(["Ask why", "Dilly arrested Bram."]), visitor.read())
		assert_contains(visitor.read(), "It all rests on the word of the stranger.")
		visitor.free()


func test_every_panel_fits_a_720p_window_at_double_scale() -> void:
	var scale := get_window().content_scale_factor
	get_window().content_scale_factor = 2.0
	var visitor := await open(1)
	var screen := get_viewport().get_visible_rect()
	assert_eq(screen.size, Vector2(640.0, 360.0))
	for _second in 600:
		if not "Dilly arrested Corvin." in visitor.story():
			visitor.world.advance(20)
	await visitor.talk_to("Dilly")
	assert_true(await visitor.choose(["Ask why", "Dilly arrested Corvin."]), visitor.read())
	for key: Key in [KEY_ESCAPE, KEY_J, KEY_ESCAPE]:
		await frames(3)
		for panel: Control in visitor.scene.find_children("*", "PanelContainer", true, false):
			assert_true(
				not panel.visible or screen.encloses(panel.get_rect()), str(panel.get_rect())
			)
		await visitor.press(key)
	get_window().content_scale_factor = scale


func open(with_seed: int) -> Visitor:
	get_window().size = Vector2i(1280, 720)
	var visitor := Visitor.new()
	add_child(visitor)
	var starter: Node = load(STARTER).instantiate()
	starter.get_node("NpcWorld").seed = with_seed
	await visitor.open(starter)
	return visitor
