extends "res://tests/farm_test.gd"
## NpcAnimator.

var player := AnimationPlayer.new()
var animator := NpcAnimator.new()
var hoe := Animation.new()
var farmer: NpcBrain


func before_each() -> void:
	super()
	var library := AnimationLibrary.new()
	hoe.length = 5.0
	library.add_animation("hoe", hoe)
	library.add_animation("idle", Animation.new())
	player.add_animation_library("", library)
	animator.animations = {"work": "hoe"}
	var body := Node3D.new()
	body.add_child(animator)
	body.add_child(player)
	farmer = add_brain({}, body)


func test_a_step_waits_for_an_animation_that_outlasts_it() -> void:
	var step := advance_to(farmer, "work")
	world.advance(200)
	assert_true(step.is_running())
	assert_eq(player.current_animation, "hoe")
	await until(func() -> bool: return step.succeeded, 6.0)
	assert_eq(player.assigned_animation, "idle")


func test_a_looping_animation_lasts_as_long_as_its_step() -> void:
	hoe.loop_mode = Animation.LOOP_LINEAR
	var step := advance_to(farmer, "work")
	assert_eq(player.current_animation, "hoe")
	world.advance(41)
	assert_true(step.succeeded)


func test_removing_the_animator_leaves_no_step_waiting() -> void:
	var step := advance_to(farmer, "work")
	animator.free()
	await frames(2)
	assert_false(step.is_running())
