@tool
extends RefCounted
## Lists, names and starts the declarations of the open storyworld.

const _Part := preload("../part.gd")
const _Desk := preload("desk.gd")
const _SceneParts := preload("scene_parts.gd")

const TITLES: Array[String] = ["id", "name", "file", "storyworld", "library"]
const LONGEST_TITLE := 40


## Each is an element with its `file`. A character file counts as one.
static func all(desk: _Desk) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for file in desk.files:
		var is_storyworld := desk.is_storyworld(file)
		var root := desk.draft.get_element(file, "", 1 if is_storyworld else 0)
		for element: Dictionary in root.children if is_storyworld else [root]:
			found.append(element.merged({"file": file}))
	return _without_overridden(found)


static func part_of(element: Dictionary) -> _Part:
	if element.address.is_empty():
		var sheet := _Part.stranger("character file", false, "")
		sheet.shelf = "Character files"
		sheet.icon = "NpcBrain"
		sheet.sheet = "character"
		return sheet
	var part := _Part.root().find(element.name, false)
	if part == null:
		part = _Part.stranger(element.name, false, "")
		part.shelf = "Unknown"
	return part


static func attribute(element: Dictionary, name: String) -> String:
	for written: String in element.attributes:
		if _Part.plain(written) == name:
			return element.attributes[written]
	return ""


static func title(element: Dictionary) -> String:
	if element.address.is_empty():
		return element.file.get_file()
	for name in TITLES:
		if attribute(element, name):
			return attribute(element, name)
	if (
		_Part.plain(element.name) in ["reaction", "look", "names", "can", "cannot"]
		and element.attributes
	):
		return " ".join(element.attributes.values()).left(LONGEST_TITLE)
	return element.name


## Selects the rule of a kind and name that is in force, even if it stands inside another.
## Gives whether there is one.
static func select(desk: _Desk, kind: String, name: String) -> bool:
	# The scene's rules come after the files', so they are the ones that replace.
	for listed in desk.scene_parts:
		for rule: Object in [listed.object] + Array(_SceneParts.inner_rules(listed.object)):
			if _SceneParts.kind_of(rule) == kind and _SceneParts.title(rule).to_lower() == name:
				desk.select_in_scene(rule, listed.object)
				return true
	var found := {}
	for declared in all(desk):
		var inner := []
		if _Part.plain(declared.name) in ["type", "pattern"]:
			inner = desk.draft.get_element(declared.file, declared.address, 1).children
		for element: Dictionary in [declared] + inner:
			if _Part.plain(element.name) == kind and attribute(element, "name").to_lower() == name:
				found = declared
	if not found.is_empty():
		desk.select(found.file, found.address)
	return not found.is_empty()


## Adds one under a free name, in the file that has the last of its kind.
static func start(desk: _Desk, part: _Part, attributes: Dictionary) -> void:
	var file := desk.files[0]
	var taken: PackedStringArray = []
	for declared in all(desk):
		taken.append(title(declared).to_lower())
		if _Part.plain(declared.name) == part.name and not _Desk.is_locked(declared.file):
			file = declared.file
	for listed in desk.scene_parts:
		taken.append(listed.title.to_lower())
	var name := "new_" + part.name
	for number in range(2, taken.size() + 2):
		name = "new_%s_%d" % [part.name, number] if name in taken else name
	var given := attributes
	if not part.parts.is_empty() and part.parts[0].name in ["id", "name"]:
		given = {part.parts[0].name: name}.merged(attributes)
	var xml := "<" + part.name
	for key: String in given:
		xml += ' %s="%s"' % [key, given[key].xml_escape(true)]
	desk.declare(file, xml + "/>")


## A built-in declaration is of no more interest once the designer's own replaces it.
static func _without_overridden(found: Array[Dictionary]) -> Array[Dictionary]:
	var replaced := {}
	for element in found:
		if attribute(element, "replaces") == "true" and not _Desk.is_locked(element.file):
			replaced[[element.name, title(element)]] = true
	return found.filter(
		func(it: Dictionary) -> bool:
			return not ([it.name, title(it)] in replaced and _Desk.is_locked(it.file))
	)
