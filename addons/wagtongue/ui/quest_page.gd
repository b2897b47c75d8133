extends VBoxContainer
## One quest in full: why it is wanted, its objectives, its routes, its reward and how it ended.

const _Parts := preload("parts.gd")
const ENDINGS: Dictionary[String, String] = {
	"done": "Done",
	"impossible": "No longer possible",
	"expired": "Out of time",
	"overtaken": "Done by someone else",
	"abandoned": "Given up",
}

var _title := _Parts.label(self, &"NpcHeading")
var _standing := _Parts.label(self, &"NpcNote")
var _reason := _Parts.label(self, &"NpcWords")
var _objectives := _Parts.column(self)
var _routes_title := _Parts.label(self, &"NpcTitle")
var _routes := _Parts.label(self, &"NpcNote")
var _reward := _Parts.label(self, &"NpcTitle")
var _listed: Array = []


static func standing_of(quest: NpcQuest) -> String:
	if quest.state in ENDINGS:
		return TranslationServer.translate(ENDINGS[quest.state])
	return _Parts.time_left_of(quest)


func write(quest: NpcQuest) -> void:
	var is_active := quest.state == "active"
	_Parts.write(_title, quest.title)
	_Parts.write(
		_standing, standing_of(quest) + (": " + quest.failure if quest.failure != "" else "")
	)
	_Parts.write(_reason, quest.reason)
	_Parts.write(_reward, _Parts.reward_of(quest) if is_active or quest.state == "done" else "")
	var ways := PackedStringArray()
	for route: Array in quest.routes if is_active and quest.routes.size() > 1 else []:
		var steps := route.map(func(step: Dictionary) -> String: return step.text)
		ways.append("%d. %s" % [ways.size() + 1, "  ›  ".join(steps)])
	_Parts.write(_routes, "\n".join(ways))
	_Parts.write(_routes_title, tr("Ways to do it") if not ways.is_empty() else "")
	if _listed != quest.objectives:
		_listed = quest.objectives
		_list_objectives()


func _list_objectives() -> void:
	for old in _objectives.get_children():
		old.free()
	for objective: Dictionary in _listed:
		var box := CheckBox.new()
		box.text = _Parts.words_for(objective)
		box.button_pressed = objective.done
		box.theme_type_variation = &"NpcObjective"
		box.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		box.flat = true
		box.focus_mode = Control.FOCUS_NONE
		box.mouse_filter = Control.MOUSE_FILTER_IGNORE
		_objectives.add_child(box)
