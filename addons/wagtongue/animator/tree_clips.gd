extends RefCounted
## Travels between the states of an [AnimationTree] whose root is a state machine.

var tree: AnimationTree


func has(title: String) -> bool:
	return tree.tree_root is AnimationNodeStateMachine and tree.tree_root.has_node(title)


## How long it lasts, or 0 if it loops or is a blend.
func seconds(title: String) -> float:
	var state := tree.tree_root.get_node(title) as AnimationNodeAnimation
	if state == null or not tree.has_animation(state.animation):
		return 0.0
	var animation := tree.get_animation(state.animation)
	return animation.length if animation.loop_mode == Animation.LOOP_NONE else 0.0


func play(title: String) -> void:
	var playback: AnimationNodeStateMachinePlayback = tree["parameters/playback"]
	playback.travel(title)


func set_frozen(is_frozen: bool) -> void:
	tree.active = not is_frozen


func stop() -> void:
	pass


## Sets each state that is a 2D blend space.
func face(direction: Vector2) -> void:
	for property in tree.get_property_list():
		if property.type == TYPE_VECTOR2 and property.name.ends_with("/blend_position"):
			tree.set(property.name, direction)
