extends RefCounted
## The marks of a scene that is being edited: the storyworld's places, and the scene's own nodes.

const _Mark := preload("mark.gd")
const DEFAULT_RADIUS := 3.0
const DEFAULT_SPACING := 6.0
## The loader refuses a larger grid.
const MOST_ROWS := 100

var _draft := NpcDraft.new()
## The elements that declare a place, an object or a character, by id.
var _declared: Dictionary[String, Dictionary] = {}
var _files := PackedStringArray()
var _version: Array = []


## [param world] is null for a scene that leaves it to the default storyworld.
func gather(scene: Node, world: NpcWorld) -> Array[_Mark]:
	_read(world.storyworld if world != null else "")
	var marks: Dictionary[String, _Mark] = {}
	for id in _declared:
		if _declared[id].element == "place":
			marks[id] = _mark_for(_Mark._Kind.PLACE, id)
	for entity: NpcEntity in scene.find_children("*", "NpcEntity", true, false):
		var id := entity.entity_id.to_lower()
		var is_place: bool = _declared.get(id, {}).get("element", entity.kind) == "place"
		var mark := _mark_for(_Mark._Kind.PLACE if is_place else _Mark._Kind.OBJECT, id)
		mark.radius = str(entity.facts.get("radius", mark.radius)).to_float()
		_stand(mark, entity, world, marks)
	for brain: NpcBrain in scene.find_children("*", "NpcBrain", true, false):
		var kind := _Mark._Kind.PLAYER if brain.is_player else _Mark._Kind.CHARACTER
		var mark := _mark_for(kind, brain.character_id.to_lower())
		mark.note = brain.stereotype
		_stand(mark, brain, world, marks)
	var all: Array[_Mark] = []
	all.assign(marks.values())
	return all


func _mark_for(kind: _Mark._Kind, id: String) -> _Mark:
	var values: Dictionary = _declared.get(id, {})
	var mark := _Mark.new(kind, id, values.get("name", id))
	mark.spot = Vector2(float(values.get("x", 0.0)), float(values.get("y", 0.0)))
	mark.radius = float(values.get("radius", DEFAULT_RADIUS))
	return mark


func _stand(mark: _Mark, node: Node, world: NpcWorld, marks: Dictionary[String, _Mark]) -> void:
	mark.attach(node)
	if mark.get_body() == null or (node.world != null and node.world != world):
		return
	if node.display_name != "":
		mark.title = node.display_name
	elif "name" not in _declared.get(mark.id, {}):
		mark.title = mark.get_body().name
	marks[mark.id if mark.id != "" else str(node.get_instance_id())] = mark


func _read(storyworld: String) -> void:
	if _version == _version_of(storyworld):
		return
	_files = _draft.open(storyworld)
	_version = _version_of(storyworld)
	_declared.clear()
	for file in _files:
		for element: Dictionary in _draft.get_element(file, "", 2).get("children", []):
			var values := _values_of(element)
			if values.element == "grid":
				_declare_grid(values)
			elif values.element in ["place", "object", "character"] and "id" in values:
				_declared[values.id.to_lower()] = values


func _version_of(storyworld: String) -> Array:
	var version: Array = [storyworld, FileAccess.file_exists(storyworld)]
	for file in _files:
		if FileAccess.file_exists(file):
			version.append(FileAccess.get_md5(file))
	return version


## A value may be an attribute or a child element, in any letter case.
func _values_of(element: Dictionary) -> Dictionary:
	var values := {}
	for child: Dictionary in element.children:
		values[child.name.to_lower()] = child.text
	for attribute: String in element.attributes:
		values[attribute.to_lower()] = element.attributes[attribute]
	values["element"] = element.name.to_lower()
	return values


func _declare_grid(grid: Dictionary) -> void:
	var columns := clampi(int(grid.get("columns", 0)), 0, MOST_ROWS)
	var spacing := float(grid.get("spacing", DEFAULT_SPACING))
	var stem: String = grid.get("id", "")
	for cell in columns * clampi(int(grid.get("rows", 0)), 0, MOST_ROWS):
		var place := {
			"element": "place",
			"name": "%s %d" % [grid.get("name", stem), cell + 1],
			"x": float(grid.get("x", 0.0)) + cell % columns * spacing,
			"y": float(grid.get("y", 0.0)) + floorf(float(cell) / columns) * spacing,
		}
		_declared[stem.to_lower() + str(cell + 1)] = place.merged(grid)
