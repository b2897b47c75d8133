extends "space_test.gd"
## Floors, and navigation maps that are large or that change.


func test_the_bed_overhead_is_reached_by_the_stairs() -> void:
	_add_two_floors()
	await settle()
	begin(BED)
	mark("bed", Vector3(2, 4, 2))
	var ann := walker("ann", Vector3(3, 0, 2))
	assert_eq(ann.get_fact("place"), "")
	await until(is_rested(ann), 40.0)
	assert_near(world.get_height(ann), 4.0, 0.1)


func test_with_no_stairs_nobody_arrives_beneath_the_bed() -> void:
	_add_two_floors().free()
	await settle()
	begin(BED)
	mark("bed", Vector3(2, 4, 2))
	var endings := record(walker("ann", Vector3(9, 0, 2)).action_finished)
	await until(func() -> bool: return not endings.is_empty())
	assert_eq(endings[0][0].reason, "the way was blocked")


func test_a_marker_high_above_the_only_floor_is_reached() -> void:
	slab(0, 20, 0, 10)
	await settle()
	begin(BED)
	mark("bed", Vector3(2, 4, 2))
	await until(is_rested(walker("ann", Vector3(12, 0, 2))))


func test_a_walker_stops_at_a_door_that_shuts() -> void:
	var door := horseshoe()
	var ann := await _set_out_round_the_horseshoe()
	var endings := record(ann.action_finished)
	door.enabled = false
	await settle()
	await until(func() -> bool: return not endings.is_empty())
	assert_eq(endings[0][0].reason, "the way was blocked")
	assert_true(ann.get_parent().position.x < 4.5)


func test_a_walker_turns_to_a_link_that_appears() -> void:
	horseshoe()
	var ann := await _set_out_round_the_horseshoe()
	_add_link(1)
	await settle()
	await until(is_rested(ann), 7.0)


func test_a_link_on_another_layer_is_not_taken() -> void:
	horseshoe()
	_add_link(2)
	var ann := await _set_out_round_the_horseshoe()
	await until(func() -> bool: return ann.get_parent().position.z > 19.0)


func test_a_walker_that_is_pushed_finds_its_way_from_there() -> void:
	horseshoe()
	var ann := await _set_out_round_the_horseshoe()
	ann.get_parent().position = Vector3(18, 0, 10)
	await until(is_rested(ann), 4.0)


func test_a_wall_is_rounded_on_a_map_of_over_4096_polygons() -> void:
	var region := NavigationRegion2D.new()
	var mesh := NavigationPolygon.new()
	var points := PackedVector2Array()
	for index in 97 * 97:
		points.append(Vector2(index % 97, floorf(index / 97.0)) * 16)
	mesh.vertices = points
	for y in 96:
		for x in range(96).filter(func(it: int) -> bool: return it != 80 or y > 92):
			var corner: int = y * 97 + x
			mesh.add_polygon(PackedInt32Array([corner, corner + 1, corner + 98, corner + 97]))
	region.navigation_polygon = mesh
	add_child(region)
	await settle(100)
	begin(BED)
	mark("bed", Vector2(90.5, 4.5) * 16)
	var ann := walker("ann", Vector2(70.5, 4.5) * 16)
	ann.set_fact("speed", 30)
	await until(func() -> bool: return ann.get_parent().position.y > 92 * 16, 20.0)
	await until(is_rested(ann))


func test_a_body_that_comes_back_mid_walk_stands_on_its_path() -> void:
	horseshoe()
	begin(BED + """<character id="ann" x="2" y="2" speed="1"/>""")
	world.include_cast = true
	mark("bed", Vector3(18, 0, 2))
	world.advance(160)
	assert_near(world.get_position("ann"), Vector2(10, 2), 0.2, "in the gap")
	var body: Node3D = walker("ann", Vector3.ZERO).get_parent()
	await settle(30)
	assert_near(body.position, Vector3(10, 0, 20), 1.5)


func _set_out_round_the_horseshoe() -> NpcBrain:
	await settle()
	begin(BED)
	mark("bed", Vector3(18, 0, 2))
	var ann := walker("ann", Vector3(2, 0, 2))
	await frames(20)
	return ann


func _add_link(layers: int) -> void:
	var link := NavigationLink3D.new()
	link.start_position = Vector3(3.5, 0, 3)
	link.end_position = Vector3(16.5, 0, 3)
	link.navigation_layers = layers
	add_child(link)


## Gives the stairs.
func _add_two_floors() -> NavigationRegion3D:
	slab(0, 20, 0, 10)
	slab(20, 24, 0, 10)
	slab(20, 24, 10, 14)
	slab(0, 4, 10, 14, Vector2(4, 4))
	slab(0, 4, 0, 10, Vector2(4, 4))
	return slab(4, 20, 10, 14, Vector2(4, 0))
