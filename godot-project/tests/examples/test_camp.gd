extends "example_test.gd"
## The bandits' camp.

const BRUTES := ["gorse", "flint", "mabb"]
const METRE := 24.0

var hero: Node2D


func before_each() -> void:
	await open("res://examples/camp/camp.tscn")
	hero = example.get_node("Ground/Hero")


func test_bandits_notice_call_for_help_surround_and_keep_range() -> void:
	await frames(120)
	assert_eq(deeds("shout"), [] as Array[Dictionary])
	await _walk_until_noticed()
	await until(func(): return _attackers().size() == 4, 20.0)
	await frames(60)
	await take_picture("camp")
	assert_eq(deeds("shout").map(func(it): return it.actor), ["gorse"])
	for nth in 3:
		var brute := body_of(BRUTES[nth]).position
		assert_true(brute.distance_to(hero.position) <= 2.0 * METRE)
		assert_true(brute.distance_to(body_of(BRUTES[nth - 1]).position) >= 1.5 * METRE)
	var archer := body_of("wren")
	assert_true(archer.position.distance_to(hero.position) >= 5.0 * METRE)
	hero.position = archer.position + Vector2(-METRE, 0)
	await until(func(): return archer.position.distance_to(hero.position) >= 5.0 * METRE)


func test_a_bandit_who_is_hurt_flees_and_tells_another() -> void:
	await _walk_until_noticed()
	await until(func(): return not deeds("slash").is_empty())
	for blow in 2:
		await press("ui_accept")
	assert_eq(
		deeds("strike").map(func(it): return [it.target, it.amount]),
		[["gorse", 7.0], ["gorse", 7.0]]
	)
	await until(func(): return not deeds("flee").is_empty())
	assert_true(body_of("gorse").position.distance_to(hero.position) >= 12.0 * METRE)
	await take_picture("camp-flight")
	await until(func(): return not deeds("warn").is_empty(), 20.0)
	var heard := world.get_brain(deeds("warn")[0].target).get_rumours()
	assert_contains(heard.map(func(it): return it.text), "The stranger dealt Gorse a blow of 7")
	assert_true(events.any(func(it): return it.kind == "told" and it.actor == "gorse"))


func _walk_until_noticed() -> void:
	Input.action_press("ui_right")
	await until(func(): return not deeds("shout").is_empty())
	Input.action_release("ui_right")


func _attackers() -> Dictionary:
	var attackers := {}
	for blow in deeds("slash") + deeds("shoot"):
		attackers[blow.actor] = true
	return attackers
