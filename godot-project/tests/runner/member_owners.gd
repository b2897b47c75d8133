extends RefCounted
## Finds the types on which a script uses a member. A name alone does not tell: `scene_changed` is
## old on `EditorPlugin` and new on `SceneTree`. So the member is misspelt, and Godot's own
## complaints name the types.

const ErrorLog := preload("error_log.gd")
const MISSPELLING := "_misspelt"
const AS_ERROR := 2

var _complaint := RegEx.create_from_string(
	MISSPELLING + r'\S*" .*?(base|type) "?(?<type>[\w:/.]*\w)'
)
var _log := ErrorLog.new()
var _copies := 0


func prepare(tree: SceneTree) -> void:
	var settings := {
		"unsafe_property_access": AS_ERROR,
		"unsafe_method_access": AS_ERROR,
		"exclude_addons": false,
		"directory_rules": {},
	}
	for key: String in settings:
		ProjectSettings.set_setting("debug/gdscript/warnings/" + key, settings[key])
	await ProjectSettings.settings_changed
	await tree.process_frame


## Godot's own types, with those of scripts taken back to what they extend.
func find(source: String, folder: String, member: String) -> Array[String]:
	var copy := GDScript.new()
	_copies += 1
	copy.resource_path = folder.path_join("misspelt_%d.gd" % _copies)
	var nameless := RegEx.create_from_string(r"(?m)^class_name \w+ ?").sub(source, "")
	var uses := RegEx.create_from_string(r"\.%s\b" % member)
	copy.source_code = uses.sub(nameless, "." + member + MISSPELLING, true)
	OS.add_logger(_log)
	copy.reload()
	OS.remove_logger(_log)
	var named := _complaint.search_all("\n".join(_log.take()))
	# Of `OS.member`, Godot says only that `OS` is a class.
	named += RegEx.create_from_string(r"\b(?<type>[A-Z]\w*)\.%s\b" % member).search_all(source)
	var types: Array[String] = []
	for found in named:
		var type := _native(found.get_string("type"))
		if type not in types:
			types.append(type)
	return types


static func _native(type: String) -> String:
	for declared in ProjectSettings.get_global_class_list():
		if declared.class == type:
			type = declared.path
	var is_script := type.ends_with(".gd") and FileAccess.file_exists(type)
	return load(type).get_instance_base_type() if is_script else type
