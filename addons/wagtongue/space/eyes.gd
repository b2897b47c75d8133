extends RefCounted
## What [NpcSenses2D] and [NpcSenses3D] do alike: find the brain, look now and then, and report.

signal spotted(id: String)
signal lost_sight(id: String)
## Emitted when the brain has joined, as it does again after a load.
signal opened

const SECONDS_BETWEEN_LOOKS := 0.1
## A level's colliders may not be in the physics space until it has been there this many frames.
const FRAMES_TO_SETTLE := 2

var seen := PackedStringArray()
## The senses count it down themselves, since a call in every frame would cost more than looking.
var seconds_to_look := 0.0

## What the signals have last said, which outlasts a load or a change of parent.
var _announced := PackedStringArray()
var _brain: NpcBrain
var _world: NpcWorld
var _id := ""
var _hearing := 1.0
var _frames_to_wait := 0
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


func set_hearing(hearing: float) -> void:
	_hearing = hearing
	if _is_open():
		_world.set_hearing(_id, hearing)


## Has saves keep the way that the senses face, and turns them as a loaded one says.
func keep_facing(senses: Node) -> void:
	_world._keep_facing(_id, senses)


func get_world() -> NpcWorld:
	return _world


## Call it once [member seconds_to_look] has run out. [param target_height] is in metres.
func look(senses: Node, target_height: float) -> void:
	_frames_to_wait -= 1
	if _frames_to_wait >= 0 or not is_instance_valid(_world) or not is_instance_valid(_brain):
		return
	seconds_to_look = SECONDS_BETWEEN_LOOKS - _head_start
	_head_start = 0.0
	var now: Variant = _world._look(
		_id,
		senses,
		senses.distance,
		senses.all_round,
		senses.angle,
		senses.collision_mask,
		target_height
	)
	seen = PackedStringArray() if now == null else now
	if seen != _announced:
		_announce(seen)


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


func _announce(now: PackedStringArray) -> void:
	var before := _announced
	_announced = now
	for id in before:
		if id not in now:
			lost_sight.emit(id)
	for id in now:
		if id not in before:
			spotted.emit(id)


func _take_charge() -> void:
	_world = _brain.get_world_node()
	_id = _brain.get_id()
	seen = _world._await_sight(_id)
	_world.set_hearing(_id, _hearing)
	_frames_to_wait = FRAMES_TO_SETTLE
	seconds_to_look = 0.0
	_head_start = SECONDS_BETWEEN_LOOKS * posmod(_id.hash(), 6) / 6.0
	opened.emit()
	# Anyone new waits for the first look, since the story may have seen them through a wall.
	_announce(Array(_announced).filter(func(id: String) -> bool: return id in seen))


func _is_open() -> bool:
	return is_instance_valid(_world) and is_instance_valid(_brain) and _world.has_entity(_id)
