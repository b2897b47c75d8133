extends PanelContainer
## The latest events, for a corner of the screen. A click on one shows what led to it, and the
## mouse wheel goes back in time.

const _Parts := preload("../ui/parts.gd")
const _Reasons := preload("../ui/reasons.gd")
const WIDTH := 380.0
## On a small screen it keeps to this share of the width.
const WIDEST_SHARE := 0.42
const HEIGHT_PER_LINE := 110.0
const MOST_KEPT := 200

var most_lines := 6

var _world: NpcWorld
var _events: Array[Dictionary] = []
var _is_stale := true
var _scrolled_back := 0
var _has_problems := false
var _rows := _Parts.column(self)
var _heading := _Parts.label(_rows, &"NpcNote")
var _lines := _Parts.column(_rows)
var _why := _Parts.label(_rows, &"NpcLogWords")
var _back := _Parts.button(_rows, clear_answer)


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	position = Vector2(8.0, 8.0)
	self_modulate.a = 0.85
	_lines.add_theme_constant_override(&"separation", 0)
	_back.focus_mode = Control.FOCUS_NONE
	clear_answer()


func _process(_delta: float) -> void:
	custom_minimum_size.x = minf(WIDTH, get_viewport_rect().size.x * WIDEST_SHARE)
	reset_size()
	if _has_problems or not is_instance_valid(_world) or _why.visible:
		return
	var clock := "%s %d, %s" % [tr("Day"), _world.get_day(), _world.get_time_text()]
	_Parts.write(_heading, clock + ("" if _events.is_empty() else "   " + tr("Click a line: why?")))
	# The lines hold still under the mouse, so that a click meets the one that was aimed at.
	var is_aimed_at := get_global_rect().has_point(get_global_mouse_position())
	if _is_stale and (not is_aimed_at or _lines.get_child_count() == 0):
		_scrolled_back = 0
		_list()


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouseButton
	if mouse == null or not mouse.pressed:
		return
	# In a short window, a long answer pushes its button off the screen.
	if _back.visible and mouse.button_index == MOUSE_BUTTON_LEFT:
		clear_answer()
	elif mouse.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_scrolled_back += 1 if mouse.button_index == MOUSE_BUTTON_WHEEL_UP else -1
		_scrolled_back = clampi(_scrolled_back, 0, maxi(_events.size() - _room(), 0))
		_list()
		_is_stale = true
		accept_event()


## Starts afresh. A world that did not load has its mistakes shown instead.
func follow(world: NpcWorld) -> void:
	_world = world
	_events.clear()
	_scrolled_back = 0
	_list()
	clear_answer()
	_has_problems = not world.is_loaded()
	if _has_problems:
		_Parts.write(_heading, tr("The storyworld did not load."))
		_Parts.write(_why, "\n".join(world.get_problems().slice(0, most_lines)))


func note_event(event: Dictionary) -> void:
	if not event.quiet and event.kind != "talked":
		_events.append(event)
		_events = _events.slice(-MOST_KEPT)
		_is_stale = true


## Shows the true causes of an event in place of the list.
func explain(event: Dictionary) -> void:
	var chain := _world.why(event.id)
	_Parts.write(_heading, tr("Why?"))
	_Parts.write(_why, _Reasons.tell(chain) if chain.size() > 1 else _without_cause(event, chain))
	_lines.hide()
	_back.text = tr("Back")
	_back.show()


func clear_answer() -> void:
	_Parts.write(_why, "")
	_lines.show()
	_back.hide()


func _without_cause(event: Dictionary, chain: Array[Dictionary]) -> String:
	var reason := "That was too long ago." if chain.is_empty() else "Nothing else led to it."
	return event.text + "\n" + tr(reason)


func _room() -> int:
	return clampi(floori(get_viewport_rect().size.y / HEIGHT_PER_LINE), 1, maxi(most_lines, 1))


## One deed causes many tellings, so half of the lines are kept for the latest deeds. A player's
## lie counts as one.
func _chosen() -> Array[Dictionary]:
	var events := _events.slice(0, _events.size() - _scrolled_back)
	var deeds := events.filter(_is_deed)
	var kept := deeds.slice(-ceili(_room() / 2.0)) if _scrolled_back == 0 else []
	while kept.size() < _room() and not events.is_empty():
		var latest: Dictionary = events.pop_back()
		if latest not in kept:
			kept.append(latest)
	kept.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.id < b.id)
	return Array(kept, TYPE_DICTIONARY, &"", null)


func _is_deed(event: Dictionary) -> bool:
	if event.kind == "lied" and is_instance_valid(_world) and _world.has_entity(event.actor):
		return _world.is_type(event.actor, "player")
	return event.kind not in _Reasons.LEARNING


## What a lone player says is told to them as "you".
func _text_of(event: Dictionary) -> String:
	if event.kind not in ["told", "lied", "accused"] or not is_instance_valid(_world):
		return event.text
	if Array(_world.get_ids("player")) != [event.actor]:
		return event.text
	var words := _world.describe_event(event.id, event.actor)
	return words if words != "" else event.text


func _list() -> void:
	_is_stale = false
	for old in _lines.get_children():
		_lines.remove_child(old)
		old.queue_free()
	for event in _chosen():
		var line := _Parts.button(_lines, explain.bind(event))
		line.theme_type_variation = &"NpcLogLine"
		line.text = _text_of(event)
		line.alignment = HORIZONTAL_ALIGNMENT_LEFT
		line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		line.focus_mode = Control.FOCUS_NONE
		line.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
