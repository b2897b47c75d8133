extends EngineTest
## The base of tests that put the overlay or the player's controls in a scene with no art.

const Visitor := preload("../package/fixtures/game/visitor.gd")
const HAMLET := "res://addons/wagtongue/starter/hamlet.xml"
const SCREEN := Vector2i(1280, 720)

var visitor := Visitor.new()
var scene: Node
var world := NpcWorld.new()
var overlay := NpcStoryOverlay.new()
var camera: Node


func before_each() -> void:
	get_window().size = SCREEN
	add_child(visitor)


func begin(storyworld: String, is_3d := false) -> void:
	scene = Node3D.new() if is_3d else Node2D.new()
	camera = Camera3D.new() if is_3d else Camera2D.new()
	if is_3d:
		camera.look_at_from_position(Vector3(0.0, 16.0, 20.0), Vector3.ZERO)
	world.storyworld = storyworld
	for node: Node in [world, overlay, camera]:
		scene.add_child(node)


## [param at] is in metres.
func add_body(called: String, at: Vector2, settings: Dictionary, body: Node = null) -> NpcBrain:
	var is_3d := scene is Node3D
	if body == null:
		body = Node3D.new() if is_3d else Node2D.new()
	body.name = called
	body.position = Vector3(at.x, 0.0, at.y) if is_3d else at * 16.0
	var brain := NpcBrain.new()
	for setting: String in settings:
		brain.set(setting, settings[setting])
	body.add_child(brain)
	if brain.is_player:
		body.add_child(NpcPlayerControls.new())
	else:
		body.add_child(NpcMover3D.new() if is_3d else NpcMover2D.new())
	scene.add_child(body)
	return brain


## Runs the first script of a page of the manual on a 2D node.
func open_example(page: String) -> void:
	var path := ProjectSettings.globalize_path("res://").path_join("../docs/" + page)
	var code := FileAccess.get_file_as_string(path).get_slice("```gdscript", 1).get_slice("```", 0)
	var script := GDScript.new()
	script.source_code = code
	assert_eq(script.reload(), OK)
	world.free()
	overlay.free()
	await visitor.open(script.new())
	overlay = get_tree().get_first_node_in_group(NpcStoryOverlay.GROUP)


## What the overlay is drawing.
func drawn() -> RefCounted:
	return overlay.get_child(0, true).layout


func labels() -> Array:
	return drawn().labels.map(func(label: Dictionary) -> String: return label.text)


func token_of(called: String) -> Dictionary:
	for token: Dictionary in drawn().tokens:
		if token.mark.title == called:
			return token
	return {}
