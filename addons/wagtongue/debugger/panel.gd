@tool
extends VBoxContainer
## The debugger, for the editor and the overlay alike.
##
## It asks a question a few times a second while it can be seen, and waits for each report before
## it asks again. So a game never sends what nobody is looking at.

## Its holder passes the question to [NpcProbe], and the answer to [method show_report].
signal asked(question: Dictionary)
## A rule or a mistake was clicked, for the editor to open. The link has its world's `source`, and
## either a `kind` and a `name`, or a `file`, a `line` and a `message`.
signal followed(link: Dictionary)

const _CastList := preload("cast_list.gd")
const _Mistakes := preload("mistakes.gd")
const _Page := preload("pages/page.gd")
const _Timeline := preload("pages/timeline.gd")
const _Toolbar := preload("toolbar.gd")
const PAGES: Dictionary[String, GDScript] = {
	"Mind": preload("pages/mind.gd"),
	"Why not?": preload("pages/why_not.gd"),
	"Beliefs": preload("pages/beliefs.gd"),
	"Relations": preload("pages/relations.gd"),
	"Rumours": preload("pages/rumours.gd"),
	"Barks": preload("pages/barks.gd"),
	"Timeline": _Timeline,
	"Planning": preload("pages/planning.gd"),
}
## In fewer font heights than this, the cast is folded away to leave the pages room.
const LEAST_FULL_WIDTH := 70
const REFRESH_MSEC := 250
## A question that has had no answer for this long is taken to be lost.
const PATIENCE_MSEC := 3000

## The buttons that pause and step.
var toolbar := _Toolbar.new()
## The characters to pick from.
var cast_list := _CastList.new()
## One tab for each page.
var pages := TabContainer.new()
## What is wrong with the storyworld.
var mistakes := _Mistakes.new()

var _split := HSplitContainer.new()
var _source := {}
var _world := ""
var _character := ""
var _is_live := false
var _is_waiting := false
var _is_stale := false
var _asked_at := -PATIENCE_MSEC
var _orders: Array[Dictionary] = []


func _init() -> void:
	# Names and lines belong to the storyworld, and are translated already.
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	toolbar.ordered.connect(_order)
	toolbar.world_picked.connect(func(path: String) -> void: watch("", path))
	toolbar.cast.toggled.connect(_fit.unbind(1))
	resized.connect(_fit)
	cast_list.picked.connect(watch)
	cast_list.picked.connect(toolbar.cast.set_pressed.bind(false).unbind(1))
	cast_list.searched.connect(_refresh)
	for title in PAGES:
		var page: _Page = PAGES[title].new()
		page.name = title
		page.changed.connect(_refresh)
		page.ordered.connect(_order)
		page.character_picked.connect(watch)
		page.event_picked.connect(explain)
		page.rule_picked.connect(_follow_rule)
		page.turned.connect(turn_to)
		pages.add_child(page)
	pages.tab_changed.connect(_refresh.unbind(1))
	pages.size_flags_horizontal = SIZE_EXPAND_FILL
	pages.size_flags_stretch_ratio = 3.4
	mistakes.picked.connect(followed.emit)
	_split.size_flags_vertical = SIZE_EXPAND_FILL
	_split.add_child(cast_list)
	_split.add_child(pages)
	_split.hide()
	for control: Control in [toolbar, mistakes, _split]:
		add_child(control)
	set_live(false)


func _process(_delta: float) -> void:
	if not _is_live or not is_visible_in_tree():
		return
	var waited := Time.get_ticks_msec() - _asked_at
	var is_due := _is_stale or waited >= REFRESH_MSEC
	if waited >= PATIENCE_MSEC or (is_due and not _is_waiting):
		_ask()


## Says whether there is a game to ask. What was last shown stays, to be read afterwards.
func set_live(is_on: bool) -> void:
	_is_live = is_on
	_is_waiting = false
	_orders.clear()
	toolbar.show_idle("Waiting for a world..." if is_on else "No world is running.")


## Whether there is a game to ask.
func is_live() -> bool:
	return _is_live


## Forgets what belonged to the last run. The character stays, since it is often the same one.
func start_over() -> void:
	set_live(false)
	mistakes.hide()
	_split.hide()
	for page: _Page in pages.get_children():
		page.start_over()


## Turns to a character, perhaps in another world.
func watch(id: String, world: String = _world) -> void:
	if world != _world:
		for page: _Page in pages.get_children():
			page.start_over()
	_character = id
	_world = world
	_refresh()


## Turns to the causes of an event.
func explain(event: int) -> void:
	var timeline: _Timeline = pages.get_node("Timeline")
	timeline.why = event
	turn_to("Timeline")


## Shows the page of a title.
func turn_to(title: String) -> void:
	pages.current_tab = PAGES.keys().find(title)
	_refresh()


## Shows what kept a storyworld from loading. The game says so without being asked.
func show_mistakes(found: Array) -> void:
	mistakes.show_mistakes(found, _split.visible)


## Shows the answer to the last question.
func show_report(report: Dictionary) -> void:
	_is_waiting = false
	if not _is_live:
		return
	_split.visible = report.has("world")
	show_mistakes(report.get("mistakes", []))
	if not report.has("world"):
		toolbar.show_idle("" if mistakes.visible else "Waiting for a world...", mistakes.visible)
		return
	_source = report.source
	toolbar.show_report(report)
	cast_list.show_report(report)
	var page := pages.get_current_tab_control() as _Page
	if report.page == page.name.to_lower():
		page.show_report(report.contents, report)


func _fit() -> void:
	var is_narrow := size.x < LEAST_FULL_WIDTH * get_theme_font_size("font_size", "Label")
	var is_picking := is_narrow and toolbar.cast.button_pressed
	toolbar.cast.visible = is_narrow
	cast_list.visible = is_picking or not is_narrow
	pages.visible = not is_picking


func _ask() -> void:
	var page := pages.get_current_tab_control() as _Page
	var question := {"world": _world, "character": _character, "page": page.name.to_lower()}
	question.search = cast_list.search.text
	question.merge(page.question())
	if not _orders.is_empty():
		question.merge(_orders.pop_front(), true)
	_is_stale = not _orders.is_empty()
	_is_waiting = true
	_asked_at = Time.get_ticks_msec()
	asked.emit(question)


func _follow_rule(kind: String, rule: String) -> void:
	followed.emit({"source": _source, "kind": kind, "name": rule})


func _order(order: Dictionary) -> void:
	if not _is_live:
		return
	# A slider that is being dragged needs only its last value to arrive.
	if order.has("fact") and not _orders.is_empty() and _orders[-1].get("fact") == order.fact:
		_orders.pop_back()
	_orders.append(order)
	_refresh()


func _refresh() -> void:
	_is_stale = true
