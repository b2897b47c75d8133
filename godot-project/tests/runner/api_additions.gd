extends RefCounted
## The names that one [code]extension_api.json[/code] has and an older one lacks.

const GLOBAL := ""
const LISTS: Array[String] = ["methods", "properties", "members", "signals", "constants", "enums"]

var old_version: String

# From each type to the set of its own members' names.
var _old: Dictionary
var _new: Dictionary
var _parents := {}
var _added_somewhere := {}


func _init(old_path: String, new_path: String) -> void:
	var old: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(old_path))
	old_version = "%d.%d" % [old.header.version_major, old.header.version_minor]
	_old = _read(old)
	_new = _read(JSON.parse_string(FileAccess.get_file_as_string(new_path)))
	for type: String in _old:
		for member: String in _new.get(type, {}):
			if not _is_in(_old, type, member):
				_added_somewhere[member] = true


func has(type: String, member: String) -> bool:
	return _is_in(_new, type, member) and not _is_in(_old, type, member)


## Whether it is a new class, function or constant.
func has_global(word: String) -> bool:
	return has(GLOBAL, word)


func has_anywhere(member: String) -> bool:
	return member in _added_somewhere


func _is_in(api: Dictionary, type: String, member: String) -> bool:
	return member in api.get(type, {}) or (type in _parents and _is_in(api, _parents[type], member))


func _read(api: Dictionary) -> Dictionary:
	var types: Array = api.classes + api.builtin_classes
	var members := {GLOBAL: _names_in(types + api.utility_functions + api.global_enums)}
	for type: Dictionary in types:
		members[type.name] = {}
		for list in LISTS:
			members[type.name].merge(_names_in(type.get(list, [])))
		if "inherits" in type:
			_parents[type.name] = type.inherits
	return members


## An enum's values count with it.
static func _names_in(entries: Array) -> Dictionary:
	var names := {}
	for entry: Dictionary in entries:
		names[entry.name] = true
		names.merge(_names_in(entry.get("values", [])))
	return names
