extends EngineTest
## The editor's description of the elements agrees with the loader.

const Part := preload("res://addons/wagtongue/editor/part.gd")
## What these take depends on which form they have, so no one element can hold it all.
const OF_SEVERAL_FORMS := ["measure"]
const STRANGER := "qqqqqqqq"

var folder := DirAccess.create_temp("wagtongue")
var path := folder.get_current_dir().path_join("probe.xml")


func test_every_part_that_the_loader_offers_has_a_field() -> void:
	var asked := 0
	for trail: Array in _trails([Part.root()]):
		var part: Part = trail.back()
		var heard := {}
		for message in _messages(trail, ' %s="1"' % STRANGER, "<%s/>" % STRANGER):
			var is_attribute: bool = "attribute `%s`" % STRANGER in message
			# The root has no form of its own.
			if trail.size() > 1 if is_attribute else "element `%s`" % STRANGER in message:
				# An element that is checked twice takes only what the first check offers.
				if heard.get_or_add(is_attribute, message) != message:
					continue
				asked += 1
				for choice in RegEx.create_from_string("`([\\w-]+)`").search_all(message).slice(1):
					var name: String = choice.get_string(1)
					assert_true(
						part.find(name, is_attribute) != null, "<%s> lacks %s" % [part.name, name]
					)
	assert_true(asked > 80, "the loader lists its choices")


func test_the_loader_knows_every_part_that_has_a_field() -> void:
	for trail: Array in _trails([Part.root()]).slice(1):
		if trail.back().name in OF_SEVERAL_FORMS:
			continue
		var attributes := ""
		for part: Part in trail.back().parts:
			assert_ne(part.help, "", "%s has help" % part.name)
			if (
				part.is_attribute
				and not part.name in ["name", "id", "replaces", "file", "storyworld"]
			):
				attributes += ' %s="x"' % part.name
		for message in _messages(trail, attributes, ""):
			assert_false(message.begins_with("unknown <") or "unknown element" in message, message)


## Each element, with those that lead to it.
func _trails(trail: Array) -> Array:
	var found := [trail]
	for part: Part in trail.back().parts:
		if not part.is_attribute:
			found += _trails(trail + [part])
	return found


func _messages(trail: Array, attributes: String, inside: String) -> Array:
	var xml := inside
	for depth in range(trail.size() - 1, -1, -1):
		var part: Part = trail[depth]
		var head := part.name + (' name="n%d"' % depth if part.find("name", true) != null else "")
		head += attributes if depth == trail.size() - 1 else ""
		xml = "<%s>%s</%s>" % [head, xml, part.name]
	FileAccess.open(path, FileAccess.WRITE).store_string(xml)
	var draft := NpcDraft.new()
	draft.open(path)
	return Array(draft.check()).map(func(it: Dictionary) -> String: return it.message)
