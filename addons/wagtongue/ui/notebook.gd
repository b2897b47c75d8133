@icon("../icons/NpcMessageManager.svg")
class_name NpcNotebook
extends PanelContainer
## A detective's notebook: a player's testimony, a timeline of who was where, and contradictions.
##
## It shows only what the player has seen and been told, and keeps itself up to date.

enum Page { TESTIMONY, TIMELINE, CONTRADICTIONS }

const _Parts := preload("parts.gd")
const _Timeline := preload("timeline.gd")
const USUAL_SIZE := Vector2(640.0, 420.0)

## Whose notebook it is.
@export var player: NpcBrain:
	set(value):
		if is_instance_valid(player):
			player.heard.disconnect(_on_heard)
		player = value
		if player != null:
			player.heard.connect(_on_heard)
		_is_stale = true
## The page that is open.
@export var page := Page.TESTIMONY:
	set(value):
		_tabs.current_tab = value
	get:
		return _tabs.current_tab as NpcNotebook.Page

var _is_stale := true
var _tabs := TabContainer.new()
var _testimony := _add_page()
var _timeline_page := _add_page()
var _contradictions := _add_page()
var _timeline := _Timeline.new()


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	custom_minimum_size = USUAL_SIZE
	add_child(_tabs)
	_timeline_page.add_child(_timeline)
	_Parts.label(_timeline_page, &"NpcNote", tr(_Timeline.LEGEND))
	visibility_changed.connect(refresh)


func _process(_delta: float) -> void:
	if _is_stale and is_visible_in_tree() and _Parts.is_present(player):
		_is_stale = false
		_fill(player.get_world_node())


## Has it read the player's memory again, as after a load or a restart.
func refresh() -> void:
	_is_stale = true


## Shows or hides it.
func toggle() -> void:
	visible = not visible


func _on_heard(_rumour: Dictionary) -> void:
	refresh()


func _add_page() -> VBoxContainer:
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_tabs.add_child(scroll)
	return _Parts.column(scroll)


func _fill(world: NpcWorld) -> void:
	var rumours := player.get_rumours()
	var pairs := player.get_contradictions()
	_tabs.set_tab_title(Page.TESTIMONY, tr("Testimony"))
	_tabs.set_tab_title(Page.TIMELINE, tr("Timeline"))
	_list_testimony(world, rumours)
	_tabs.set_tab_title(
		Page.CONTRADICTIONS, "%s (%d)" % [tr("Contradictions"), _list_contradictions(world, pairs)]
	)
	_timeline.show_rumours(world, rumours, pairs)


func _list_testimony(world: NpcWorld, rumours: Array[Dictionary]) -> void:
	_clear(_testimony, rumours.is_empty())
	var by_witness: Dictionary[String, Array] = {}
	for rumour in rumours:
		by_witness.get_or_add(rumour.witness, []).append(rumour)
	for witness in by_witness:
		var is_own := witness == player.get_id()
		_Parts.label(_testimony, &"NpcTitle", tr("My notes") if is_own else _name(world, witness))
		for rumour: Dictionary in by_witness[witness]:
			_add_line(_testimony, rumour, "")


## Each account is listed once, over all that it is at odds with. Returns how many are.
func _list_contradictions(world: NpcWorld, pairs: Array[Dictionary]) -> int:
	_clear(_contradictions, pairs.is_empty())
	# Once a witness has changed their story, the old one needs no other evidence against it.
	var changed := pairs.filter(_is_change_of_story)
	var left := pairs.duplicate()
	for change: Dictionary in changed:
		left = left.filter(
			func(pair: Dictionary) -> bool: return pair in changed or not _has(pair, change.first)
		)
	var count := 0
	while not left.is_empty():
		var account := _most_disputed(left)
		_Parts.label(
			_contradictions, &"NpcTitle", "%s: %s." % [_name(world, account.witness), account.text]
		)
		for pair: Dictionary in left.filter(_has.bind(account)):
			var other: Dictionary = pair.second if pair.first == account else pair.first
			_add_line(_contradictions, other, "%s: " % _name(world, other.witness))
			left.erase(pair)
		count += 1
	return count


func _is_change_of_story(pair: Dictionary) -> bool:
	return pair.first.witness == pair.second.witness and pair.first.about == pair.second.about


func _most_disputed(pairs: Array) -> Dictionary:
	var counts: Dictionary[Dictionary, int] = {}
	var most: Dictionary = pairs[0].first
	for pair: Dictionary in pairs:
		for account: Dictionary in [pair.first, pair.second]:
			counts[account] = counts.get(account, 0) + 1
			if counts[account] > counts[most]:
				most = account
	return most


func _has(pair: Dictionary, account: Dictionary) -> bool:
	return account in [pair.first, pair.second]


func _add_line(list: Control, rumour: Dictionary, prefix: String) -> void:
	var doubt: String = "" if rumour.believed else " " + tr("(Not believed.)")
	var look := &"NpcWords" if rumour.believed else &"NpcNote"
	_Parts.label(list, look, "%s%s.%s" % [prefix, rumour.text, doubt])


func _name(world: NpcWorld, id: String) -> String:
	var words := world.get_display_name(id) if world.has_entity(id) else id
	return words.left(1).to_upper() + words.substr(1)


func _clear(list: Control, is_blank: bool) -> void:
	for line in list.get_children():
		list.remove_child(line)
		line.queue_free()
	if is_blank:
		_Parts.label(list, &"NpcNote", tr("Nothing yet."))
