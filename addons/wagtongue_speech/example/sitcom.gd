extends Control
## The built-in sitcom, steered by voice. Hold V and tell Theo something.

const INVITATION := 'Hold V and talk to Theo. Try "Mira loves roses" or "Be nice to Juno".'

@onready var _speech: NpcSpeechInput = $NpcSpeechInput
@onready var _status: Label = %Status
@onready var _story: RichTextLabel = %Story
@onready var _download: Button = %Download


func _ready() -> void:
	$NpcWorld.event_happened.connect(_tell)
	_speech.model_loaded.connect(_show.bind(INVITATION))
	_speech.listening_started.connect(_show.bind("Listening..."))
	_speech.listening_stopped.connect(_show.bind("Thinking..."))
	_speech.heard.connect(_show_answer)
	_speech.failed.connect(func(_problem: String, message: String) -> void: _show(message))
	_speech.download_progressed.connect(_show_progress)
	_download.pressed.connect(_get_the_model)
	_download.visible = not _speech.has_model()
	_show("Loading the speech model..." if _speech.has_model() else "There is no speech model yet.")
	# The story is short, so it waits for the model.
	$NpcWorld.process_mode = PROCESS_MODE_DISABLED
	_speech.model_loaded.connect($NpcWorld.set_process_mode.bind(PROCESS_MODE_INHERIT))


func _get_the_model() -> void:
	_download.hide()
	_download.visible = not await _speech.download_model()


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		_story.add_text("%s  %s\n" % [event.time, event.text])


func _show_answer(text: String, answer: Dictionary) -> void:
	if answer.understood:
		_show('"%s" Theo takes your advice.' % text)
	else:
		_show('"%s" Theo is puzzled. Try: %s.' % [text, "; ".join(answer.suggestions)])


func _show_progress(file: String, bytes: int, _total: int) -> void:
	_show("Downloading %s: %s" % [file, String.humanize_size(bytes)])


func _show(message: String) -> void:
	_status.text = message
