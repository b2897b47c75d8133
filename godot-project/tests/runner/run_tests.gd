extends SceneTree
## Runs the in-engine tests: [code]cargo xtask test engine [FILTER][/code].
##
## The user arguments are a filter, which is looked for in [code]path.gd::test_name[/code], and
## the folder to search. Both are optional.

const ErrorLog := preload("error_log.gd")
const Scorecard := preload("scorecard.gd")
const ScriptFinder := preload("script_finder.gd")
const Watchdog := preload("watchdog.gd")

var _filter := ""
var _folder := "res://tests"
var _error_log := ErrorLog.new()
var _watchdog := Watchdog.new()
var _passed := 0
var _failed: Array[String] = []


func _initialize() -> void:
	_watchdog.start()
	var args := OS.get_cmdline_user_args()
	_filter = args[0] if args.size() > 0 else _filter
	_folder = args[1] if args.size() > 1 else _folder
	# The root and the autoloads are not ready until the first frame.
	await process_frame
	print("Running the tests in ", _folder)
	OS.add_logger(_error_log)
	var is_skipped := func(folder: String) -> bool: return folder.get_file() == "fixtures"
	for path in ScriptFinder.under(_folder, is_skipped):
		if path.get_file().begins_with("test_"):
			await _run_file(path)
	_close()


func _finalize() -> void:
	OS.remove_logger(_error_log)
	_watchdog.stop()


func _run_file(path: String) -> void:
	var file := path.trim_prefix(_folder).trim_prefix("/")
	_watchdog.begin(file)
	var script := load(path) as GDScript
	var faults := _error_log.take()
	if faults.is_empty() and not _extends_engine_test(script):
		faults.append("the file must extend EngineTest")
	elif faults.is_empty() and _tests_in(script).is_empty():
		faults.append("the file has no test_* method")

	if faults.is_empty():
		for method in _tests_in(script):
			if _is_selected(file + "::" + method):
				await _run_test(file + "::" + method, script, method)
	elif _might_be_selected(file, FileAccess.get_file_as_string(path)):
		_record(file, faults)


func _run_test(title: String, script: GDScript, method: String) -> void:
	_watchdog.begin(title)
	var residents := root.get_children()
	var old_orphans := Node.get_orphan_node_ids()
	var scorecard := Scorecard.new(_watchdog)
	var test: EngineTest = script.new()
	test.name = method
	test.scorecard = scorecard
	root.add_child(test)
	test.run_test(method)
	while not scorecard.finished and _watchdog.seconds_left() > 0.0:
		await process_frame
	if not scorecard.finished:
		scorecard.failures.append("the test ran out of time")

	_watchdog.begin(title)
	await _clear_tree(residents)
	scorecard.failures.append_array(_free_orphans(old_orphans))
	_record(title, scorecard.verdict(_error_log.take()))


## Frees all under the root but [param residents], and undoes changes to the flow of time.
func _clear_tree(residents: Array) -> void:
	paused = false
	Engine.time_scale = 1.0
	var is_newcomer := func(node: Node) -> bool: return node not in residents
	# A node on its way out may add another by a deferred call.
	while true:
		for node: Node in root.get_children().filter(is_newcomer):
			node.queue_free()
		await process_frame
		if not root.get_children().any(is_newcomer):
			return


## Godot would report these at exit, where nothing tells which test made them.
func _free_orphans(old_orphans: Array[int]) -> Array[String]:
	var leaks: Array[String] = []
	for id in Node.get_orphan_node_ids():
		var node := instance_from_id(id) as Node
		if id not in old_orphans and node != null and node.get_parent() == null:
			leaks.append("leaked a %s that is outside the tree" % node.get_class())
			node.free()
	return leaks


func _record(title: String, reasons: Array[String]) -> void:
	if reasons.is_empty():
		_passed += 1
		print("ok   ", title)
	else:
		_failed.append(title)
		print("FAIL %s\n%s" % [title, "\n".join(reasons).indent("     ")])


func _close() -> void:
	if not _failed.is_empty():
		print("\nFailed:\n", "\n".join(_failed).indent("  "))
	elif _passed == 0:
		print('No test matches "%s".' % _filter)
	print("\n%d passed, %d failed" % [_passed, _failed.size()])
	quit(0 if _passed > 0 and _failed.is_empty() else 1)


func _is_selected(text: String) -> bool:
	return _filter.is_empty() or _filter in text


## A broken file's tests are unknown, so its source stands in for their names.
func _might_be_selected(file: String, source: String) -> bool:
	if "::" in _filter:
		return ("/" + file).ends_with(_filter.get_slice("::", 0))
	return _is_selected(file) or _is_selected(source)


static func _extends_engine_test(script: Script) -> bool:
	while script != null and script != EngineTest:
		script = script.get_base_script()
	return script != null


static func _tests_in(script: GDScript) -> Array[String]:
	var methods: Array[String] = []
	for method in script.get_script_method_list():
		# An overridden method is listed once for each class that defines it.
		if method.name.begins_with("test_") and method.name not in methods:
			methods.append(method.name)
	return methods
