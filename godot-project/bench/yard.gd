extends Node3D
## A yard with pillars and a navigation mesh, and guards of either kind to patrol it.

const ScriptedGuard: GDScript = preload("scripted_guard.gd")
const TILES: int = 40
const TILE: float = 4.0
## There is a pillar on one tile in this many each way, and a post in twice as many.
const SPACING: int = 4

var world: NpcWorld

var _posts: PackedVector3Array = []
var _clips: AnimationLibrary = AnimationLibrary.new()
var _steps_begun: int = 0


func _init() -> void:
	for title: String in ["go", "watch"]:
		var clip: Animation = Animation.new()
		clip.loop_mode = Animation.LOOP_LINEAR
		_clips.add_animation(title, clip)
	var mesh: NavigationMesh = NavigationMesh.new()
	var corners: PackedVector3Array = []
	for corner: int in (TILES + 1) * (TILES + 1):
		corners.append(_tile_at(corner, TILES + 1) * TILE)
	mesh.vertices = corners
	for tile: int in TILES * TILES:
		var at: Vector3i = _tile_at(tile, TILES)
		var centre: Vector3 = (Vector3(at) + Vector3(0.5, 0.0, 0.5)) * TILE
		var first: int = at.z * (TILES + 1) + at.x
		if at.x % SPACING == 1 and at.z % SPACING == 1:
			_add_pillar(centre)
			continue
		mesh.add_polygon([first, first + 1, first + TILES + 2, first + TILES + 1])
		if at.x % (2 * SPACING) == 3 and at.z % (2 * SPACING) == 3:
			_posts.append(centre)
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)


func spawn_scripted(count: int) -> void:
	seed(1)
	var by_cell: Dictionary[Vector2i, Array] = {}
	for number: int in count:
		var guard: ScriptedGuard = ScriptedGuard.new(_posts, by_cell, _new_player(), number)
		guard.position = _posts[number % _posts.size()]
		add_child(guard)


func spawn_minds(count: int) -> void:
	world = NpcWorld.new()
	world.storyworld = "res://bench/guards.xml"
	add_child(world)
	for at: Vector3 in _posts:
		var post: Node3D = Node3D.new()
		post.position = at
		post.add_child(NpcEntity.new())
		add_child(post)
	for number: int in count:
		var body: Node3D = Node3D.new()
		var brain: NpcBrain = NpcBrain.new()
		var senses: NpcSenses3D = NpcSenses3D.new()
		brain.action_started.connect(_on_action_started)
		senses.position.y = 1.5
		for part: Node in [brain, NpcMover3D.new(), senses, _new_player(), NpcAnimator.new()]:
			body.add_child(part)
		body.position = _posts[number % _posts.size()]
		add_child(body)


func _tile_at(index: int, across: int) -> Vector3:
	return Vector3(index % across, 0.0, floorf(float(index) / across))


func _add_pillar(at: Vector3) -> void:
	var box: BoxShape3D = BoxShape3D.new()
	box.size = Vector3.ONE * (TILE - 1.0)
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = box
	var pillar: StaticBody3D = StaticBody3D.new()
	pillar.position = at + Vector3.UP * box.size.y / 2.0
	pillar.add_child(shape)
	add_child(pillar)


func _new_player() -> AnimationPlayer:
	var player: AnimationPlayer = AnimationPlayer.new()
	player.add_animation_library("", _clips)
	return player


func _on_action_started(_step: NpcStep) -> void:
	_steps_begun += 1
