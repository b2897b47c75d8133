@icon("../icons/NpcQuest.svg")
class_name NpcQuestLog
extends PanelContainer
## Lists a player's quests, the ended ones too, and shows any one in full.
##
## It starts hidden. Call [method toggle] from your own key.

const _Parts := preload("parts.gd")
const _QuestPage := preload("quest_page.gd")
const SCROLL_STEP := 80
const USUAL_SIZE := Vector2(760.0, 470.0)

## Whose quests to show.
@export var player: NpcBrain
## How many ended quests stay in the list.
@export_range(0, 100) var ended_quests_kept := 20
## Whether there is a button to give a quest up.
@export var can_abandon := true

## The quest whose page is open, or null.
var selected: NpcQuest

## Held here so that each stays the same object from one frame to the next.
var _ended: Array[NpcQuest] = []
var _labels := PackedStringArray()
var _rows := _Parts.column(self)
var _heading := _Parts.label(_rows, &"NpcHeading")
var _blank := _Parts.label(_rows, &"NpcWords")
var _spread := HBoxContainer.new()
var _left := _Parts.column(_spread)
var _entries := NpcChoiceList.new()
var _abandon := _Parts.button(_left, _abandon_selected)
var _scroll := ScrollContainer.new()
var _page := _QuestPage.new()


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	custom_minimum_size = USUAL_SIZE
	_rows.add_child(_spread)
	_spread.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_spread.theme_type_variation = &"NpcSpread"
	_spread.add_child(_scroll)
	_left.add_child(_entries)
	_left.move_child(_entries, 0)
	_left.size_flags_stretch_ratio = 0.55
	_entries.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.add_child(_page)
	for part: Control in [_scroll, _page]:
		part.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	hide()


func _process(_delta: float) -> void:
	if visible:
		_refresh()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	if event.is_action_pressed(&"ui_cancel"):
		close()
	elif (
		event.is_action_pressed(&"ui_right", true) or event.is_action_pressed(&"ui_page_down", true)
	):
		_scroll.scroll_vertical += SCROLL_STEP
	elif event.is_action_pressed(&"ui_left", true) or event.is_action_pressed(&"ui_page_up", true):
		_scroll.scroll_vertical -= SCROLL_STEP
	else:
		return
	get_viewport().set_input_as_handled()


## Opens at [param quest], or else at the first in the list.
func open(quest: NpcQuest = null) -> void:
	selected = quest
	show()
	_refresh()
	_entries.focus_first()


## Hides the log.
func close() -> void:
	hide()


## Opens the log, or closes it if it is open.
func toggle() -> void:
	if visible:
		close()
	else:
		open()


## The active quests, and then the ended ones, each starting with the latest.
func get_quests() -> Array[NpcQuest]:
	_ended.assign(player.get_ended_quests() if _Parts.is_present(player) else [])
	return _Parts.active_quests_of(player) + _ended.slice(0, ended_quests_kept)


func _refresh() -> void:
	var quests := get_quests()
	_Parts.write(_heading, tr("Quests"))
	_Parts.write(_blank, tr("You have no quests yet.") if quests.is_empty() else "")
	_spread.visible = not quests.is_empty()
	if selected not in quests:
		selected = null if quests.is_empty() else quests[0]
	_list(quests)
	if selected != null:
		_page.write(selected)
		_abandon.text = tr("Give up")
		_abandon.visible = can_abandon and selected.state == "active"


## The list is made again only when it changes, which leaves the focus and the page alone.
func _list(quests: Array[NpcQuest]) -> void:
	var labels := PackedStringArray()
	var choices: Array[Array] = []
	for quest in quests:
		var ending := " (%s)" % _QuestPage.standing_of(quest) if quest.state != "active" else ""
		labels.append("%d %s%s" % [quest.get_instance_id(), quest.title, ending])
		choices.append([quest.title + ending, _select.bind(quest)])
	if labels != _labels:
		_labels = labels
		_entries.offer(choices)


func _select(quest: NpcQuest) -> void:
	selected = quest
	_scroll.scroll_vertical = 0


func _abandon_selected() -> void:
	selected.abandon()
