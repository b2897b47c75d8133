@tool
extends EditorDebuggerPlugin
## Carries each panel's questions to its running game, and the reports back.

## A rule or a mistake was clicked, in a panel or in a game's overlay.
signal followed(link: Dictionary)
## A game has answered an `apply`, with how many worlds it `reloaded`, and its `notes`.
signal applied(outcome: Dictionary)

const _DebuggerPanel := preload("panel.gd")
const CHANNEL := "wagtongue"

var _panels: Dictionary[int, _DebuggerPanel] = {}


func _has_capture(capture: String) -> bool:
	return capture == CHANNEL


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var panel := _DebuggerPanel.new()
	panel.name = "Wagtongue"
	panel.asked.connect(_send.bind("ask", session_id))
	panel.followed.connect(followed.emit)
	session.started.connect(panel.start_over)
	session.stopped.connect(panel.set_live.bind(false))
	session.add_session_tab(panel)
	_panels[session_id] = panel


func _capture(message: String, data: Array, session_id: int) -> bool:
	match message.trim_prefix(CHANNEL + ":"):
		"listening":
			_panels[session_id].set_live(data[0])
		"report":
			_panels[session_id].show_report(data[0])
		"mistakes":
			_panels[session_id].show_mistakes(data[0])
		"followed":
			followed.emit(data[0])
		"applied":
			applied.emit(data[0])
		_:
			return false
	return true


## Sends a message to each game that has a world.
func tell_games(message: String, contents: Dictionary = {}) -> void:
	for session_id in _panels:
		if _panels[session_id].is_live():
			_send(contents, message, session_id)


func _send(contents: Dictionary, message: String, session_id: int) -> void:
	var session := get_session(session_id)
	if session.is_active():
		session.send_message("%s:%s" % [CHANNEL, message], [contents])
