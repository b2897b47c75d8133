@tool
extends Node
## The open storyworld: its selection, its undo history and its findings. The panels only show it.

## A file has been typed in, and is yet to be checked.
signal typed
signal checked
## The form is out of date: the selection or the files have changed, other than by typing.
signal selected
signal saved

const _Dialogs := preload("../dialogs.gd")
const _SceneParts := preload("scene_parts.gd")

## The pause in typing after which the files are checked.
const CHECK_SECONDS := 0.25

var draft := NpcDraft.new()
var storyworld := ""
var files: PackedStringArray = []
var findings: Array[Dictionary] = []
## The selected declaration. A character file is selected whole, with an empty address.
var file := ""
var address := ""
## What the open scene adds, as `SceneParts.all` gives it.
var scene_parts: Array[Dictionary] = []
## The selected rule or node of the scene, in the place of a declaration, and the listed one that
## it is or is inside.
var object: Object
var holder: Object
## Whether the Story screen is showing.
var is_shown := false
## Whether the scene has been edited from here since it was saved.
var is_scene_edited := false

## The scene that was last followed, and its storyworld.
var _followed := []
var _names := {}
var _pause := Timer.new()


func _init() -> void:
	_pause.one_shot = true
	_pause.timeout.connect(check)
	add_child(_pause)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN:
		follow_disk()


func open(name_or_path: String) -> void:
	storyworld = name_or_path if name_or_path else "village"
	EditorInterface.get_editor_settings().set_project_metadata("wagtongue", "open", storyworld)
	file = ""
	object = null
	_followed = _scene_and_storyworld()
	_refresh()


## Turns to the open scene's storyworld if that is new, and else takes in the scene as it now is.
func follow_scene() -> void:
	var now := _scene_and_storyworld()
	is_scene_edited = is_scene_edited and now[0] == _followed[0]
	if now != _followed and now[1] and now[1] != storyworld:
		open(now[1])
	else:
		_followed = now
		_refresh()


## Checks again after a pause, since something in the editor has been changed or undone.
func note_edit() -> void:
	is_scene_edited = is_scene_edited or object != null
	_pause.start(CHECK_SECONDS)


func note_scene_saved() -> void:
	is_scene_edited = false
	typed.emit()


## Takes up what other programs have written to files that have no edits.
func follow_disk() -> void:
	if Array(files).any(draft.is_overtaken) or (files.is_empty() and storyworld):
		_refresh()


func select(in_file: String, at: String) -> void:
	file = in_file
	address = at
	object = null
	selected.emit()


func select_in_scene(part: Object, listed: Object) -> void:
	file = ""
	address = ""
	object = part
	holder = listed
	selected.emit()


## The selection's `kind` of element and its `name`, whether it is in a file or in the scene.
func get_selection() -> Dictionary:
	if is_instance_valid(object):
		return {"kind": _SceneParts.kind_of(object), "name": _SceneParts.title(object).to_lower()}
	var element := draft.get_element(file, address, 0)
	var found := {"kind": element.get("name", "").to_lower(), "name": ""}
	for written: String in element.get("attributes", {}):
		if written.to_lower() == ("id" if found.kind == "character" else "name"):
			found.name = element.attributes[written].to_lower()
	return found


## Selects the declaration that holds an element.
func select_around(in_file: String, at: String) -> void:
	select(in_file, at.get_slice("/", 0) if is_storyworld(in_file) else "")


func is_storyworld(path: String) -> bool:
	return draft.get_element(path, "", 0).get("name", "").to_lower() == "storyworld"


func get_names() -> Dictionary:
	return _names


## Sets an attribute, or with none the text. A run of typing is one step to undo.
func type(at: String, attribute: String, value: String) -> void:
	var edit := draft.set_text.bind(file, at, value)
	if attribute:
		edit = _set_attribute.bind(at, attribute, value)
	elif value.strip_edges().is_empty() and _is_dispensable(at):
		edit = draft.remove_element.bind(file, at)
	var title := "Edit %s %s in %s" % [at, attribute, file.get_file()]
	_commit(title, file, edit, UndoRedo.MERGE_ENDS)


func add_part(parent: String, xml: String) -> void:
	_commit("Add to " + parent, file, draft.add_element.bind(file, parent, xml))


## Adds a declaration and selects it.
func declare(in_file: String, xml: String) -> void:
	_commit("Add to " + in_file.get_file(), in_file, _declare.bind(in_file, xml, ""))


## Copies a built-in declaration into the storyworld's own file, to take the original's place.
func override() -> void:
	var xml := draft.get_xml(file, address)
	_commit("Override " + address, files[0], _declare.bind(files[0], xml, "true"))


