@tool
extends VBoxContainer
## Edits one value as text, and shows what is wrong with it. Each kind of field adds its own input.

signal edited(value: String)

const _Look := preload("../look.gd")

var _complaint := _Look.paragraph("", Color.WHITE)


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	add_theme_constant_override("separation", 0)
	add_child(_complaint, false, INTERNAL_MODE_BACK)


## Shows a value without emitting `edited`.
func show_value(_value: String) -> void:
	pass


## The control that takes the keyboard.
func get_input() -> Control:
	return null


func lock() -> void:
	get_input().set("editable", false)
	for button: BaseButton in find_children("*", "BaseButton", true, false):
		button.disabled = true


func show_findings(findings: Array) -> void:
	var messages: PackedStringArray = []
	for finding: Dictionary in findings:
		messages.append(finding.message)
		_complaint.add_theme_color_override("font_color", _Look.severity(finding))
	_complaint.text = "\n".join(messages)
	_complaint.visible = not findings.is_empty()
