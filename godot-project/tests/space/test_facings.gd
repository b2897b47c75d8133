extends "space_test.gd"
## NpcAnimator with sprites and trees.

const COMPASS := """<place id="e" x="9"/><place id="w" x="-9"/><place id="s" y="9"/>
<place id="nw" x="-9" y="-9"/><action name="wave"/>"""


func test_a_sprite_takes_the_nearest_of_its_facings() -> void:
	begin(COMPASS)
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title: String in ["go_right", "go_down", "go_up", "go_up_right", "idle_down", "idle_right"]:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	var ann := _add_animated(Node2D.new(), [sprite])
	var shown := []
	for place: String in ["s", "e", "nw", "w"]:
		ann.get_parent().position = Vector2.ZERO
		ann.perform("go", {"target": place})
		await frames(10)
		shown.append([sprite.animation, sprite.flip_h])
	ann.interrupt()
	await frames(1)
	shown.append([sprite.animation, sprite.flip_h])
	var expected := [[&"go_down", false], [&"go_right", false], [&"go_up_right", true]]
	assert_eq(shown, expected + [[&"go_right", true], [&"idle_right", true]])


func test_a_tree_travels_between_states_and_blends_by_heading() -> void:
	begin(COMPASS)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("clip", Animation.new())
	var clip := AnimationNodeAnimation.new()
	clip.animation = "clip"
	var blend := AnimationNodeBlendSpace2D.new()
	blend.blend_mode = AnimationNodeBlendSpace2D.BLEND_MODE_DISCRETE
	blend.add_blend_point(clip.duplicate(), Vector2.ZERO)
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	tree.tree_root.add_node("idle", clip)
	tree.tree_root.add_node("go", blend)
	player.name = "Player"
	tree.anim_player = "../Player"
	var ann := _add_animated(Node3D.new(), [player, tree])
	var playback: AnimationNodeStateMachinePlayback = tree["parameters/playback"]
	ann.perform("go", {"target": "w"})
	await frames(10)
	assert_eq(playback.get_current_node(), "go")
	assert_near(tree["parameters/go/blend_position"], Vector2.LEFT, 0.01)
	await until(func() -> bool: return playback.get_current_node() == "idle")


func _add_animated(body: Node, parts: Array) -> NpcBrain:
	var brain := NpcBrain.new()
	var mover: Node = NpcMover2D.new() if body is Node2D else NpcMover3D.new()
	mover.spread = 0.0
	for part: Node in parts + [brain, mover, NpcAnimator.new()]:
		body.add_child(part)
	world.add_child(body)
	return brain
