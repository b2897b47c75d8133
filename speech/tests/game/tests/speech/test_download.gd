extends "speech_test.gd"
## The hub here is a server of the test's own, which redirects as real ones do.

var _hub := TCPServer.new()
var _folder := DirAccess.create_temp("model")
var _missing := ""


func before_each():
	super()
	_hub.listen(0, "127.0.0.1")
	speech.model_folder = _folder.get_current_dir()


func _process(_delta):
	if not _hub.is_connection_available():
		return
	var peer := _hub.take_connection()
	var request := ""
	while not request.ends_with("\r\n\r\n"):
		request += peer.get_string(1)
	var path := request.get_slice(" ", 1)
	var status := "200 OK"
	var body := PackedByteArray()
	if path.begins_with("/maker/model/resolve/main/"):
		status = "307 Temporary Redirect\r\nLocation: /cache/" + path.get_file()
	elif path.begins_with("/cache/"):
		var store := "http://127.0.0.1:%d/store/" % _hub.get_local_port()
		status = "302 Found\r\nlocation: " + store + path.get_file()
	elif path.get_file() == _missing or not path.begins_with("/store/"):
		status = "404 Not Found"
	else:
		body = FileAccess.get_file_as_bytes(Recordings.model().path_join(path.get_file()))
	var head := "HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n" % [status, body.size()]
	peer.put_data(head.to_ascii_buffer() + body)


func test_a_model_is_downloaded_and_used():
	assert_false(speech.has_model())
	if assert_true(await _download()):
		await speech.model_loaded
		assert_contains((await say("unrelated")).text, "rain")


func test_a_failed_download_leaves_the_folder_as_it_was():
	var config := speech.model_folder.path_join("config.json")
	FileAccess.open(config, FileAccess.WRITE).store_string("mine")
	_missing = "model.safetensors"
	assert_false(await _download())
	assert_eq(outcomes[0].problem, "no_model")
	assert_contains(outcomes[0].message, "model.safetensors could not be downloaded")
	assert_eq(Array(_folder.get_files()), ["config.json"])
	assert_eq(FileAccess.get_file_as_string(config), "mine")


func _download():
	return await speech.download_model("maker/model", "http://127.0.0.1:%d" % _hub.get_local_port())
