@tool
extends EditorDebuggerPlugin
## Carries each panel's questions to its running game, and the reports back.

const DebuggerPanel := preload("panel.gd")
const CHANNEL := "wagtongue"

var _panels: Dictionary[int, DebuggerPanel] = {}


func _has_capture(capture: String) -> bool:
	return capture == CHANNEL


func _setup_session(session_id: int) -> void:
	var session := get_session(session_id)
	var panel := DebuggerPanel.new()
	panel.name = "Wagtongue"
	panel.asked.connect(_send.bind(session_id))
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
		_:
			return false
	return true


func _send(question: Dictionary, session_id: int) -> void:
	var session := get_session(session_id)
	if session.is_active():
		session.send_message(CHANNEL + ":ask", [question])
