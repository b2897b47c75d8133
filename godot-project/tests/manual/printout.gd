extends Logger
## Keeps the lines that are printed.

# Any thread may print.
var _mutex := Mutex.new()
var _text := ""


func get_lines() -> PackedStringArray:
	_mutex.lock()
	var lines := _text.split("\n", false)
	_mutex.unlock()
	return lines


func _log_message(message: String, error: bool) -> void:
	if not error:
		_mutex.lock()
		_text += message
		_mutex.unlock()
