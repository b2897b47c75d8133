extends "town_test.gd"
## Who sees what, and how well.

const SEEN := ["Thief robbed Vic"]


func test_a_wall_keeps_a_bystander_from_seeing() -> void:
	var spots := {wit: Vector3(0, 1, 5), gus: Vector3(5, 1, 0), thief: Vector3(0, 1, 0)}
	for brain: NpcBrain in spots:
		brain.get_parent().position = spots[brain]
	for brain: NpcBrain in [vic, wit, gus]:
		brain.set_fact("place", "square")
	_add_wall(Vector3(2.5, 1, 0))
	await frames(2)
	robbery([wit, gus].filter(_has_line_of_sight.bind(thief)))
	assert_eq([believed_by(wit), believed_by(gus)], [SEEN, []])
	robbery(null)
	assert_eq(believed_by(gus), SEEN, "by distance alone he sees it")


func test_witnesses_come_in_any_kind_of_array() -> void:
	var brains: Array[NpcBrain] = [wit]
	for witnesses: Variant in [brains, PackedStringArray(["gus"]), [patsy.get_parent()]]:
		robbery(witnesses)
	assert_eq([wit, gus, patsy, hero].map(believed_by), [SEEN, SEEN, SEEN, []])


func test_a_step_that_is_over_takes_no_witnesses() -> void:
	thief.set_fact("place", "room2")
	var step := thief.perform("rob", {"victim": vic})
	step.finish()
	assert_false(step.set_witnesses([wit]))


func test_watchers_hold_until_they_are_cleared() -> void:
	wit.set_fact("place", "room2")
	thief.set_watchers([gus])
	robbery(null)
	robbery(null)
	assert_eq([believed_by(wit), believed_by(gus)], [[], SEEN + SEEN])
	thief.clear_watchers()
	robbery(null)
	assert_eq([believed_by(wit), believed_by(gus)], [SEEN, SEEN + SEEN])


func test_a_reports_witnesses_count_for_that_report_alone() -> void:
	thief.set_watchers([gus])
	assert_true(post.report("rob", thief, {"victim": vic}, false, [wit]))
	assert_eq([believed_by(wit), believed_by(gus)], [SEEN, []])
	expect_error("unknown action `rib`")
	assert_false(post.report("rib", thief, {}, false, [wit]))
	post.report("rob", thief, {"victim": vic})
	assert_eq([believed_by(wit), believed_by(gus)], [SEEN, SEEN])


func test_a_report_is_seen_where_the_players_body_is_now() -> void:
	wit.set_fact("place", "square")
	hero.get_parent().position = Vector3.ZERO
	post.report("rob", hero, {"victim": vic})
	assert_eq(believed_by(wit), ["Hero robbed Vic"])


func test_a_reported_death_has_witnesses_with_or_without_a_killer() -> void:
	assert_true(post.report_death(vic, thief, [wit]))
	assert_true(post.report_death(patsy, null, [gus]))
	assert_eq(believed_by(wit), ["Thief killed Vic"])
	assert_eq(believed_by(gus), ["Someone killed Patsy"])


func test_each_kind_of_noise_can_be_turned_off() -> void:
	wit.set_fact("drunk", true)
	gus.set_fact("dozy", true)
	assert_eq(world.noise, "both")
	var outcomes := {}
	for noise: String in ["none", "omission", "divergence", "both"]:
		world.noise = noise
		var theft := robbery([wit, gus])
		var is_of_it := func(it: Dictionary) -> bool: return it.about == theft
		var is_blurred: bool = wit.get_rumours().filter(is_of_it)[0].actor != "thief"
		outcomes[noise] = [not gus.get_rumours().any(is_of_it), is_blurred]
	var expected := {"none": [false, false], "omission": [true, false]}
	assert_eq(outcomes, expected.merged({"divergence": [false, true], "both": [true, true]}))


func test_the_inspector_offers_each_choice_of_noise() -> void:
	var is_noise := func(property: Dictionary) -> bool: return property.name == "noise"
	var choices: String = world.get_property_list().filter(is_noise)[0].hint_string
	assert_eq(choices, "none,omission,divergence,both")


func test_old_events_are_dropped_unless_every_one_is_kept() -> void:
	var kept := []
	for keeps: bool in [false, true]:
		world = add_world(FIXTURES + "farm.xml")
		world.keep_every_event = keeps
		var farmer := add_brain()
		for _deed in 6000:
			world.get_message_manager().report("work", farmer)
		world.advance(AN_HOUR)
		kept.append(world.why(1).size())
	assert_eq(kept, [0, 1])


func _has_line_of_sight(from: NpcBrain, to: NpcBrain) -> bool:
	var eye: Node3D = from.get_parent()
	var ray := PhysicsRayQueryParameters3D.create(eye.position, to.get_parent().position)
	return eye.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


func _add_wall(at: Vector3) -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	var wall := StaticBody3D.new()
	wall.position = at
	wall.add_child(shape)
	add_child(wall)
