extends SceneTree
## Compiles every script outside the tests, with untyped declarations as errors:
## [code]cargo xtask test types [FILTER][/code].
##
## The settings change only in this process, so that tests and experiments may be untyped.

const ScriptFinder := preload("script_finder.gd")
const WARNINGS := "debug/gdscript/warnings/"
const AS_ERROR := 2


func _initialize() -> void:
	ProjectSettings.set_setting(WARNINGS + "untyped_declaration", AS_ERROR)
	# Addons are exempt by default, through the first setting until 4.5 and the second from 4.6.
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	await ProjectSettings.settings_changed
	await process_frame
	quit(0 if _rejects_untyped_addons() and _check_all() else 1)


func _check_all() -> bool:
	var filter := "".join(OS.get_cmdline_user_args())
	var is_skipped := func(folder: String) -> bool: return folder == "res://tests"
	var paths := ScriptFinder.under("res://", is_skipped)
	if not filter.is_empty():
		paths = paths.filter(func(path: String) -> bool: return filter in path)
	if paths.is_empty():
		push_error("no script to check" + (" has `%s` in its path" % filter if filter else ""))
		return false
	for path in paths:
		# Autoloads were compiled and cached before the settings changed.
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	print("%d scripts checked" % paths.size())
	return true


## If a later Godot renames the settings, the check must fail and not pass everything.
func _rejects_untyped_addons() -> bool:
	var sample := GDScript.new()
	sample.resource_path = "res://addons/wagtongue/untyped_sample.gd"
	sample.source_code = "var untyped = 1\n"
	Engine.print_error_messages = false
	var is_rejected := sample.reload() != OK
	Engine.print_error_messages = true
	if not is_rejected:
		push_error("this Godot accepts untyped addon scripts despite the warning settings")
	return is_rejected
