extends Logger
## Collects errors, warnings, script errors and Rust panics, none of which stop Godot.

# Any thread may log.
var _mutex := Mutex.new()
var _errors: Array[String] = []


## Returns what was logged since the last call.
func take() -> Array[String]:
	_mutex.lock()
	var errors := _errors
	_errors = []
	_mutex.unlock()
	return errors


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var kind := "warning" if error_type == ERROR_TYPE_WARNING else "error"
	var text := code if rationale.is_empty() else rationale
	_keep("%s: %s (%s:%d)" % [kind, text, file, line])


func _log_message(message: String, error: bool) -> void:
	if error:
		_keep("error: " + message.strip_edges())


func _keep(error: String) -> void:
	_mutex.lock()
	_errors.append(error)
	_mutex.unlock()
