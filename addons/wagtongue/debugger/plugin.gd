@tool
extends EditorPlugin
## Adds the Wagtongue tab to each of the editor's debugger sessions.

const _Sessions := preload("sessions.gd")

## The line to each running game.
var sessions := _Sessions.new()


func _enter_tree() -> void:
	add_debugger_plugin(sessions)


func _exit_tree() -> void:
	remove_debugger_plugin(sessions)
