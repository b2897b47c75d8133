extends "res://tests/farm_test.gd"
## The base of tests in which levels come and go.

const MANOR := "res://tests/identity/fixtures/manor.xml"

## It is deleted with the test.
var folder := DirAccess.create_temp("wagtongue")


func before_each() -> void:
	world = add_world(MANOR)


## What quitting the game and starting it again does.
func relaunch() -> void:
	world.free()
	world = add_world(MANOR)


## Writes a scene with a body for each path. A body holds a brain or, if its properties have a
## `kind`, an entity node. `at` is the body's position.
func level_file(file: String, bodies: Dictionary) -> String:
	var level := Node3D.new()
	level.name = file.capitalize()
	for path: String in bodies:
		var body: Node = level
		for part in path.split("/"):
			if not body.has_node(part):
				add_owned(body, Node3D.new(), part, level)
			body = body.get_node(part)
		var properties: Dictionary = bodies[path]
		var node: Node = NpcEntity.new() if "kind" in properties else NpcBrain.new()
		body.position = properties.get("at", Vector3.ZERO)
		for property: String in properties:
			node.set(property, properties[property])
		add_owned(body, node, "Npc", level)
	return pack(level, file)


## Writes a scene that is one character.
func character_file(file: String) -> String:
	var body := Node3D.new()
	body.name = file.capitalize()
	add_owned(body, NpcBrain.new(), "Npc", body)
	return pack(body, file)


func add_owned(parent: Node, child: Node, child_name: String, scene_root: Node) -> void:
	child.name = child_name
	parent.add_child(child)
	child.owner = scene_root


## Saves a scene, and frees its nodes.
func pack(scene_root: Node, file: String) -> String:
	var path := folder.get_current_dir().path_join(file + ".tscn")
	var scene := PackedScene.new()
	scene.pack(scene_root)
	ResourceSaver.save(scene, path)
	scene_root.free()
	return path


func instance(path: String) -> Node3D:
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func enter(path: String, properties: Dictionary = {}) -> Node3D:
	var level := instance(path)
	for property: String in properties:
		level.set(property, properties[property])
	world.add_child(level)
	return level


## The brain or entity node of a body.
func npc(level: Node, body: String = ".") -> Node:
	return level.get_node(body + "/Npc")


func gold(level: Node, bodies: Array) -> Array:
	return bodies.map(func(body: String) -> int: return npc(level, body).get_fact("gold"))


func spawn(body_name: String = "", properties: Dictionary = {}) -> NpcBrain:
	var body := Node3D.new()
	if body_name != "":
		body.name = body_name
	return add_brain(properties, body)
