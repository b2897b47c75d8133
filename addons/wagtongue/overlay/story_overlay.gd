@tool
@icon("../icons/NpcStoryOverlay.svg")
class_name NpcStoryOverlay
extends CanvasLayer
## Draws the story over a 2D or 3D scene: places, names, actions, passing rumours and a log.
##
## Add one anywhere in the scene. It draws in the editor's viewport too. A body with no art gets a
## token, and so does a character with no node. It shows the truth, lies and secrets included.

const _Bubbles := preload("bubbles.gd")
const _EditorView := preload("editor_view.gd")
const _Layout := preload("layout.gd")
const _Lens := preload("lens.gd")
const _LiveMarks := preload("live_marks.gd")
const _Mark := preload("mark.gd")
const _Painter := preload("painter.gd")
const _StoryLog := preload("story_log.gd")
const GROUP := &"npc_story_overlays"
const SECONDS_BETWEEN_LOOKS := 0.5
const MOST_TICKS_A_FRAME := 20

## The world to draw. By default the nearest ancestor world, else the first in the tree.
@export var world: NpcWorld
## Whether it draws places and the objects that lie in them.
@export var show_places := true
## Whether it names each character.
@export var show_names := true
## Whether it says what each character is doing. In the editor it gives the stereotype instead.
@export var show_actions := true
## The most speech bubbles at a time.
@export_range(0, 8) var most_bubbles := 3
## Whether a lie's bubble is red, and says that it is one.
@export var mark_lies := true
## How many of the latest events are listed in the corner. With 0 there is no log.
@export_range(0, 20) var log_lines := 6
## How tall a character is. Bubbles begin at this height above its body's origin.
@export_range(0.1, 5.0, 0.1, "or_greater", "suffix:m") var character_height := 1.5
## Whether it draws in the editor's viewport.
@export var in_editor := true

var _followed: NpcWorld
var _live: _LiveMarks
var _bubbles := _Bubbles.new()
var _painter: _Painter
var _log: _StoryLog
var _next_look := 0.0
var _last_tick := 0


func _init() -> void:
	if Engine.is_editor_hint():
		add_child(_EditorView.new(), false, INTERNAL_MODE_BACK)
		return
	add_to_group(GROUP)
	# After bodies and cameras have moved, so that nothing trails a frame behind.
	process_priority = 1000
	_painter = _Painter.new()
	_painter.set_anchors_preset(Control.PRESET_FULL_RECT)
	_log = _StoryLog.new()
	add_child(_painter, false, INTERNAL_MODE_FRONT)
	add_child(_log, false, INTERNAL_MODE_FRONT)


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var seconds := delta / maxf(Engine.time_scale, 0.001)
	_next_look -= seconds
	var is_time_to_look := _next_look <= 0.0
	if is_time_to_look:
		_next_look = SECONDS_BETWEEN_LOOKS
		_follow(find_world())
	var has_world := is_instance_valid(_followed) and _followed.is_inside_tree()
	_last_tick = _followed.get_tick() if has_world and _live != null else 0
	_log.most_lines = log_lines
	_log.visible = has_world and log_lines > 0
	_painter.layout = null
	if visible and has_world and _live != null:
		_paint(seconds, is_time_to_look)


## The world that it draws, or null if there is none yet.
func find_world() -> NpcWorld:
	if is_instance_valid(world):
		return world
	if is_instance_valid(_followed) and _followed.is_inside_tree():
		return _followed
	var above := get_parent()
	while above != null and above is not NpcWorld:
		above = above.get_parent()
	if above != null:
		return above
	var top := get_tree().edited_scene_root if Engine.is_editor_hint() else get_tree().root
	var worlds := top.find_children("*", "NpcWorld", true, false)
	return worlds[0] if not worlds.is_empty() else null


## Whether a character is on the screen just now.
func is_showing(id: String) -> bool:
	return _painter != null and _painter.layout != null and _painter.layout.has_person(id)


