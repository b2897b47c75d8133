@tool
extends RefCounted
## The editor's own icons, colours and scale, and a few small controls made with them.

const ICONS := "../icons/%s.svg"
const _Look := preload("look.gd")


## One of the addon's icons, or else one of the editor's.
static func icon(name: String) -> Texture2D:
	var script: Script = _Look
	var own := script.resource_path.get_base_dir().path_join(ICONS % name).simplify_path()
	if ResourceLoader.exists(own):
		return load(own)
	return EditorInterface.get_editor_theme().get_icon(name, "EditorIcons")


static func colour(name: String) -> Color:
	return EditorInterface.get_editor_theme().get_color(name + "_color", "Editor")


static func faint() -> Color:
	return Color(colour("font"), 0.6)


static func severity(finding: Dictionary) -> Color:
	return colour("warning" if finding.is_warning else "error")


static func scaled(pixels: float) -> int:
	return roundi(pixels * EditorInterface.get_editor_scale())


static func label(text: String) -> Label:
	var made := Label.new()
	made.text = text
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	return made


## Text that wraps, and that takes no room while it is empty.
static func paragraph(text: String, tint: Color) -> Label:
	var made := label(text)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.custom_minimum_size.x = scaled(60)
	made.add_theme_color_override("font_color", tint)
	made.visible = not text.is_empty()
	return made


static func button(text: String, icon_name: String, on_pressed: Callable) -> Button:
	var made := Button.new()
	made.text = text
	made.icon = icon(icon_name)
	made.pressed.connect(on_pressed)
	return made


static func wide(control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return control


static func row(controls: Array[Control]) -> HBoxContainer:
	var made := HBoxContainer.new()
	for control in controls:
		made.add_child(control)
	return made


## Takes a node's children away at once, even if one of them is emitting.
static func empty(parent: Node) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()
