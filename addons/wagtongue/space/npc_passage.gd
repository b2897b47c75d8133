@tool
@icon("../icons/NpcPassage.svg")
class_name NpcPassage
extends NpcEntity
## A door, stairs, a ladder or a ferry: an object that joins two zones.
##
## Put it under a 2D or 3D node that stands at one end. If the other end is in this scene too, set
## [member other_end]. Otherwise declare a [code]<passage>[/code] in the storyworld, and give its id
## to a node in each of the two scenes. What is left at its default here stays as declared.

const _Sketch := preload("passage_sketch.gd")
## Where the world keeps the id of the passage by which a player last changed scene.
const _CAME_BY := &"_npc_came_by"
## An area reports the bodies that start in it within this many physics frames.
const _FRAMES_TO_SETTLE := 4

## A 2D or 3D node that stands at the far end, if that is in this scene.
@export var other_end: Node:
	set(value):
		other_end = value
		_lay_if_joined()
## How far going through counts as. At 0 it is the storyworld's, or the distance between the ends.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:m") var length := 0.0:
	set(value):
		length = value
		_lay_if_joined()
## What must hold to go through, such as [code]actor.key or not passage.locked[/code].
@export var needs := "":
	set(value):
		needs = value
		_lay_if_joined({"needs": "true"})
## Whether the way back needs nothing, so that nobody is shut in.
@export var free_return := false:
	set(value):
		free_return = value
		_lay_if_joined({"free_return": false})
## Whether there is no way back.
@export var one_way := false:
	set(value):
		one_way = value
		_lay_if_joined({"one_way": false})
## The scene that holds the far end, which [method go_through] changes to for a player.
@export_file("*.tscn", "*.scn") var other_scene := ""

var _has_joined := false
var _entered := 0


func _init() -> void:
	kind = "object"
	if Engine.is_editor_hint():
		add_child(_Sketch.new(), false, INTERNAL_MODE_FRONT)
	else:
		joined.connect(_on_joined)


func _enter_tree() -> void:
	_entered = Engine.get_physics_frames()


func _validate_property(property: Dictionary) -> void:
	if property.name == "kind":
		property.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	if other_end == null and entity_id.is_empty():
		return ["Set Other End, or give the Entity ID of one of the storyworld's passages."]
	if other_end != null and other_end is not Node2D and other_end is not Node3D:
		return ["Other End must be a 2D or 3D node."]
	return []


## Whether a character could go through now, from the side that it is on.
func can_pass(who: Variant) -> bool:
	return get_world_node().can_pass(who, self)


## Takes a character to the far end, if it may pass. For a player, it changes to
## [member other_scene] too, and the player's body there starts at that end. It does nothing for a
## player who has only just come in by this passage, and so is standing in its area.
func go_through(who: Variant) -> bool:
	var story := get_world_node()
	var tree := get_tree()
	var next := other_scene
	if not next.is_empty() and not ResourceLoader.exists(next):
		push_error("%s: the scene `%s` does not exist." % [get_path(), next])
		return false
	var changes_scene := not next.is_empty() and story.is_type(who, "player")
	var is_new := Engine.get_physics_frames() <= _entered + _FRAMES_TO_SETTLE
	if changes_scene and is_new and story.get_meta(_CAME_BY, "") == get_id():
		return false
	if not story.go_through(who, self):
		return false
	if changes_scene:
		story.set_meta(_CAME_BY, get_id())
		tree.change_scene_to_file.call_deferred(next)
	return true


func _on_joined() -> void:
	_has_joined = true
	for mistake in _get_configuration_warnings():
		push_error("%s: %s" % [get_path(), mistake])
		return
	_lay_if_joined()


## [param cleared] says what a setting is when it has been put back to its default.
func _lay_if_joined(cleared: Dictionary = {}) -> void:
	if Engine.is_editor_hint():
		update_configuration_warnings()
	if not _has_joined or not is_inside_tree() or is_removed():
		return
	var settings := {"end": get_parent()}
	if other_end != null:
		settings = {"from": get_parent(), "to": other_end}
	for setting: String in ["length", "needs", "free_return", "one_way"]:
		if get(setting):
			settings[setting] = get(setting)
	get_world_node().set_passage(self, settings.merged(cleared))
