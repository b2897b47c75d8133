@tool
@icon("../icons/NpcSpawner.svg")
class_name NpcSpawner
extends Node
## Makes a body for each character or object that is in the loaded zones, and frees it when they
## leave.
##
## Put it in a level, under the node that the bodies should go under. Someone who comes through a
## passage appears at its end, and someone who was already there appears on walkable ground.
## Whoever has a node of their own is left alone.

## Emitted when a body has been added to the tree.
signal spawned(id: String, body: Node)
## Emitted just before a body is freed.
signal despawning(id: String, body: Node)

const _SECONDS_BETWEEN_LOOKS := 0.25

## The scene for each id or type, such as [code]farmer1[/code], [code]guard[/code],
## [code]character[/code] or [code]log[/code]. An id wins, and then the type that is listed first,
## with [code]character[/code] and [code]object[/code] last. A scene with no [NpcBrain] or
## [NpcEntity] under its root gets one.
@export var scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		scenes = value
		update_configuration_warnings()
## The zones to fill. By default the one that this node is in, and any others marked under its
## parent. The empty name is outdoors.
@export var zones := PackedStringArray()
## The world to follow. By default the nearest ancestor world, else the tree's only one.
@export var world: NpcWorld

var _world: NpcWorld
var _zones := PackedStringArray()
var _bodies: Dictionary[String, Node] = {}
## The bodies that are hidden until they stand on walkable ground, by their movers.
var _arriving: Dictionary[Node, Node] = {}
## Names that have been complained of, or have been found to be sound.
var _checked: Dictionary[String, bool] = {}
var _next_look := 0.0
var _is_refreshing := false


func _enter_tree() -> void:
	if not Engine.is_editor_hint():
		_begin.call_deferred()


func _exit_tree() -> void:
	for connection in get_incoming_connections():
		if connection.signal.get_object() is NpcWorld:
			connection.signal.disconnect(connection.callable)
	_world = null


func _process(delta: float) -> void:
	for mover: Variant in _arriving.keys():
		if not is_instance_valid(mover):
			_arriving.erase(mover)
		elif not is_instance_valid(_world) or not _world.running or mover._has_footing():
			_arriving[mover].show()
			_arriving.erase(mover)
	_next_look -= delta
	if _next_look <= 0.0:
		refresh()


func _get_configuration_warnings() -> PackedStringArray:
	if scenes.is_empty():
		return ["Add a scene to Scenes, under the name `character` for everyone."]
	return []


## The body that this spawner has made for an id, or null.
func get_body(id: String) -> Node:
	return _bodies[id] if is_instance_valid(_bodies.get(id)) else null


## Makes and frees bodies now. That otherwise happens in a frame in which someone comes or goes.
func refresh() -> void:
	if _is_refreshing or not is_instance_valid(_world) or not _world.is_loaded():
		return
	_is_refreshing = true
	_next_look = _SECONDS_BETWEEN_LOOKS
	var covered := zones if not zones.is_empty() else _zones
	var elsewhere: PackedStringArray = _world._get_shown_elsewhere(covered)
	for id: String in _bodies.keys():
		if id in elsewhere or not _world.has_entity(id) or get_body(id) == null:
			_despawn(id)
	var names := scenes.keys().filter(_is_sound)
	for rank in 3:
		for of: String in names.filter(func(it: String) -> bool: return _rank_of(it) == rank):
			for id: String in _world._get_unshown(covered, of):
				if id not in _bodies and is_inside_tree():
					_spawn(id, scenes[of])
	_is_refreshing = false


func _begin() -> void:
	if not is_inside_tree() or _world != null:
		return
	_world = world if world != null else NpcWorld._find_for(self)
	if _world == null:
		return
	_zones = [NpcWorld._get_zone_around(self)]
	for marker: NpcZone in get_parent().find_children("*", "NpcZone", true, false):
		_zones.append(marker.zone)
	_world.zone_changed.connect(_look_soon.unbind(3))
	_world.restarted.connect(_look_soon)
	for change: Signal in [_world.loaded, _world.entity_created, _world.entity_removed]:
		change.connect(_look_soon.unbind(1))
	refresh()


func _look_soon() -> void:
	_next_look = 0.0


func _rank_of(of: String) -> int:
	if of in ["character", "object", "place", "thing"]:
		return 2
	return 0 if _world.has_entity(of) else 1


func _is_sound(of: String) -> bool:
	var is_sound: bool = scenes[of] != null and _world._knows_name(of)
	if not is_sound and of not in _checked:
		var why := "has no scene" if scenes[of] == null else "is neither a type nor an id"
		push_error("%s: `%s` in Scenes %s." % [get_path(), of, why])
	_checked[of] = true
	return is_sound


func _spawn(id: String, scene: PackedScene) -> void:
	var body := scene.instantiate()
	var is_character := _world.is_type(id, "character")
	var part := _child_of(body, NpcBrain if is_character else NpcEntity)
	if part == null:
		part = NpcBrain.new() if is_character else NpcEntity.new()
		body.add_child(part)
	part.set("character_id" if is_character else "entity_id", id)
	part.world = _world
	# After a load or a restart, it must not bring back what the story no longer has.
	part.set_meta(&"_npc_only_shows", true)
	part.when_freed = "auto"
	if is_character:
		part.is_player = _world.is_type(id, "player")
	elif part.kind != "object" and _world.is_type(id, "object"):
		part.kind = "object"
	body.name = id.validate_node_name()
	_place(body, id)
	_bodies[id] = body
	get_parent().add_child(body, true)
	# It joins at once, so that no other spawner makes it a body too.
	part.get_id()
	if not is_character:
		part.fact_changed.connect(_follow.bind(id))
	var mover := _child_of(body, NpcMover2D if body is Node2D else NpcMover3D)
	if mover != null and body.visible and not mover._has_footing():
		body.hide()
		_arriving[mover] = body
	spawned.emit(id, body)


func _place(body: Node, id: String) -> void:
	var ground := _world.get_position(id)
	var parent := get_parent()
	if body is Node2D:
		body.position = parent.to_local(ground) if parent is Node2D else ground
	elif body is Node3D:
		var height := _world.get_height(id)
		var at := Vector3(ground.x, 0.0 if is_nan(height) else height, ground.y)
		var local: Vector3 = parent.to_local(at) if parent is Node3D else at
		body.position = Vector3(local.x, body.position.y if is_nan(height) else local.y, local.z)


## An object has no mover to take it where the story puts it.
func _follow(fact: String, _value: Variant, id: String) -> void:
	if fact == "place" and get_body(id) != null and is_instance_valid(_world):
		if _world.has_entity(id):
			_place(get_body(id), id)


func _despawn(id: String) -> void:
	var body := get_body(id)
	_bodies.erase(id)
	if body == null:
		return
	despawning.emit(id, body)
	if is_instance_valid(body):
		# At once, so that another spawner can give it a body in this frame.
		if body.get_parent() != null:
			body.get_parent().remove_child(body)
		body.queue_free()


static func _child_of(body: Node, type: Variant) -> Node:
	for child in body.get_children():
		if is_instance_of(child, type):
			return child
	return null
