extends CanvasLayer
## The panels of an [NpcPlayerControls], each in its place on the screen.

signal menu_closed

const _Parts := preload("../ui/parts.gd")
const MARGIN := 8.0
const SECONDS_NOTED := 4.0

var talk_panel := NpcTalkPanel.new()
var quest_log := NpcQuestLog.new()
var tracker := NpcQuestTracker.new()

var _menu := PanelContainer.new()
var _menu_rows := _Parts.column(_menu)
var _question := _Parts.label(_menu_rows, &"NpcTitle")
var _choices := NpcChoiceList.new()
var _hint := _Parts.label(self, &"NpcHint")
var _note := ""
var _note_seconds := 0.0


func _init() -> void:
	# Over an NpcStoryOverlay.
	layer = 2
	talk_panel.has_topics = true
	_Parts.style(_menu, &"NpcPanel")
	_menu.custom_minimum_size.x = 360.0
	_menu_rows.add_child(_choices)
	_menu.hide()
	_hint.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_hint.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	for panel: Control in [tracker, talk_panel, _menu, quest_log]:
		add_child(panel)


func _process(delta: float) -> void:
	_note_seconds -= delta
	var room := get_viewport().get_visible_rect().size - Vector2(MARGIN, MARGIN) * 2.0
	quest_log.custom_minimum_size = NpcQuestLog.USUAL_SIZE.min(room)
	_hint.custom_minimum_size.x = room.x
	_place(tracker, Vector2(1.0, 0.25), room)
	_place(quest_log, Vector2(0.5, 0.5), room)
	for panel: Control in [talk_panel, _menu, _hint]:
		_place(panel, Vector2(0.5, 1.0), room)


func _unhandled_input(event: InputEvent) -> void:
	if _menu.visible and event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		close_menu()


## Whether a panel has the keys.
func is_busy() -> bool:
	return talk_panel.visible or _menu.visible or quest_log.visible


## Opens a menu, which closes at the first choice. Each is a label and the [Callable] that it calls.
func ask(question: String, choices: Array[Array]) -> void:
	talk_panel.close()
	quest_log.close()
	close_menu()
	_Parts.write(_question, question)
	_menu.show()
	_choices.offer(choices.map(func(it: Array) -> Array: return [it[0], _choose.bind(it[1])]))


func close_menu() -> void:
	_menu.hide()
	menu_closed.emit()


## Shows some words above the hint for a few seconds.
func note(words: String) -> void:
	_note = words
	_note_seconds = SECONDS_NOTED


func hint(words: String) -> void:
	var lines := (_note if _note_seconds > 0.0 else "") + "\n" + words
	_Parts.write(_hint, "" if is_busy() else lines.strip_edges())


func _choose(chosen: Callable) -> void:
	close_menu()
	chosen.call()


## A panel keeps no more room than its words need.
func _place(panel: Control, anchor: Vector2, room: Vector2) -> void:
	panel.reset_size()
	panel.position = Vector2(MARGIN, MARGIN) + (room - panel.size) * anchor
