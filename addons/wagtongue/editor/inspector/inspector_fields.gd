@tool
extends EditorInspectorPlugin
## Chooses the inspector's controls for Wagtongue's nodes and rule resources.

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")
const _Part := preload("../part.gd")
const _Field := preload("../fields/field.gd")
const _Fields := preload("../fields/fields.gd")
const _BrainTools := preload("brain_tools.gd")
const _FieldProperty := preload("field_property.gd")
const _InspectorTools := preload("inspector_tools.gd")
const _RelationProperty := preload("relation_property.gd")
const _RuleFindings := preload("rule_findings.gd")

## For the properties of nodes: the list to pick from, and what a blank means.
const PICKS := {
	"NpcBrain.types": ["character_types", ""],
	"NpcBrain.goals": ["goals", "By type"],
	"NpcBrain.actions": ["actions", "By type"],
	"NpcEntity.entity_id": ["scenery", ""],
	"NpcEntity.types": ["scenery_types", ""],
}

var _tools: _InspectorTools


func _init(tools: _InspectorTools) -> void:
	_tools = tools


func _can_handle(object: Object) -> bool:
	return (
		object is NpcBrain
		or object is NpcEntity
		or object is NpcWorld
		or (object is Resource and NpcWorkbench.get_element_name(object) != "")
	)


func _parse_begin(object: Object) -> void:
	if object is NpcBrain:
		var buttons := _BrainTools.new(object)
		_tools.outdated.connect(buttons.plan_again)
		add_custom_control(buttons)
	elif object is NpcWorld:
		var edit := _Look.button("Edit storyworld", "Story", _edit_storyworld.bind(object))
		add_custom_control(
			_Look.row(
				[
					_Look.wide(edit),
					_Menu.new("Built in", "GuiOptionArrow", _offer_built_in.bind(object))
				]
			)
		)
	elif object is Resource:
		_tools.forget(object)
		var notice := _Field.new()
		notice.add_child(_RuleFindings.new(_tools, object, ""))
		add_custom_control(notice)


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_is_wide: bool
) -> bool:
	var editor: EditorProperty
	var pick: Array = PICKS.get(object.get_class() + "." + property, [])
	if not pick.is_empty():
		var part := _Part.stranger(property, true, pick[0])
		part.is_list = type == TYPE_PACKED_STRING_ARRAY
		editor = _FieldProperty.new(_Fields.make(part, _names.bind(object), pick[1]))
	elif object is NpcBrain and property.begins_with("relations/"):
		editor = _RelationProperty.new()
	elif object is Resource and type == TYPE_STRING:
		editor = _rule_property(object, property)
	if editor != null:
		add_property_editor(property, editor)
	return editor != null


func _rule_property(rule: Resource, property: String) -> EditorProperty:
	var description := NpcWorkbench.get_rule_field(rule, property)
	if description.is_empty():
		return null
	var part := _Part.described(description)
	var field := _Fields.make(part, _tools.get_names.bind(rule), part.hint())
	field.add_child(_RuleFindings.new(_tools, rule, property))
	return _FieldProperty.new(field)


func _names(node: Node) -> Dictionary:
	return NpcWorkbench.get_names(node)


func _edit_storyworld(world: NpcWorld) -> void:
	_tools.storyworld_requested.emit(world.storyworld)


func _offer_built_in(menu: _Menu, world: NpcWorld) -> void:
	for storyworld: String in _names(world).storyworlds:
		menu.offer(
			storyworld, _BrainTools.assign.bind("Use storyworld", world, {"storyworld": storyworld})
		)
