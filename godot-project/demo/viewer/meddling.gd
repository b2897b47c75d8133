extends PanelContainer
## The viewer's choices: whom to follow, what to move, what advice to give, which story to open.

const BUILT_IN: Array[String] = ["sitcom", "cake", "red-riding-hood"]

var _viewer: Viewer
var _is_at_top := true

@onready var _choices: NpcChoiceList = %Choices


func _ready() -> void:
	%Typed.text_submitted.connect(_advise)
	%Files.file_selected.connect(func(path: String) -> void: _viewer.open(path))


func _unhandled_input(event: InputEvent) -> void:
	if not _is_at_top and Controls.closes(self, event, &"go_back"):
		_list_all()


func begin(viewer: Viewer) -> void:
	_viewer = viewer
	_list_all()


func _list_all(outcome: String = "") -> void:
	var choices: Array[Array] = []
	if _viewer.followed != null:
		choices.append(["Follow someone", _pick.bind("Whom?", _ids("character"), _follow)])
		if not _ids("object").is_empty():
			choices.append(["Move an object", _pick.bind("Which?", _ids("object"), _pick_place)])
		if not _viewer.world.get_advice().is_empty():
			choices.append(["Give advice", _pick_advice])
		choices.append(["Change the speed", %Pace.shift])
	choices.append(["Start again, with the next seed", _viewer.open.bind(_viewer.storyworld)])
	choices.append(["Open another storyworld", _pick_storyworld])
	_offer(outcome, choices)
	_is_at_top = true


func _follow(id: String) -> void:
	_viewer.follow(id)
	_list_all()


func _pick_place(object: String) -> void:
	_offer(
		"Where to?",
		[["Out of the story", _move.bind("", object)]] + _named(_ids("place"), _move.bind(object))
	)


func _move(place: String, object: String) -> void:
	var world := _viewer.world
	var is_done := world.move_object(object, place) if place != "" else world.take_object(object)
	_list_all("Done. Nobody has been told." if is_done else "That cannot be done now.")


func _pick_advice() -> void:
	var choices: Array[Array] = []
	for advice: Dictionary in _viewer.world.get_advice():
		if not advice.phrases.is_empty():
			choices.append(
				[PlainText.sentence(advice.phrases[0]), _fill.bind(advice.phrases[0], [])]
			)
	_offer("What will you tell %s?" % _viewer.followed.brain.get_display_name(), choices)
	%Typed.show()


## Asks for each [code]<hole>[/code] of a phrase in turn, so that a gamepad can give advice too.
func _fill(phrase: String, ids: Array) -> void:
	var holes := RegEx.create_from_string("<[^>]+>").search_all(phrase)
	if ids.size() < holes.size():
		var prompt := "%s: which %s?" % [PlainText.sentence(phrase), holes[ids.size()].get_string()]
		var anything := _ids("character") + _ids("object") + _ids("place")
		_pick(prompt, anything, func(id: String) -> void: _fill(phrase, ids + [id]))
		return
	for index in holes.size():
		phrase = phrase.replace(holes[index].get_string(), ids[index])
	_advise(phrase)


func _advise(words: String) -> void:
	var hearer := _viewer.followed.brain
	var answer := hearer.advise_text(words)
	%Typed.clear()
	if not answer.understood:
		_list_all("That was not understood. Try: %s." % "; ".join(answer.suggestions))
	else:
		var verdict := "%s takes your advice." if answer.heeded else "%s will not listen."
		_list_all(verdict % hearer.get_display_name())


func _pick_storyworld() -> void:
	var choices: Array[Array] = []
	for title in BUILT_IN:
		choices.append([title.capitalize(), _viewer.open.bind(title)])
	_offer("Which?", choices + [["A file of your own...", %Files.popup_centered_ratio]])


func _pick(prompt: String, ids: PackedStringArray, then: Callable) -> void:
	_offer(prompt, _named(ids, then))


func _named(ids: PackedStringArray, then: Callable) -> Array[Array]:
	var choices: Array[Array] = []
	for id in ids:
		choices.append([PlainText.sentence(_viewer.world.get_display_name(id)), then.bind(id)])
	return choices


func _offer(prompt: String, choices: Array) -> void:
	_is_at_top = false
	%Prompt.text = prompt
	%Prompt.visible = prompt != ""
	%Typed.hide()
	_choices.offer(choices)


func _ids(type: String) -> PackedStringArray:
	return _viewer.world.get_ids(type)
