extends SceneTree
## Finds what the scripts outside the tests use of Godot that its oldest supported version lacks:
## [code]cargo xtask test types [FILTER][/code].
##
## The user arguments are the [code]extension_api.json[/code] of that version and of the newest, and
## a filter.

const ApiAdditions := preload("api_additions.gd")
const MemberOwners := preload("member_owners.gd")
const ScriptFinder := preload("script_finder.gd")
## The check itself makes Godot print errors, so only lines that start with this count.
const FAULT := "FAULT "
## The API files do not list syntax. These came in 4.5.
const NEW_SYNTAX := r"@abstract|@export_file_path|\.\.\.\w"
## Each must be found, or the check has stopped working.
const SAMPLES: Array[String] = [
	"get_tree().scene_changed.connect(print)",
	"print(get_orphan_node_ids())",
	"print([].duplicate_deep())",
	"print(Logger.new())",
	"OS.add_logger(null)",
]

var _additions: ApiAdditions
var _owners := MemberOwners.new()


func _initialize() -> void:
	var args := OS.get_cmdline_user_args()
	_additions = ApiAdditions.new(args[0], args[1])
	await _owners.prepare(self)
	for sample in SAMPLES:
		if _too_new("extends Node\nfunc run() -> void:\n\t" + sample, "Node", "res://").is_empty():
			print(FAULT, "the check no longer finds what is new in `%s`" % sample)
	var is_skipped := func(folder: String) -> bool: return folder == "res://tests"
	var checked := 0
	for path in ScriptFinder.under("res://", is_skipped):
		if args.size() < 3 or args[2] in path:
			_check(load(path))
			checked += 1
	print("%d scripts checked" % checked)
	quit()


func _check(script: Script) -> void:
	var path := script.resource_path
	for use in _too_new(script.source_code, script.get_instance_base_type(), path.get_base_dir()):
		print(FAULT, "%s uses `%s`, which Godot %s lacks" % [path, use, _additions.old_version])


func _too_new(source: String, base: String, folder: String) -> Array[String]:
	var comments_and_strings := r"""(?s)\"{3}.*?\"{3}|#[^\n]*|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"""
	var code := RegEx.create_from_string(comments_and_strings).sub(source, '""', true)
	var uses := _matches(NEW_SYNTAX, code)
	var declared := _matches(r"\b(func|var|const|signal|for|enum|class) \K\w+|\w+(?=:)", code)
	for word in _matches(r"(?<![.\w%$/])\w+", code):
		if word not in declared and (_additions.has_global(word) or _additions.has(base, word)):
			uses.append(word)
	for member in _matches(r"\.\K[A-Za-z_]\w*", code).filter(_additions.has_anywhere):
		for type in _owners.find(source, folder, member):
			if _additions.has(type, member):
				uses.append("%s.%s" % [type, member])
	return uses


static func _matches(pattern: String, text: String) -> Array[String]:
	var found: Array[String] = []
	for each in RegEx.create_from_string(pattern).search_all(text):
		if each.get_string() not in found:
			found.append(each.get_string())
	return found
