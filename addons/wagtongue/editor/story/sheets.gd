@tool
extends RefCounted
## Widens a description to what one element can hold: the storyworld's own properties, the roles
## that a step fills, and anything else that its author wrote.

const _Part := preload("../part.gd")


static func fitted(part: _Part, element: Dictionary, names: Dictionary) -> _Part:
	var whole := part.copy()
	if part.sheet:
		_add_properties(whole, part.sheet, element, names)
	if part.name in ["do", "can", "cannot"]:
		_add_roles(whole, element, names)
	for written: String in element.attributes:
		if whole.find(written, true) == null:
			whole.parts.append(_value(written, true, names))
	for child: Dictionary in element.children:
		if whole.find(child.name, false) == null:
			whole.parts.append(_inner(child, names))
	if whole.holds.is_empty() and not element.text.is_empty():
		whole.holds = "text"
	return whole


static func _add_properties(
	whole: _Part, of: String, element: Dictionary, names: Dictionary
) -> void:
	for property: String in names.facts:
		var fact: Dictionary = names.facts[property]
		var is_relation: bool = fact.kind == "relation"
		var fits: bool = fact.kind == "gene" if of == "gene" else fact.of in [of, "thing"]
		if fits and whole.find(property, not is_relation) == null:
			var part := _value(property, not is_relation, names)
			var is_elsewhere: bool = "file" in element.attributes or _mentions(element, property)
			part.is_shown = fact.kind in ["trait", of] and not is_elsewhere
			whole.parts.append(part)


static func _mentions(element: Dictionary, property: String) -> bool:
	return element.children.any(
		func(child: Dictionary) -> bool:
			return _Part.plain(child.name) == _Part.plain(property) or _mentions(child, property)
	)


static func _add_roles(whole: _Part, step: Dictionary, names: Dictionary) -> void:
	for kind: String in step.attributes:
		for role: String in names.roles.get("%s %s" % [kind, step.attributes[kind]], []):
			if whole.find(role, true) == null:
				whole.parts.append(_Part.stranger(role, true, "expression"))
	for index in whole.parts.size():
		if step.attributes.is_empty() and whole.parts[index].name in ["action", "task", "goal"]:
			whole.parts[index] = whole.parts[index].copy()
			whole.parts[index].is_shown = true


static func _inner(child: Dictionary, names: Dictionary) -> _Part:
	if not child.children.is_empty():
		return _Part.stranger(child.name, false, "")
	return _value(child.name, false, names)


static func _fact(written: String, names: Dictionary) -> Dictionary:
	for property: String in names.facts:
		if _Part.plain(property) == _Part.plain(written):
			return names.facts[property]
	return {}


static func _value(written: String, as_attribute: bool, names: Dictionary) -> _Part:
	var part := _Part.stranger(written, as_attribute)
	part.fact = _fact(written, names)
	part.choices = part.fact.get("choices", [])
	match part.fact.get("kind"):
		"trait":
			part.holds = "trait"
		"flag":
			part.choices = ["true", "false"]
		"link":
			part.holds = "entities" if part.fact.to in ["thing", "world"] else part.fact.to + "s"
		"relation":
			part.holds = "trait" if part.fact.max - part.fact.min <= 1000 else "text"
			part.choices = ["true", "false"] if part.fact.is_flag else []
			part.may_repeat = true
			part.parts = [_Part.stranger("with", true, "characters")]
			part.parts[0].is_shown = true
	return part
