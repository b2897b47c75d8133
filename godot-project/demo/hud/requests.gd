extends PanelContainer
## Puts villagers' requests for a deal to the player, one at a time.

@export var world: NpcWorld
@export var player: PlayerBody

var _waiting: Array[Request] = []


class Request:
	var id: int
	var asker: String
	var text: String


func _ready() -> void:
	%Yes.pressed.connect(_answer.bind(true))
	%No.pressed.connect(_answer.bind(false))
	player.brain.consent_requested.connect(_on_consent_requested)


func _unhandled_input(event: InputEvent) -> void:
	if visible and Controls.is_shortcut(event, &"answer_yes", self):
		_answer(true)
	elif visible and Controls.is_shortcut(event, &"answer_no", self):
		_answer(false)


func _on_consent_requested(id: int, asker: String, text: String) -> void:
	var step := world.get_brain(asker).get_step()
	if step == null:
		return
	var request := Request.new()
	request.id = id
	request.asker = world.get_display_name(asker)
	request.text = text
	_waiting.append(request)
	# The asker's step ends if it tires of waiting or is called away.
	step.finished.connect(_drop.bind(request).unbind(1))
	_show_first()


func _answer(yes: bool) -> void:
	var request := _waiting[0]
	player.brain.answer_consent(request.id, yes)
	_drop(request)


func _drop(request: Request) -> void:
	_waiting.erase(request)
	_show_first()


func _show_first() -> void:
	visible = not _waiting.is_empty()
	if visible:
		var request := _waiting[0]
		%Speaker.text = request.asker
		%Words.text = "%s wants to %s. Do you agree?" % [request.asker, request.text]
		%Yes.text = Controls.spell("Yes ({answer_yes})")
		%No.text = Controls.spell("No ({answer_no})")
