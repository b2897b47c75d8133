extends EngineTest
## The base of tests that play an example. With a display and WAGTONGUE_SCREENSHOTS, they take
## pictures.

var example: Node2D
var world: NpcWorld
var events: Array[Dictionary] = []


func open(path: String) -> void:
	example = load(path).instantiate()
	world = example.get_node("World")
	world.event_happened.connect(events.append)
	add_child(example)
	await frames(5)


func deeds(action: String, kind: String = "did") -> Array[Dictionary]:
	return events.filter(func(it): return it.kind == kind and it.get("action") == action)


func body_of(id: String) -> Node2D:
	return world.get_brain(id).get_parent()


func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await frames(1)


func press(action: String) -> void:
	for is_pressed in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		await send(event)


func take_picture(title: String) -> void:
	var folder := OS.get_environment("WAGTONGUE_SCREENSHOTS")
	if not folder.is_empty() and DisplayServer.get_name() != "headless":
		await RenderingServer.frame_post_draw
		get_viewport().get_texture().get_image().save_png(folder.path_join(title + ".png"))
