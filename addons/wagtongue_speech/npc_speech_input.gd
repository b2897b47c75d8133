@tool
@icon("NpcSpeechInput.svg")
class_name NpcSpeechInput
extends Node
## Lets a player hold a key and speak to a character.
##
## The speech is recognised on the player's machine, off the main thread, and [member hearer] takes
## it as advice, a question or an accusation. Each utterance ends in [signal heard] or
## [signal failed].

## The model is ready.
signal model_loaded
## The microphone has begun to record.
signal listening_started
## The recording has ended, and [signal heard] or [signal failed] will follow.
signal listening_stopped
## The player said [param text]. [param answer] is what [method NpcBrain.hear_text] gave, or is
## empty if there is no [member hearer].
signal heard(text: String, answer: Dictionary)
## No words came of it. [param problem] is [code]no_microphone[/code], [code]no_model[/code],
## [code]silence[/code], [code]noise[/code], [code]too_long[/code], [code]bad_sound[/code] or
## [code]failed[/code], and [param message] is a sentence to show.
signal failed(problem: String, message: String)
## One of the model's files is being downloaded. [param total] is -1 while it is unknown.
signal download_progressed(file: String, bytes: int, total: int)

const _Download := preload("download.gd")
const _Microphone := preload("microphone.gd")
const _Recogniser := preload("recogniser.gd")
const _Sounds := preload("sounds.gd")
const DEFAULT_MODEL := "openai/whisper-base.en"
const DEFAULT_HUB := "https://huggingface.co"
const MOST_SECONDS := 20.0
const MOST_NAMES := 24
const MESSAGES: Dictionary[String, String] = {
	"silence": "Nothing was heard. Speak while you hold the key.",
	"noise": "No words could be made out.",
	"too_long": "That was too long. Keep it under 20 seconds.",
}

## The character who is spoken to. Change it as the player turns to someone else.
@export var hearer: NpcBrain
## The player's own character. Without one, the player can advise, but not ask or accuse.
@export var speaker: NpcBrain
## The key to hold, by its place on the keyboard. With [constant KEY_NONE], call
## [method start_listening] and [method stop_listening] yourself.
@export var talk_key: Key = KEY_V
## Whether the hearer acts at once. Turn it off to have the player confirm first: the answer is
## then that of [method NpcBrain.interpret_text].
@export var acts_at_once := true

@export_group("Model")
## A folder with a Whisper model's [code]config.json[/code], [code]tokenizer.json[/code] and
## [code]model.safetensors[/code]. [method download_model] fills it.
@export var model_folder := "user://whisper"
## The code of the language that the player speaks.
@export var language := "en"
## Words to listen for, such as invented names, parted by commas. The names of the world's first
## 24 characters, objects and places, and the words of its advice, are added for you.
@export var unusual_words := ""
## How many threads recognise speech.
@export_range(1, 16) var threads := 2

## What is recorded. Another stream plays in the microphone's place, as for a test.
var source: AudioStream = AudioStreamMicrophone.new()

var _download := _Download.new()
var _microphone := _Microphone.new()
var _recogniser := _Recogniser.new()
var _is_key_held := false


func _init() -> void:
	_download.progressed.connect(download_progressed.emit)
	_microphone.recorded.connect(_on_recorded)
	_microphone.most_seconds = MOST_SECONDS
	for part: Node in [_download, _microphone, _recogniser]:
		add_child(part, false, INTERNAL_MODE_BACK)


func _ready() -> void:
	if not Engine.is_editor_hint() and has_model():
		load_model()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or talk_key == KEY_NONE or Engine.is_editor_hint():
		return
	if key.physical_keycode == talk_key and key.pressed and not key.echo:
		get_viewport().set_input_as_handled()
		_is_key_held = start_listening()


func _process(_delta: float) -> void:
	# No event says that the key was let go while the game was paused or in the background.
	if _is_key_held and not Input.is_physical_key_pressed(talk_key):
		stop_listening()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if _Microphone.is_enabled() else [_Microphone.NOT_ENABLED]


## Whether [member model_folder] has a model's files.
func has_model() -> bool:
	return _Recogniser.missing_from(model_folder).is_empty()


## Reads the model, and then emits [signal model_loaded] or [signal failed]. It is called for you
## when the node is ready, and the first utterance after a change of model does the same.
func load_model() -> void:
	_recogniser.open(model_folder, language, _on_opened)


