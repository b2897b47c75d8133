@tool
extends Button
## One generated character. It is pressed while it is picked.

const _Portrait := preload("portrait.gd")
const SIZE := Vector2(136, 214)

## As [method NpcGenerator.generate] gives it.
var character: Dictionary


func _init(shown: Dictionary = {}, genes: Dictionary = {}) -> void:
	character = shown
	toggle_mode = true
	custom_minimum_size = SIZE * EditorInterface.get_editor_scale()
	var column := VBoxContainer.new()
	column.set_anchors_preset(PRESET_FULL_RECT)
	column.alignment = BoxContainer.ALIGNMENT_CENTER
	column.mouse_filter = MOUSE_FILTER_IGNORE
	column.add_theme_constant_override("separation", 0)
	column.add_child(_Portrait.new(character.get("looks", {}), genes))
	var trade := "%s %s" % [character.get("orientation", ""), character.get("stereotype", "")]
	for words: String in [character.get("name", ""), trade.trim_prefix("neutral ")]:
		var label := Label.new()
		label.text = words
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		column.add_child(label)
	column.get_child(-1).modulate.a = 0.65
	add_child(column)


func _draw() -> void:
	if button_pressed:
		var frame := Rect2(Vector2.ZERO, size).grow(-1.0)
		draw_rect(frame, get_theme_color("accent_color", "Editor"), false, 2.0)
