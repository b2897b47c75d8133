extends RefCounted
## One finished run of this project in a separate, headless Godot.

const POLL_MSEC := 5
const CHUNK_BYTES := 4096

## -1 if it had to be stopped or did not start.
var exit_code := -1
var timed_out := false
## All that it printed, errors included.
var output := ""
## The lines of [member output] that open an error or a warning. Godot exits with 0 despite them.
var errors: Array[String] = []


## `own_args` replace those that run `path` in this project.
func _init(path: String, user_args: Array, real_seconds: float, own_args: Array = []) -> void:
	var args := ["--headless", "--no-header", "--fixed-fps", "60"]
	args += ["--path", ProjectSettings.globalize_path("res://")]
	args += ["--script", path] if path.ends_with(".gd") else [path]
	args = (own_args if own_args else args) + ["--"] + user_args
	var process := OS.execute_with_pipe(OS.get_executable_path(), args, false)
	if process.is_empty():
		push_error("cannot start %s" % OS.get_executable_path())
		return
	_wait_for(process, Time.get_ticks_msec() + int(real_seconds * 1000))
	var complaint := RegEx.create_from_string("(?m)^(SCRIPT ERROR|SHADER ERROR|ERROR|WARNING):.*")
	for found in complaint.search_all(output):
		errors.append(found.get_string())


func _wait_for(process: Dictionary, deadline_msec: int) -> void:
	var printed := PackedByteArray()
	var complained := PackedByteArray()
	var is_running := true
	while true:
		# Asked before reading, so that the last read comes after the last write.
		is_running = is_running and OS.is_process_running(process.pid)
		# Both pipes are read throughout, because a full one would block the child.
		var count := _read(process.stdio, printed) + _read(process.stderr, complained)
		if is_running and Time.get_ticks_msec() > deadline_msec:
			OS.kill(process.pid)
			is_running = false
			timed_out = true
		elif count == 0 and is_running:
			OS.delay_msec(POLL_MSEC)
		elif count == 0:
			break
	if not timed_out:
		exit_code = OS.get_process_exit_code(process.pid)
	output = (printed + complained).get_string_from_utf8().replace("\r\n", "\n")


static func _read(pipe: FileAccess, into: PackedByteArray) -> int:
	var chunk := pipe.get_buffer(CHUNK_BYTES)
	into.append_array(chunk)
	return chunk.size()
