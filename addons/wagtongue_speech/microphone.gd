@tool
extends AudioStreamPlayer
## Records through a muted bus of its own.

signal recorded(frames: PackedVector2Array)

const NOT_ENABLED := (
	"The microphone is off. Turn on Audio > Driver > Enable Input in Project Settings, "
	+ "under Advanced Settings."
)
const NOT_FOUND := "No microphone was found."
const NO_SIGNAL := "The microphone gives no signal. It may be unplugged, muted or not permitted."
## People let go of the key on their last syllable, and sound arrives a little late.
const TAIL_MSEC := 200
const NEVER := -1

## A recording ends by itself once it is longer than this.
var most_seconds := INF

var _capture := AudioEffectCapture.new()
var _bus_name := "NpcSpeechInput%d" % get_instance_id()
var _is_open := false
var _frames := PackedVector2Array()
var _end_msec := NEVER


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# Long enough to outlast a slow frame.
	_capture.buffer_length = 5.0


func _process(_delta: float) -> void:
	if not _is_open:
		return
	_frames.append_array(_capture.get_buffer(_capture.get_frames_available()))
	var is_over := _end_msec != NEVER and Time.get_ticks_msec() >= _end_msec
	if is_over or _frames.size() > most_seconds * AudioServer.get_mix_rate():
		recorded.emit(_close())


func _exit_tree() -> void:
	_close()
	var index := AudioServer.get_bus_index(_bus_name)
	if index >= 0:
		AudioServer.remove_bus(index)


static func is_enabled() -> bool:
	return ProjectSettings.get_setting_with_override("audio/driver/enable_input")


## Why a source cannot be recorded, or an empty string.
static func obstacle_to(source: AudioStream) -> String:
	if source != null and source is not AudioStreamMicrophone:
		return ""
	if not is_enabled():
		return NOT_ENABLED
	return NOT_FOUND if source == null or AudioServer.get_driver_name() == "Dummy" else ""


func is_recording() -> bool:
	return _is_open and _end_msec == NEVER


func begin(source: AudioStream) -> void:
	_end_msec = NEVER
	if _is_open:
		return
	if AudioServer.get_bus_index(_bus_name) < 0:
		var index := AudioServer.bus_count
		AudioServer.add_bus()
		AudioServer.set_bus_name(index, _bus_name)
		AudioServer.set_bus_mute(index, true)
		AudioServer.add_bus_effect(index, _capture)
	_capture.clear_buffer()
	_is_open = true
	bus = _bus_name
	stream = source
	play()


func end() -> void:
	if is_recording():
		_end_msec = Time.get_ticks_msec() + TAIL_MSEC


func _close() -> PackedVector2Array:
	var frames := _frames
	stop()
	_is_open = false
	_frames = PackedVector2Array()
	return frames
