extends RefCounted
## What [NpcSenses2D] and [NpcSenses3D] do alike: find the brain, look now and then, and report.

signal spotted(id: String)
signal lost_sight(id: String)

const SECONDS_BETWEEN_LOOKS := 0.1
## A level's colliders may not be in the physics space until it has been there this many frames.
const FRAMES_TO_SETTLE := 2

var seen := PackedStringArray()

var _brain: NpcBrain
var _world: NpcWorld
var _id := ""
var _hearing := 1.0
var _frames_to_wait := 0
var _next_look := 0.0
## The second look comes early by this much, so that a crowd does not all look in one frame.
var _head_start := 0.0


static func find_brain(senses: Node) -> NpcBrain:
	var above := senses.get_parent()
	while above != null:
		for child in above.get_children():
			if child is NpcBrain:
				return child
		above = above.get_parent() if above is Node2D or above is Node3D else null
	return null


static func warnings(senses: Node) -> PackedStringArray:
	return [] if find_brain(senses) != null else ["Put this under a body that has an NpcBrain."]


## Whether a collider is a character or an object, or a part of one.
static func is_part_of(collider: Node, body: Node) -> bool:
	return body != null and collider != null and (body == collider or body.is_ancestor_of(collider))


func open(senses: Node) -> void:
	if not senses.is_inside_tree() or _brain != null:
		return
	_brain = find_brain(senses)
	if _brain == null:
		push_error("%s: %s" % [senses.get_path(), warnings(senses)[0]])
		return
	_brain.joined.connect(_take_charge)
	if _brain.get_id() != "":
		_take_charge()


## The character sees all within its [code]sight[/code] again.
func close() -> void:
	if is_instance_valid(_brain):
		_brain.joined.disconnect(_take_charge)
	if is_instance_valid(_world):
		# Later, since other nodes may be half way out of the tree.
		_hand_back.call_deferred(_world, _id)
	_brain = null
	_world = null
	seen = []


func set_hearing(hearing: float) -> void:
	_hearing = hearing
	if _is_open():
		_world.set_hearing(_id, hearing)


func get_body() -> Node:
	return _brain.get_parent()


func get_world() -> NpcWorld:
	return _world


## Lets a frame pass, and says whether it is time to look.
func is_due(delta: float) -> bool:
	_next_look -= delta
	_frames_to_wait -= 1
	return _next_look <= 0.0 and _frames_to_wait < 0 and _is_open()


## [param is_clear] is given the position of something in the cone, and its body or null. In 2D the
## position's z is the scene's y.
func look(senses: Node, is_clear: Callable) -> void:
	_next_look = SECONDS_BETWEEN_LOOKS - _head_start
	_head_start = 0.0
	var before := seen
	seen = []
	for sighting: Array in _world._get_in_view(
		_id, senses, senses.distance, senses.all_round, senses.angle
	):
		if is_clear.call(sighting[2], sighting[1]):
			seen.append(sighting[0])
	var now := seen
	_world.set_sight(_id, now)
	for id in before:
		if id not in now:
			lost_sight.emit(id)
	for id in now:
		if id not in before:
			spotted.emit(id)


static func _hand_back(world: Variant, id: String) -> void:
	if not is_instance_valid(world) or not world.is_inside_tree() or not world.has_entity(id):
		return
	var brain: NpcBrain = world.get_brain(id)
	# The body may only have been given another parent.
	if brain == null or not _has_senses(brain.get_parent()):
		world.set_sight(id, null)
		world.set_hearing(id, 1.0)


static func _has_senses(body: Node) -> bool:
	var found := body.find_children("*", "NpcSenses2D", true, false)
	return not (found + body.find_children("*", "NpcSenses3D", true, false)).is_empty()


func _take_charge() -> void:
	_world = _brain.get_world_node()
	_id = _brain.get_id()
	_world._await_sight(_id)
	_world.set_hearing(_id, _hearing)
	_frames_to_wait = FRAMES_TO_SETTLE
	_head_start = SECONDS_BETWEEN_LOOKS * posmod(_id.hash(), 6) / 6.0


func _is_open() -> bool:
	return is_instance_valid(_world) and is_instance_valid(_brain) and _world.has_entity(_id)
