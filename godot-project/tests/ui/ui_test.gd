extends EngineTest
## The base of the ready-made panels' tests: the mainframe story, with no scene and no theme.

var world: NpcWorld
var tim: NpcBrain
var john: NpcBrain
var player: NpcBrain


func before_each() -> void:
	world = NpcWorld.new()
	world.storyworld = "mainframe"
	add_child(world)
	tim = add_brain("tim")
	john = add_brain("john")
	player = add_brain("player")
	await frames(2)


func add_brain(id: String) -> NpcBrain:
	var brain := NpcBrain.new()
	brain.character_id = id
	brain.is_player = id == "player"
	world.add_child(brain)
	return brain


func press(key: Key) -> void:
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(2)


func text_of(panel: Control) -> String:
	var lines := PackedStringArray()
	for node in panel.find_children("*", "Control", true, false):
		if node.is_visible_in_tree() and "text" in node:
			var is_ticked: bool = node is CheckBox and node.button_pressed
			lines.append(("[x] " if is_ticked else "") + node.text)
	return "\n".join(lines)


func reprogram(succeeds: bool) -> void:
	player.set_fact("place", "lab")
	player.perform("reprogram").finish(succeeds)
	world.advance(1)
	await frames(2)
