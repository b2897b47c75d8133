extends Node3D
## The hand-written guard that minds on a navigation mesh are measured against. Like them, it walks
## from post to post, plays an animation for each step, and looks round ten times a second.

const SPEED: float = 4.0
const SIGHT: float = 15.0
const FRAMES_BETWEEN_LOOKS: int = 6

var seen: Array[Node3D] = []

var _posts: PackedVector3Array
## All the guards by where they stand, so that a look need not go through every one.
var _by_cell: Dictionary[Vector2i, Array]
var _cell: Vector2i = Vector2i.MAX
var _player: AnimationPlayer
var _agent: NavigationAgent3D = NavigationAgent3D.new()
var _frames: int
var _seconds_left: float = 0.1


func _init(
	posts: PackedVector3Array,
	by_cell: Dictionary[Vector2i, Array],
	player: AnimationPlayer,
	number: int
) -> void:
	_posts = posts
	_by_cell = by_cell
	_player = player
	_frames = number
	add_child(_agent)
	add_child(player)


func _physics_process(delta: float) -> void:
	_frames += 1
	if _frames % FRAMES_BETWEEN_LOOKS == 0:
		_look()
	if _seconds_left > 0.0:
		_seconds_left -= delta
		if _seconds_left <= 0.0:
			_agent.target_position = _posts[randi() % _posts.size()]
			_player.play("go")
	elif _agent.is_navigation_finished():
		_seconds_left = 3.0
		_player.play("watch")
	else:
		var way: Vector3 = _agent.get_next_path_position() - position
		rotation.y = atan2(-way.x, -way.z)
		position += way.limit_length(SPEED * delta)


func _look() -> void:
	var cell: Vector2i = Vector2i(floori(position.x / SIGHT), floori(position.z / SIGHT))
	if cell != _cell:
		_by_cell.get_or_add(_cell, []).erase(self)
		_by_cell.get_or_add(cell, []).append(self)
		_cell = cell
	seen.clear()
	for x: int in 3:
		for z: int in 3:
			for other: Node3D in _by_cell.get(cell + Vector2i(x - 1, z - 1), []):
				if other != self and _can_see(other.position):
					seen.append(other)


func _can_see(there: Vector3) -> bool:
	var offset: Vector3 = there - position
	if offset.length() > SIGHT or offset.angle_to(-basis.z) > PI / 3.0:
		return false
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(
		position + Vector3.UP * 1.5, there + Vector3.UP * 0.8
	)
	return get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
