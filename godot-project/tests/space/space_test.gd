extends "res://tests/farm_test.gd"
## The base of tests that build a level and a storyworld of their own.

const BED := """<flag name="rested"/><place id="bed"/>
<action name="nap" at="bed"><does>actor.rested = true</does></action>
<goal name="rest"><wants>actor.rested</wants></goal>"""


func before_each() -> void:
	pass


func begin(declarations: String) -> void:
	var path := "user://space_%d.xml" % OS.get_process_id()
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string("<storyworld>%s</storyworld>" % declarations)
	file.close()
	tree_exiting.connect(func() -> void: DirAccess.remove_absolute(path))
	world = add_world(path)
	world.running = true


func body_of(at: Variant) -> Node:
	var body: Node = Node3D.new() if at is Vector3 else Node2D.new()
	body.position = at
	return body


func walker(id: String, at: Variant) -> NpcBrain:
	return add_walker(at if at is Node else body_of(at), {"character_id": id})


func mark(id: String, at: Variant) -> NpcEntity:
	return _add(NpcEntity.new(), {"entity_id": id}, body_of(at))


func is_rested(who: NpcBrain) -> Callable:
	return func() -> bool: return who.get_fact("rested")


## A level or sloping rectangle of navigation mesh. [param rise] is its height at each side.
func slab(x0: float, x1: float, z0: float, z1: float, rise := Vector2.ZERO) -> NavigationRegion3D:
	var mesh := NavigationMesh.new()
	mesh.vertices = [
		Vector3(x0, rise.x, z0),
		Vector3(x1, rise.y, z0),
		Vector3(x1, rise.y, z1),
		Vector3(x0, rise.x, z1)
	]
	mesh.add_polygon(PackedInt32Array([0, 1, 2, 3]))
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
	return region


## A U whose arms are at x = 2 and x = 18. It gives the piece that joins them.
func horseshoe() -> NavigationRegion3D:
	for x: float in [0.0, 16.0]:
		slab(x, x + 4, 0, 20)
		slab(x, x + 4, 20, 24)
	return slab(4, 16, 20, 24)


func block(at: Vector3, size: Vector3, body: Node3D = StaticBody3D.new()) -> Node3D:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = size
	body.position = at
	body.add_child(shape)
	add_child(body)
	return body


func add_zone(zone: String, holder: Node) -> NpcZone:
	var marker := NpcZone.new()
	marker.zone = zone
	holder.add_child(marker)
	return marker


## Gives the navigation server's threads real time to build the map.
func settle(count := 20) -> void:
	for _frame in count:
		OS.delay_msec(10)
		await get_tree().physics_frame


func packed(root: Node) -> PackedScene:
	for child in root.find_children("*", "", true, false):
		child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
