@icon("../icons/NpcQuest.svg")
class_name NpcJournal
extends PanelContainer
## Shows the story so far as chapters of prose. Its world needs [member NpcWorld.keep_journal].
##
## It starts hidden. Call [method toggle] from your own key.

const _Parts := preload("parts.gd")
const SCROLL_STEP := 80
const USUAL_SIZE := Vector2(640.0, 470.0)

## Whose life to tell, as they know it.
@export var character: NpcBrain
## Whose whole story to tell, secrets and all, if there is no [member character].
@export var world: NpcWorld

var _scroll := ScrollContainer.new()
var _rows := _Parts.column(_scroll)


func _init() -> void:
	_Parts.style(self, &"NpcPanel")
	custom_minimum_size = USUAL_SIZE
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	add_child(_scroll)
	hide()


func _unhandled_input(event: InputEvent) -> void:
	if not is_visible_in_tree():
		return
	if event.is_action_pressed(&"ui_cancel"):
		close()
	elif _is_pressed(event, [&"ui_down", &"ui_page_down"]):
		_scroll.scroll_vertical += SCROLL_STEP
	elif _is_pressed(event, [&"ui_up", &"ui_page_up"]):
		_scroll.scroll_vertical -= SCROLL_STEP
	else:
		return
	get_viewport().set_input_as_handled()


## Shows the story as it stands. It does not change while it is open.
func open() -> void:
	for row in _rows.get_children():
		row.free()
	for chapter in _get_chapters():
		_Parts.label(_rows, &"NpcHeading", chapter.heading)
		_Parts.label(_rows, &"NpcWords", chapter.text + "\n")
	show()


## Hides the journal.
func close() -> void:
	hide()


## Opens the journal, or closes it if it is open.
func toggle() -> void:
	if visible:
		close()
	else:
		open()


func _get_chapters() -> Array[Dictionary]:
	if _Parts.is_present(character):
		return character.get_world_node().get_journal(character)
	# A character who has gone must not open the way to everyone's secrets.
	if typeof(character) == TYPE_NIL and is_instance_valid(world):
		return world.get_journal()
	return []


func _is_pressed(event: InputEvent, actions: Array[StringName]) -> bool:
	return actions.any(
		func(action: StringName) -> bool: return event.is_action_pressed(action, true)
	)