## Fetches a model into [member model_folder] and begins to load it. Await it for whether the
## download succeeded. If not, [signal failed] says why, and the folder keeps what it had.
func download_model(model: String = DEFAULT_MODEL, hub: String = DEFAULT_HUB) -> bool:
	var address := "%s/%s/resolve/main" % [hub.trim_suffix("/"), model]
	var mistake := await _download.fetch(address, _Recogniser.FILES, model_folder)
	if mistake != "":
		_fail("no_model", mistake)
		return false
	load_model()
	return true


## Begins to record. If it cannot, it emits [signal failed] and returns [code]false[/code].
func start_listening() -> bool:
	if is_listening():
		return true
	var obstacle := _Microphone.obstacle_to(source)
	if obstacle != "":
		_fail("no_microphone", obstacle)
	elif not has_model():
		_fail("no_model", _Recogniser.no_model_in(model_folder))
	else:
		_microphone.begin(source)
		listening_started.emit()
	return is_listening()


## Ends the recording, and has it recognised.
func stop_listening() -> void:
	_is_key_held = false
	_microphone.end()


## Whether it is recording.
func is_listening() -> bool:
	return _microphone.is_recording()


## Whether it is still loading the model or recognising something.
func is_busy() -> bool:
	return _recogniser.is_busy()


## Hears a WAV, Ogg Vorbis or MP3 file as if the player had said it.
func hear_file(path: String) -> void:
	var stream := _Sounds.read(path)
	if stream == null:
		_fail.call_deferred("bad_sound", "%s is missing, or not WAV, Ogg Vorbis or MP3." % path)
	else:
		hear_stream(stream)


## Hears a recording as if the player had said it.
func hear_stream(stream: AudioStream) -> void:
	if stream == null:
		_fail.call_deferred("bad_sound", "There is no sound to hear.")
	elif stream.get_length() > MOST_SECONDS:
		_fail.call_deferred("too_long")
	else:
		_recognise(_Sounds.frames_of(stream))


func _on_recorded(frames: PackedVector2Array) -> void:
	_is_key_held = false
	listening_stopped.emit()
	if frames.size() > MOST_SECONDS * AudioServer.get_mix_rate():
		_fail("too_long")
	elif source is AudioStreamMicrophone and frames.count(Vector2.ZERO) == frames.size():
		_fail("no_microphone", _Microphone.NO_SIGNAL)
	else:
		_recognise(frames)


func _recognise(frames: PackedVector2Array) -> void:
	# The words are for whoever was being spoken to, though the player may turn away meanwhile.
	var then := _on_recognised.bind(weakref(hearer if is_instance_valid(hearer) else null))
	var world := hearer.get_world_node() if _is_present(hearer) else null
	var words := world._get_expected_words() if world != null else PackedStringArray()
	_recogniser.transcribe(model_folder, language, frames, _names(world), words, threads, then)


## The names to listen for, most important first.
func _names(world: NpcWorld) -> PackedStringArray:
	var names := PackedStringArray()
	for word in unusual_words.split(",", false):
		names.append(word.strip_edges())
	for type: String in ["character", "object", "place"] if world != null else []:
		for id in world.get_ids(type).slice(0, MOST_NAMES):
			var parts := world.get_display_name(id).split(" ", false)
			# A thing goes by its last word, and "the" is no name.
			names.append_array(parts if type == "character" else parts.slice(-1))
	return names


func _on_opened(result: Dictionary) -> void:
	if "problem" in result:
		_fail(result.problem, result.cause)
	else:
		model_loaded.emit()


func _on_recognised(result: Dictionary, addressed: WeakRef) -> void:
	if "problem" in result:
		_fail(result.problem, result.get("cause", ""))
		return
	var brain: NpcBrain = addressed.get_ref()
	var from: NpcBrain = speaker if _is_present(speaker) else null
	var answer := {}
	if _is_present(brain):
		var hear := brain.hear_text if acts_at_once else brain.interpret_text
		answer = hear.call(result.text, from)
	heard.emit(result.text, answer)


func _fail(problem: String, message: String = "") -> void:
	message = tr(MESSAGES.get(problem, message))
	if failed.get_connections().is_empty():
		push_warning("NpcSpeechInput: " + message)
	failed.emit(problem, message)


static func _is_present(brain: Variant) -> bool:
	return is_instance_valid(brain) and brain.is_inside_tree()
