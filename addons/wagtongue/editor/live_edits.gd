@tool
extends EditorPlugin
## Has a running game take up the storyworlds and the scenes' rules that are saved.

const _Sessions := preload("../debugger/sessions.gd")
const _SceneParts := preload("story/scene_parts.gd")

var _sessions: _Sessions
var _is_due := false
var _worlds: Array[Dictionary] = []


func _init(sessions: _Sessions) -> void:
	_sessions = sessions
	sessions.applied.connect(_tell)


func _enter_tree() -> void:
	add_undo_redo_inspector_hook_callback(_forewarn)


func _exit_tree() -> void:
	remove_undo_redo_inspector_hook_callback(_forewarn)


## It waits for the end of the frame, since a rule in one file may need a change in another.
func apply() -> void:
	if not _is_due:
		_is_due = true
		_send.call_deferred()


func apply_scene(path: String) -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if scene != null and scene.scene_file_path == path:
		_apply_with(scene)


func apply_resource(resource: Resource) -> void:
	if NpcWorkbench.get_element_name(resource):
		_apply_with(EditorInterface.get_edited_scene_root())


func _apply_with(scene: Node) -> void:
	for world in _SceneParts.worlds_in(scene):
		var holder := world.owner if world.owner != null else world
		var saved := {"scene": holder.scene_file_path, "node": str(holder.get_path_to(world))}
		saved.storyworld = _SceneParts.storyworld_of(world)
		# A list that holds itself is a mistake that could not be written out.
		if _SceneParts.has_an_end(world.rules):
			saved.rules = var_to_bytes_with_objects(world.rules)
		_worlds.append(saved)
	apply()


func _send() -> void:
	_sessions.tell_games("apply", {"worlds": _worlds})
	_worlds = []
	_is_due = false


func _tell(outcome: Dictionary) -> void:
	var lines: PackedStringArray = outcome.notes
	if outcome.reloaded > 0:
		lines.insert(0, "The running game has the new rules.")
	if not lines.is_empty():
		var severity := EditorToaster.SEVERITY_INFO
		if outcome.reloaded == 0:
			severity = EditorToaster.SEVERITY_WARNING
		EditorInterface.get_editor_toaster().push_toast(lines[0], severity, "\n".join(lines))


## Godot passes each edit on to the game, which would take one to a rule for a script's mistake.
func _forewarn(_history: Object, edited: Object, property: String, _value: Variant) -> void:
	var is_rule := edited is Resource and NpcWorkbench.get_element_name(edited) != ""
	if is_rule or (edited is NpcWorld and property == "rules"):
		_sessions.tell_games("editing")
