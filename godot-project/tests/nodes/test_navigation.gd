extends "res://tests/farm_test.gd"
## Walking on a navigation mesh, which enters the tree in the same frame as the walker.

## Squares of 10 metres, by their centres. This way from the cottage to the field bends round
## a hole at (10, 0).
const DETOUR: Array[Vector2] = [
	Vector2(0, 0), Vector2(0, 10), Vector2(10, 10), Vector2(20, 10), Vector2(20, 0)
]
const CORNERS: Array[Vector2] = [Vector2(-5, -5), Vector2(5, -5), Vector2(5, 5), Vector2(-5, 5)]


func test_a_3d_body_walks_round_a_hole_and_up_a_slope() -> void:
	world.running = true
	_add_mesh_3d(DETOUR, 0.5)
	var body := body_at(Vector3(0, 1, 0))
	var trail := await _trail_to_the_field(add_walker(body))
	assert_false(trail.any(Rect2(5.1, -5, 9.8, 9.9).has_point))
	assert_near(body.position.y, 1.0 + 0.5 * body.position.x, 0.3)


func test_a_2d_body_walks_round_a_hole() -> void:
	world.running = true
	world.units_per_metre = 16
	_add_mesh_2d(DETOUR)
	var trail := await _trail_to_the_field(add_walker(Node2D.new()))
	assert_false(trail.any(Rect2(82, -80, 156, 158).has_point))


func test_a_mover_can_ignore_the_mesh() -> void:
	world.running = true
	_add_mesh_3d(DETOUR)
	var farmer := add_walker()
	farmer.get_parent().get_node("Mover").use_navigation = false
	var trail := await _trail_to_the_field(farmer)
	assert_true(trail.any(Rect2(5.1, -5, 9.8, 9.9).has_point))


func test_a_walk_to_an_island_fails_and_the_farmer_turns_to_another_shop() -> void:
	world.running = true
	_add_mesh_3d([Vector2(0, 0), Vector2(0, 20), Vector2(-10, 0), Vector2(-20, 0), Vector2(-30, 0)])
	add_entity(Vector3(-30, 0, 0), {"entity_id": "stall", "types": ["shop"]})
	var farmer := add_walker(Node3D.new(), {"possessions/crops": 3})
	var endings := record(farmer.action_finished)
	await until(func() -> bool: return farmer.get_fact("gold") == 30, 600.0)
	var walk: NpcStep = endings[0][0]
	assert_eq([walk.target, walk.succeeded, walk.reason], ["store", false, "the way was blocked"])
	assert_eq(farmer.get_fact("place"), "stall")


func test_a_walk_off_the_mesh_fails_where_it_began() -> void:
	world.running = true
	world.units_per_metre = 16
	_add_mesh_2d([Vector2.ZERO])
	var farmer := add_walker(Node2D.new())
	var endings := record(farmer.action_finished)
	await until(func() -> bool: return not endings.is_empty(), 600.0)
	assert_eq(endings[0][0].reason, "the way was blocked")
	assert_eq([farmer.get_fact("place"), farmer.get_parent().position], ["cottage", Vector2.ZERO])


func test_advancing_does_not_wait_for_the_map() -> void:
	_add_mesh_3d(DETOUR)
	var farmer := add_walker()
	world.advance(A_GOOD_WHILE)
	assert_eq(farmer.get_fact("gold"), 30)


func _trail_to_the_field(farmer: NpcBrain) -> Array[Vector2]:
	var trail: Array[Vector2] = []
	var endings := record(farmer.action_finished)
	var has_stopped := func() -> bool:
		trail.append(world.get_position(farmer))
		return not endings.is_empty()
	await until(has_stopped, 600.0)
	assert_eq(farmer.get_fact("place"), "field")
	return trail


func _add_mesh_3d(squares: Array[Vector2], slope: float = 0.0) -> void:
	var region := NavigationRegion3D.new()
	var mesh := NavigationMesh.new()
	var vertices := PackedVector3Array()
	for square in squares:
		mesh.add_polygon(range(vertices.size(), vertices.size() + 4))
		for corner in CORNERS:
			var at := square + corner
			vertices.append(Vector3(at.x, at.x * slope, at.y))
	mesh.vertices = vertices
	region.navigation_mesh = mesh
	add_child(region)


func _add_mesh_2d(squares: Array[Vector2]) -> void:
	var region := NavigationRegion2D.new()
	var mesh := NavigationPolygon.new()
	var vertices := PackedVector2Array()
	for square in squares:
		mesh.add_polygon(range(vertices.size(), vertices.size() + 4))
		for corner in CORNERS:
			vertices.append((square + corner) * 16)
	mesh.vertices = vertices
	region.navigation_polygon = mesh
	add_child(region)