## The parts of the screen that its log and its bubbles cover.
func get_covered() -> Array[Rect2]:
	var covered: Array[Rect2] = []
	if _painter != null and _painter.layout != null:
		for said in _painter.layout.speech:
			covered.append(said.rect)
		if _log.visible:
			covered.append(_log.get_rect())
	return covered


## Arranges marks for a painter, as the settings say.
func lay_out(marks: Array[_Mark], lens: _Lens, painter: _Painter) -> _Layout:
	var screen := Rect2(Vector2.ZERO, painter.size)
	var layout := _Layout.new(lens, screen, painter.get_theme_default_font())
	if show_places:
		layout.add_places(marks)
	layout.add_people(marks, character_height, show_names, show_actions)
	return layout


func _follow(found: NpcWorld) -> void:
	if is_instance_valid(_followed):
		if found == _followed:
			# No signal says that a world has been mended since it failed to load.
			if _live == null and found.is_loaded():
				_start_afresh()
			return
		_followed.event_happened.disconnect(_on_event)
		_followed.loaded.disconnect(_on_loaded)
		_followed.restarted.disconnect(_start_afresh)
	_followed = found
	_live = null
	if found != null:
		found.event_happened.connect(_on_event)
		found.loaded.connect(_on_loaded)
		found.restarted.connect(_start_afresh)
		_start_afresh()


## A reload of the rules is a load too, but the story goes on, and so does the log.
func _on_loaded(_report: PackedStringArray) -> void:
	var ticks_on := _followed.get_tick() - _last_tick
	if _live != null and ticks_on >= 0 and ticks_on <= MOST_TICKS_A_FRAME:
		_live = _LiveMarks.new(_followed)
		_next_look = 0.0
	else:
		_start_afresh()


func _start_afresh() -> void:
	_live = _LiveMarks.new(_followed) if _followed.is_loaded() else null
	_bubbles.clear()
	_log.follow(_followed)
	_next_look = 0.0


func _on_event(event: Dictionary) -> void:
	if _live == null:
		return
	_live.note_event(event)
	_log.note_event(event)
	if event.kind in ["told", "lied"] and "claim" in event and is_showing(event.actor):
		_bubbles.hear(event, _as_spoken(event))


func _paint(seconds: float, is_time_to_look: bool) -> void:
	var camera := get_viewport().get_camera_3d()
	var canvas := get_viewport().canvas_transform if camera == null else Transform2D.IDENTITY
	var lens := _Lens.new(camera, canvas, _followed.units_per_metre)
	if is_time_to_look:
		_live.choose(lens, _painter.get_rect())
	_live.follow()
	var marks: Array[_Mark] = []
	marks.assign(_live.marks.values())
	var layout := lay_out(marks, lens, _painter)
	_bubbles.pass_time(seconds, most_bubbles, layout.has_person)
	var avoided: Array[Rect2] = [_log.get_rect() if _log.visible else Rect2()]
	for bubble in _bubbles.shown:
		bubble.is_lie = bubble.is_lie and mark_lies
		layout.add_bubble(bubble, _heading_of(bubble), avoided)
	_painter.layout = layout


## The teller is "I" in it. So that several can hear the same words, nobody is "you".
func _as_spoken(event: Dictionary) -> String:
	var claim: Dictionary = event.claim
	if event.actor not in [claim.actor, claim.target]:
		return claim.text
	var words := _followed.describe_news(claim.news, claim.merged({"speaker": event.actor}))
	return claim.text if "___" in words else words


func _heading_of(bubble: _Bubbles._Bubble) -> String:
	var listener := tr("several")
	if bubble.listeners.size() == 1:
		listener = _name_of(bubble.listeners[0], tr("you"))
	var heading := tr("%s, lying to %s") if bubble.is_lie else tr("%s, to %s")
	return heading % [_name_of(bubble.teller, tr("You")), listener]


func _name_of(id: String, if_player: String) -> String:
	if not _followed.has_entity(id):
		return tr("someone")
	return if_player if _followed.is_type(id, "player") else _followed.get_display_name(id)
