@tool
extends HBoxContainer
## Makes, opens and saves storyworlds.

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")
const _Dialogs := preload("../dialogs.gd")
const _Desk := preload("desk.gd")
const _Copying := preload("copying.gd")
const _SceneParts := preload("scene_parts.gd")

const BLANK := '<storyworld format="1">\n%s</storyworld>\n'

var _desk: _Desk
var _title := _Look.label("")
var _use := _Look.button("Use in scene", "NpcWorld", _use_in_scene)
var _save: Button


func _init(desk: _Desk) -> void:
	_desk = desk
	_save = _Look.button("Save", "Save", _save_all)
	_title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_use.tooltip_text = "Gives it to the open scene's NpcWorld, which is added if need be."
	for control: Control in [
		_Menu.new("Storyworld", "Story", _offer), _Look.wide(_title), _use, _save
	]:
		add_child(control)
	for change: Signal in [desk.typed, desk.checked, desk.saved]:
		change.connect(_update)


## The first world of the scene that is being edited, if it has one.
static func world_in_scene() -> NpcWorld:
	var worlds := _SceneParts.worlds_in(EditorInterface.get_edited_scene_root())
	return null if worlds.is_empty() else worlds[0]


func _offer(menu: _Menu) -> void:
	menu.offer("New, empty...", _ask_for_new.bind(""), "", "New")
	menu.offer("New, building on the village...", _ask_for_new.bind("village"), "", "New")
	menu.offer("Open...", _Dialogs.pick_file.bind("Open a storyworld", _desk.open), "", "Load")
	if _is_built_in():
		menu.offer("Make a copy...", _Copying.offer.bind(_desk), "", "Duplicate")
	if not _desk.draft.get_edited_files().is_empty():
		var question := "Drop the unsaved changes to\n" + "\n".join(_desk.draft.get_edited_files())
		menu.offer(
			"Revert...", _Dialogs.confirm.bind(question, "Revert", _desk.discard), "", "Reload"
		)
	menu.divide("Built in")
	for storyworld: String in _desk.get_names().storyworlds:
		menu.offer(storyworld, _desk.open.bind(storyworld))


func _ask_for_new(basis: String) -> void:
	_Dialogs.pick_file("New storyworld", _create.bind(basis), "res://story.xml")


func _create(path: String, basis: String) -> void:
	var include := '  <include storyworld="%s"/>\n' % basis if basis else ""
	var error := _desk.draft.create_file(path, BLANK % include)
	if error:
		_Dialogs.complain(error)
		return
	EditorInterface.get_resource_filesystem().update_file(path)
	_desk.open(path)


func _use_in_scene() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if scene == null:
		_Dialogs.complain("Open or create a scene first.")
		return
	var world := world_in_scene()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Use storyworld", UndoRedo.MERGE_DISABLE, scene)
	if world == null:
		world = NpcWorld.new()
		world.storyworld = _desk.storyworld
		history.add_do_method(scene, "add_child", world, true)
		history.add_do_method(world, "set_owner", scene)
		history.add_do_reference(world)
		history.add_undo_method(scene, "remove_child", world)
	else:
		history.add_do_property(world, "storyworld", _desk.storyworld)
		history.add_undo_property(world, "storyworld", world.storyworld)
	history.commit_action()
	_desk.is_scene_edited = true
	_desk.follow_scene()


func _save_all() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	# Saving a scene saves the files too.
	if _desk.is_scene_edited and scene != null and scene.scene_file_path:
		EditorInterface.save_scene()
		return
	if _desk.is_scene_edited and _desk.draft.get_edited_files().is_empty():
		_Dialogs.complain("The scene has no file yet. Choose Scene > Save Scene to give it one.")
	_desk.save()


func _is_built_in() -> bool:
	return not _desk.files.is_empty() and _Desk.is_locked(_desk.files[0])


func _update() -> void:
	_save.disabled = _desk.draft.get_edited_files().is_empty() and not _desk.is_scene_edited
	_use.disabled = _desk.draft.get_scene_nodes().world != null
	_title.text = _desk.storyworld + (" (built in)" if _is_built_in() else "")
	if not _desk.scene_parts.is_empty():
		var scene := EditorInterface.get_edited_scene_root()
		_title.text += (
			", with " + (scene.scene_file_path.get_file() if scene.scene_file_path else "the scene")
		)
	_title.text += "" if _save.disabled else " (*)"
