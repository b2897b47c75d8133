extends Node
## Saves and loads the village: the world's own state, with what only the demo knows beside it.

const FORMAT := 1
const CHECKSUM_BYTES := 4

@export var path := "user://village.save"
@export var world: NpcWorld
@export var menu: DemoMenu
## Each has [code]save_state()[/code], which gives plain data, and [code]load_state(state)[/code].
@export var keepers: Array[Node] = []
@export var news: Node


func _ready() -> void:
	menu.add_entry("Save", "Keep the village just as it is. F5 does this too.", save_game, 1)
	menu.add_entry("Load", "Go back to your last save. F9 does this too.", load_game, 2)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("quick_save"):
		save_game()
	elif event.is_action_pressed("quick_load"):
		load_game()


func save_game() -> void:
	var save := {"format": FORMAT, "world": world.save_state()}
	for keeper in keepers:
		save[String(keeper.name)] = keeper.call("save_state")
	var contents := var_to_bytes(save)
	var checksum := PackedByteArray()
	checksum.resize(CHECKSUM_BYTES)
	checksum.encode_u32(0, hash(contents))
	var is_saved := NpcWorld.write_save_file(path, checksum + contents) == OK
	_tell("Saved." if is_saved else "Not saved: %s could not be written." % path)


func load_game() -> void:
	if not FileAccess.file_exists(path):
		_tell("There is no save yet.")
		return
	var save := _read()
	if save.get("format") != FORMAT:
		_tell("Not loaded: the save is damaged, or from another version.")
	elif world.load_state(save.world) != OK:
		_tell("Not loaded: %s" % world.get_load_report()[0])
	else:
		_restore(save)
		_tell("Loaded: day %d, %s." % [world.get_day(), world.get_time_text()])


## Empty if the file fails its checksum.
func _read() -> Dictionary:
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.size() <= CHECKSUM_BYTES or bytes.decode_u32(0) != hash(bytes.slice(CHECKSUM_BYTES)):
		return {}
	return bytes.decode_var(CHECKSUM_BYTES)


func _restore(save: Dictionary) -> void:
	# No conversation outlives a save.
	for id in world.get_ids():
		if world.get_brain(id) != null and world.get_brain(id).is_held():
			world.get_brain(id).release()
	for keeper in keepers:
		if keeper.name in save:
			keeper.call("load_state", save[keeper.name])


func _tell(outcome: String) -> void:
	menu.close()
	news.call("add_line", outcome)
