extends RefCounted
## The marks of a running story.

const _Mark := preload("mark.gd")
const _Lens := preload("lens.gd")

## The most characters, and the most places and objects, that are followed from frame to frame.
const MOST := 80

## By id.
var marks: Dictionary[String, _Mark] = {}

var _world: NpcWorld
## A character with no brain has no step to read, so its latest goal stands in.
var _goals: Dictionary[String, String] = {}


func _init(world: NpcWorld) -> void:
	_world = world


func note_event(event: Dictionary) -> void:
	if event.kind == "decided":
		_goals[event.actor] = event.get("goal", "").replace("_", " ")
	elif event.kind == "achieved":
		_goals.erase(event.actor)


## Looks over the whole world for what is nearest the middle of the screen.
func choose(lens: _Lens, screen: Rect2) -> void:
	marks.clear()
	var types := {"place": _Mark._Kind.PLACE, "object": _Mark._Kind.OBJECT}
	types["character"] = _Mark._Kind.CHARACTER
	for type: String in types:
		var nearest: Array[Array] = []
		var probe := _Mark.new(types[type], "", "")
		for id in _world.get_ids(type):
			if not _world.is_in_players_scene(id):
				continue
			probe.spot = _spot_of(id)
			var distance := lens.project(probe).distance_to(screen.get_center())
			if is_finite(distance):
				nearest.append([distance, id])
		nearest.sort()
		for entry: Array in nearest.slice(0, MOST):
			_add(types[type], entry[1])


## Brings the chosen characters up to date.
func follow() -> void:
	for mark: _Mark in marks.values():
		if not mark.is_person():
			continue
		if not _world.has_entity(mark.id) or not _world.is_in_players_scene(mark.id):
			marks.erase(mark.id)
			continue
		mark.note = _doing(mark.id)
		if mark.get_body() == null:
			mark.spot = _spot_of(mark.id)


func _add(kind: _Mark._Kind, id: String) -> void:
	# An object that is carried, or has been taken away, lies nowhere.
	if kind == _Mark._Kind.OBJECT and _world.get_fact(id, "place") == "":
		return
	var mark := _Mark.new(kind, id, _world.get_display_name(id))
	mark.spot = _spot_of(id)
	if kind == _Mark._Kind.CHARACTER:
		mark.attach(_world.get_brain(id))
		if _world.is_type(id, "player"):
			mark.kind = _Mark._Kind.PLAYER
	else:
		mark.attach(_world.get_entity_node(id))
	if kind == _Mark._Kind.PLACE:
		mark.radius = _world.get_fact(id, "radius")
	marks[id] = mark


func _doing(id: String) -> String:
	if not _world.get_fact(id, "alive"):
		return tr("dead")
	var brain := _world.get_brain(id)
	if brain == null:
		return _goals.get(id, "")
	var step := brain.get_step()
	return step.label if step != null else ""


func _spot_of(id: String) -> Vector2:
	var units := _world.units_per_metre
	return _world.get_position(id) / (units if units > 0.0 else 1.0)
