@tool
extends Node
## Runs the model on a thread, one job at a time, and gives each result on the main thread.
##
## A result has [code]text[/code], or a [code]problem[/code] and perhaps its [code]cause[/code].

const FILES: PackedStringArray = ["config.json", "tokenizer.json", "model.safetensors"]

var _model := _Model.new()
## Each is the work and what to call with its result. The first may be running.
var _jobs: Array[Array] = []
var _thread := Thread.new()


func _process(_delta: float) -> void:
	if _thread.is_started() and not _thread.is_alive():
		var result: Variant = _thread.wait_to_finish()
		var then: Callable = _jobs.pop_front()[1]
		_start_next()
		then.call(
			result if result else {"problem": "failed", "cause": "The recogniser broke down."}
		)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _thread.is_started():
		_thread.wait_to_finish()


static func missing_from(folder: String) -> PackedStringArray:
	var is_missing := func(file: String) -> bool:
		return not FileAccess.file_exists(folder.path_join(file))
	return PackedStringArray(Array(FILES).filter(is_missing))


static func no_model_in(folder: String) -> String:
	var lacking := ", ".join(missing_from(folder))
	return "There is no speech model: %s lacks %s. Download one first." % [folder, lacking]


func is_busy() -> bool:
	return not _jobs.is_empty()


func open(folder: String, language: String, then: Callable) -> void:
	_add(_model.open.bind(folder, language), folder, then)


func transcribe(
	folder: String,
	language: String,
	frames: PackedVector2Array,
	names: PackedStringArray,
	words: PackedStringArray,
	threads: int,
	then: Callable
) -> void:
	var rate := int(AudioServer.get_mix_rate())
	var work := _model.transcribe.bind(
		folder, language, frames, rate, names, words, maxi(threads, 1)
	)
	_add(work, folder, then)


func _add(work: Callable, folder: String, then: Callable) -> void:
	if not missing_from(folder).is_empty():
		then.call_deferred({"problem": "no_model", "cause": no_model_in(folder)})
		return
	_jobs.append([work, then])
	_start_next()


func _start_next() -> void:
	if not _thread.is_started() and not _jobs.is_empty():
		_thread.start(_jobs[0][0])


## All that the thread touches.
class _Model:
	extends RefCounted

	## An NpcWhisper, which is not named so that this script also compiles with no library.
	var _whisper: RefCounted
	var _opened: Array[String] = []

	func open(folder: String, language: String) -> Dictionary:
		if not ClassDB.class_exists(&"NpcWhisper"):
			return {
				"problem": "failed", "cause": "The speech addon has no library for this system."
			}
		_opened = []
		_whisper = ClassDB.instantiate(&"NpcWhisper")
		var mistake: String = _whisper.open(
			FileAccess.get_file_as_string(folder.path_join(FILES[0])),
			FileAccess.get_file_as_string(folder.path_join(FILES[1])),
			FileAccess.get_file_as_bytes(folder.path_join(FILES[2])),
			language.strip_edges().to_lower().replace("-", "_").get_slice("_", 0)
		)
		if mistake != "":
			var cause := "The speech model in %s cannot be used: %s." % [folder, mistake]
			return {"problem": "no_model", "cause": cause}
		_opened = [folder, language]
		return {"text": ""}

	func transcribe(
		folder: String,
		language: String,
		frames: PackedVector2Array,
		rate: int,
		names: PackedStringArray,
		words: PackedStringArray,
		threads: int
	) -> Dictionary:
		var opening := {} if _opened == [folder, language] else open(folder, language)
		if "problem" in opening:
			return opening
		return _whisper.transcribe(frames, rate, names, words, threads)
