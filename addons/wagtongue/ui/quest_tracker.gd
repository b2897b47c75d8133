@icon("../icons/NpcQuest.svg")
class_name NpcQuestTracker
extends PanelContainer
## The next objective of each active quest, for a corner of the screen. It hides when there is none.

const _Parts := preload("parts.gd")

## Whose quests to show.
@export var player: NpcBrain
## The most quests that are shown, starting with the latest.
@export_range(1, 10) var most_quests := 3

## Optional. Takes the id of an objective's destination, and returns words such as "12 m ahead".
var directions: Callable

var _rows := _Parts.column(self)


## The first objective of [param quest] that is not done, or an empty dictionary.
static func next_objective(quest: NpcQuest) -> Dictionary:
	for objective: Dictionary in quest.objectives:
		if not objective.done:
			return objective
	return {}


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	custom_minimum_size.x = 230.0
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	hide()


func _process(_delta: float) -> void:
	var quests := _Parts.active_quests_of(player).slice(0, most_quests)
	visible = not quests.is_empty()
	while _rows.get_child_count() < 2 * quests.size():
		_Parts.label(_rows, &"NpcTitle")
		_Parts.label(_rows, &"NpcNote")
	for index in range(0, _rows.get_child_count(), 2):
		var quest: NpcQuest = quests.pop_front()
		_Parts.write(_rows.get_child(index), quest.title if quest != null else "")
		_Parts.write(_rows.get_child(index + 1), _describe(quest) if quest != null else "")


func _describe(quest: NpcQuest) -> String:
	var objective := next_objective(quest)
	var notes := PackedStringArray([_Parts.words_for(objective)])
	if objective.get("destination", "") != "" and directions.is_valid():
		notes.append(directions.call(objective.destination))
	notes.append(_Parts.time_left_of(quest))
	return "\n".join(notes).strip_edges()