func remove(at: String) -> void:
	_commit("Remove " + at, file, _remove.bind(at))


func swap(at: String, other: String) -> void:
	_commit("Move " + at, file, draft.swap_elements.bind(file, at, other))


## Saves every edited file. One that another program has changed too is left until confirmed.
func save() -> void:
	for path in draft.get_edited_files():
		if draft.is_overtaken(path):
			var question := "%s has changed on disk since you opened it.\nOverwrite it with your version?"
			_Dialogs.confirm(question % path, "Overwrite", _write.bind(path))
		else:
			_write(path)


func discard() -> void:
	for path in draft.get_edited_files():
		draft.discard(path)
	_refresh()


func check() -> void:
	_pause.stop()
	files = draft.open(storyworld)
	draft.set_scene(EditorInterface.get_edited_scene_root())
	scene_parts = _SceneParts.all(draft)
	findings = draft.check()
	for finding in findings:
		if finding.has("object"):
			finding.holder = _SceneParts.holder_of(finding, draft.get_scene_nodes().world)
	_names = draft.get_names()
	var is_listed := scene_parts.any(
		func(it: Dictionary) -> bool: return is_same(it.object, holder)
	)
	var is_lost := not is_same(object, null) and not (is_listed and is_instance_valid(object))
	if is_lost:
		object = null
	checked.emit()
	if is_lost:
		selected.emit()


func _scene_and_storyworld() -> Array:
	var scene := EditorInterface.get_edited_scene_root()
	var worlds := _SceneParts.worlds_in(scene)
	var told := "" if worlds.is_empty() else _SceneParts.storyworld_of(worlds[0])
	return [0 if scene == null else scene.get_instance_id(), told]


func _refresh() -> void:
	check()
	selected.emit()


func _write(path: String) -> void:
	var error := draft.save_file(path)
	if error:
		_Dialogs.complain(error)
	else:
		EditorInterface.get_resource_filesystem().update_file(path)
		saved.emit()


## The element may have been removed, when its text was emptied.
func _set_attribute(at: String, attribute: String, value: String) -> Dictionary:
	if draft.get_element(file, at, 0).is_empty():
		draft.add_element(file, at.get_base_dir(), "<%s/>" % at.get_file().get_slice(":", 0))
	return draft.set_attribute(file, at, attribute, value)


func _declare(in_file: String, xml: String, replaces: String) -> Dictionary:
	var result := draft.add_element(in_file, "", xml)
	if "error" in result:
		return result
	file = in_file
	object = null
	address = result.address
	return draft.set_attribute(file, address, "replaces", replaces)


func _remove(at: String) -> Dictionary:
	var result := draft.remove_element(file, at)
	if at == address:
		file = ""
	return result


## Whether an emptied element holds nothing else, and no later one would take its address.
func _is_dispensable(at: String) -> bool:
	var element := draft.get_element(file, at)
	if element.is_empty() or at == address or "<!--" in draft.get_xml(file, at):
		return false
	var step := at.rsplit(":", true, 1)
	var is_last := draft.get_element(file, "%s:%d" % [step[0], int(step[1]) + 1], 0).is_empty()
	return is_last and element.attributes.is_empty() and element.children.is_empty()


func _commit(
	title: String, path: String, edit: Callable, merge: UndoRedo.MergeMode = UndoRedo.MERGE_DISABLE
) -> void:
	var before := _memento(path)
	var result: Dictionary = edit.call()
	if "error" in result:
		_Dialogs.complain(result.error)
		return
	if draft.get_snapshot(path) == before.snapshot:
		return
	var is_typing := merge == UndoRedo.MERGE_ENDS
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, merge, draft)
	history.add_do_method(self, "_recall", _memento(path))
	history.add_undo_method(self, "_recall", before)
	history.commit_action(false)
	if is_typing:
		typed.emit()
		_pause.start(CHECK_SECONDS)
	else:
		_refresh()


func _memento(path: String) -> Dictionary:
	var snapshot := draft.get_snapshot(path)
	return {"snapshot": snapshot, "storyworld": storyworld, "file": file, "address": address}


func _recall(memento: Dictionary) -> void:
	var error := draft.restore(memento.snapshot)
	if error:
		EditorInterface.get_editor_toaster().push_toast(error, EditorToaster.SEVERITY_WARNING)
		return
	storyworld = memento.storyworld
	file = memento.file
	address = memento.address
	object = null
	_refresh()


## Whether a file comes with Wagtongue. An update would undo any change to it.
static func is_locked(path: String) -> bool:
	return NpcDraft.is_built_in(path) or path.begins_with("res://addons/wagtongue/")
