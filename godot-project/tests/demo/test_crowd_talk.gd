extends "village_test.gd"
## Speech bubbles when many talk at once.

const TALKERS: Array[String] = ["farmer1", "farmer2", "farmer4", "hunter", "drunk", "blacksmith"]


func test_six_gossips_take_turns_with_bubbles_that_touch_them_and_spare_the_player() -> void:
	var spots := {}
	for index in TALKERS.size():
		var way := Vector3.BACK.rotated(Vector3.UP, TAU * index / TALKERS.size())
		spots[TALKERS[index]] = player.global_position + way * 2.0
	await stage(spots)
	for index in TALKERS.size():
		world.get_brain(TALKERS[index]).lie(TALKERS[index - 1], "theft", "farmer3", "shopkeeper")
	var have_spoken := {}
	for _look in 28:
		await frames(30)
		var shown := TALKERS.map(bubble_of).filter(func(one: Control) -> bool: return one.visible)
		assert_true(shown.size() in [1, 2], "%d bubbles" % shown.size())
		var taken: Array[Rect2] = [part("NameTags").get_player_rect()]
		for bubble: GossipBubble in shown:
			have_spoken[bubble] = true
			var room := bubble.get_global_rect()
			var head := bubble.teller.global_position + Vector3.UP * 2.0
			assert_true(room.grow(55.0).has_point(camera().unproject_position(head)))
			assert_false(taken.any(room.intersects))
			taken.append(room)
	assert_eq(have_spoken.size(), TALKERS.size())


func camera() -> Camera3D:
	return get_viewport().get_camera_3d()


func bubble_of(id: String) -> GossipBubble:
	return part("NameTags").get_node(NodePath(body_of(id).name)).bubble
