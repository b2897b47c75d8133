@tool
extends Node
## Keeps its parent, a field, showing what is wrong with one property of a rule.

const _InspectorTools := preload("inspector_tools.gd")

var _tools: _InspectorTools
var _rule: Resource
var _property: String


## With no property, it shows what is wrong with the rule as a whole.
func _init(tools: _InspectorTools, rule: Resource, property: String) -> void:
	_tools = tools
	_rule = rule
	_property = property
	tools.outdated.connect(_show)


func _ready() -> void:
	_show()


func _show() -> void:
	get_parent().show_findings(_tools.check(_rule, _property))
