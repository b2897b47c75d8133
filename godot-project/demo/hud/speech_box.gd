class_name SpeechBox
extends PanelContainer
## Shows what someone says, and takes a yes or no by key or by button.

signal answered(yes: bool)

var _is_asking := false


func _ready() -> void:
	%Yes.pressed.connect(answered.emit.bind(true))
	%No.pressed.connect(answered.emit.bind(false))


func _unhandled_input(event: InputEvent) -> void:
	var is_yes := event.is_action_pressed("answer_yes")
	if visible and _is_asking and (is_yes or event.is_action_pressed("answer_no")):
		get_viewport().set_input_as_handled()
		answered.emit(is_yes)


func say(speaker: String, words: String, is_question: bool = false) -> void:
	_is_asking = is_question
	%Speaker.text = speaker
	%Words.text = words
	%Answers.visible = is_question
	%Hint.visible = not is_question
	show()
