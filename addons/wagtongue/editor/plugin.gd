@tool
extends EditorPlugin
## Wagtongue's editor tools. The extension starts this script, so there is no plugin to enable.

## Each is an [EditorPlugin] that adds its tool in `_enter_tree` and removes it in `_exit_tree`.
const TOOLS: Array[String] = [
	# Paths from the addon's folder, one to a line.
]


func _enter_tree() -> void:
	var addon: String = get_script().resource_path.get_base_dir().get_base_dir()
	for path in TOOLS:
		add_child(load(addon.path_join(path)).new())


func _make_visible(_visible: bool) -> void:
	pass


func _save_external_data() -> void:
	pass


func _get_unsaved_status(_for_scene: String) -> String:
	return ""
