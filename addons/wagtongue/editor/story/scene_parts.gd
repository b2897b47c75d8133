@tool
extends RefCounted
## Lists and names what the open scene adds to a storyworld: rules, characters, places and objects.

const _Part := preload("../part.gd")

## Deeper than rules can nest.
const MOST_DEPTH := 8


static func worlds_in(scene: Node) -> Array[NpcWorld]:
	var worlds: Array[NpcWorld] = []
	if scene is NpcWorld:
		worlds.append(scene)
	if scene != null:
		worlds.append_array(scene.find_children("*", "NpcWorld"))
	return worlds


static func storyworld_of(world: NpcWorld) -> String:
	return world.storyworld if world.storyworld else "village"


## Each has its `object`, a `title`, and the `kind` of element that it stands for.
static func all(draft: NpcDraft) -> Array[Dictionary]:
	var nodes := draft.get_scene_nodes()
	var objects: Array = [] if nodes.world == null else Array(nodes.world.rules)
	var found: Array[Dictionary] = []
	for object: Variant in objects + nodes.brains + nodes.entities:
		if object is Object and kind_of(object):
			found.append({"object": object, "title": title(object), "kind": kind_of(object)})
	return found


static func kind_of(object: Object) -> String:
	if object is NpcBrain:
		return "character"
	if object is NpcEntity:
		return "object" if object.kind == "object" else "place"
	return NpcWorkbench.get_element_name(object) if object is Resource else ""


static func part_of(object: Object) -> _Part:
	var part := _Part.root().find(kind_of(object), false)
	if part == null:
		part = _Part.stranger(kind_of(object), false, "")
		part.shelf = "Unknown"
		part.icon = object.get_class()
	return part


static func title(object: Object) -> String:
	if object is Node:
		var id: String = object.get("character_id" if object is NpcBrain else "entity_id")
		var is_unnamed: bool = object.name == object.get_class() and object.owner != null
		return id if id else str(object.get_parent().name if is_unnamed else object.name)
	var name: Variant = object.get("name")
	return name if name else "unnamed " + kind_of(object)


## The text that the browser's filter searches.
static func words_in(object: Object, depth: int = 0) -> String:
	var words := title(object)
	for property in object.get_property_list():
		var value: Variant = object.get(property.name)
		if value is String or value is PackedStringArray:
			words += " " + str(value)
	for inner in inner_rules(object) if depth < MOST_DEPTH else ([] as Array[Resource]):
		words += " " + words_in(inner, depth + 1)
	return words


## The resources in a rule's own lists, such as a pattern's goals.
static func inner_rules(rule: Object) -> Array[Resource]:
	var found: Array[Resource] = []
	for property in rule.get_property_list():
		if rule is Resource and property.type == TYPE_ARRAY:
			found.append_array(rule.get(property.name).filter(_is_rule))
	return found


static func has_an_end(rules: Array, depth: int = 0) -> bool:
	for rule: Resource in rules.filter(_is_rule):
		if depth >= MOST_DEPTH or not has_an_end(inner_rules(rule), depth + 1):
			return false
	return true


## The one that is listed, for a finding's `object`, which may be a rule inside another.
static func holder_of(finding: Dictionary, world: NpcWorld) -> Object:
	if finding.object is Node or world == null:
		return finding.object
	return world.rules[finding.file.get_slice("]", 0).to_int()]


static func _is_rule(item: Variant) -> bool:
	return item is Resource and NpcWorkbench.get_element_name(item) != ""
