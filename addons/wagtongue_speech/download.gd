@tool
extends HTTPRequest
## Downloads some files into a folder: all of them, or none.

signal progressed(file: String, bytes: int, total: int)

const UNFINISHED := ".part"
const MOST_REDIRECTS := 8
## A download may take as long as it needs, so long as it moves.
const STALLED_MSEC := 60_000

var _file := ""
var _bytes := 0
var _moved_msec := 0


func _init() -> void:
	use_threads = true
	# Godot follows only some kinds of redirect, and hubs use others.
	max_redirects = 0
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if _file == "":
		return
	if get_downloaded_bytes() != _bytes:
		_bytes = get_downloaded_bytes()
		_moved_msec = Time.get_ticks_msec()
		progressed.emit(_file, _bytes, get_body_size())
	elif Time.get_ticks_msec() - _moved_msec > STALLED_MSEC:
		_give_up(RESULT_TIMEOUT)


func _exit_tree() -> void:
	if _file != "":
		_give_up(RESULT_REQUEST_FAILED)


## Gives what went wrong, or an empty string.
func fetch(address: String, files: PackedStringArray, folder: String) -> String:
	if _file != "":
		return "A speech model is already being downloaded."
	if DirAccess.make_dir_recursive_absolute(folder) != OK:
		return "The folder %s cannot be made." % folder
	var mistake := ""
	for file in files:
		if mistake == "":
			_file = file
			mistake = await _fetch_one(address.path_join(file), folder.path_join(file) + UNFINISHED)
	_file = ""
	for file in files:
		var path := folder.path_join(file)
		if mistake == "" and DirAccess.rename_absolute(path + UNFINISHED, path) != OK:
			mistake = "%s cannot be written." % path
		if FileAccess.file_exists(path + UNFINISHED):
			DirAccess.remove_absolute(path + UNFINISHED)
	return mistake


func _fetch_one(address: String, path: String) -> String:
	download_file = path
	var reply: Array = [RESULT_REQUEST_FAILED]
	var next := address
	for _hop in MOST_REDIRECTS:
		_moved_msec = Time.get_ticks_msec()
		if next == "" or request(next) != OK:
			break
		reply = await request_completed
		next = _redirect(next, reply[1], reply[2])
	if reply[0] in [RESULT_DOWNLOAD_FILE_CANT_OPEN, RESULT_DOWNLOAD_FILE_WRITE_ERROR]:
		return "%s cannot be written." % path
	if reply[0] != RESULT_SUCCESS:
		return "%s could not be downloaded. Check the connection." % address
	if reply[1] != HTTPClient.RESPONSE_OK:
		return "%s could not be downloaded: the server answered %d." % [address, reply[1]]
	return ""


## Where a reply from an address leads, or an empty string.
static func _redirect(from: String, code: int, headers: PackedStringArray) -> String:
	for header in headers:
		if code >= 300 and code < 400 and header.to_lower().begins_with("location:"):
			var to := header.split(":", true, 1)[1].strip_edges()
			return "/".join(from.split("/").slice(0, 3)) + to if to.begins_with("/") else to
	return ""


func _give_up(result: Result) -> void:
	cancel_request()
	request_completed.emit(result, 0, PackedStringArray(), PackedByteArray())
