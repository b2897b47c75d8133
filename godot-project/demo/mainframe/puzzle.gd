extends PanelContainer
## Plays the game's own atomic actions: claims the step, shows a puzzle, and finishes the step.
##
## It goes by [member NpcStep.atomic_action], so any action that refines one gets its puzzle.

const LETTERS := "ABCD"

@export var player: PlayerBody

var _step: NpcStep
var _puzzle: Dictionary
## How many puzzles of each kind have been answered. None is set twice running.
var _answered: Dictionary[String, int] = {}

@onready var _choices: NpcChoiceList = %Choices
@onready var _verdict: PlainText = %Verdict


func _ready() -> void:
	player.brain.action_started.connect(_on_action_started)


func _unhandled_input(event: InputEvent) -> void:
	if visible and Controls.is_shortcut(event, &"ui_cancel", self):
		close()
	elif visible and not event.is_action("menu"):
		get_viewport().set_input_as_handled()


## Leaving before the answer is no failure: the step is only cancelled.
func close() -> void:
	if not visible:
		return
	hide()
	player.is_at_liberty = true
	if _step.is_running() and _puzzle.gaps.is_empty():
		_step.finish(true)
	elif _step.is_running():
		player.brain.interrupt()


func _on_action_started(step: NpcStep) -> void:
	if step.atomic_action in Lessons.PUZZLES:
		var puzzles := Lessons.PUZZLES[step.atomic_action]
		_begin(step, puzzles[_answered.get(step.atomic_action, 0) % puzzles.size()])
	elif step.action == "read":
		_begin(step, Lessons.HANDBOOK)


func _begin(step: NpcStep, puzzle: Dictionary) -> void:
	step.claim()
	step.cancelled.connect(close)
	_step = step
	_puzzle = puzzle
	player.is_at_liberty = false
	%Title.text = puzzle.title
	%Words.text = puzzle.words
	%Code.text = puzzle.get("code", "")
	%Code.visible = "code" in puzzle
	_verdict.clear()
	show()
	if puzzle.gaps.is_empty():
		_offer_way_out()
	else:
		_ask([])


## [param answers] are those given so far, each with its reason.
func _ask(answers: Array) -> void:
	if answers.size() == _puzzle.gaps.size():
		_mark(answers)
		return
	var gap: Dictionary = _puzzle.gaps[answers.size()]
	var choices: Array[Array] = []
	for answer: Array in gap.wrong + [gap.right]:
		choices.append([answer[0], _fill.bind(answers + [answer])])
	choices.shuffle()
	%Question.text = "What goes in [%s]?" % LETTERS[answers.size()] if "code" in _puzzle else ""
	_choices.offer(choices)


func _fill(answers: Array) -> void:
	%Code.text = %Code.text.replace("[%s]" % LETTERS[answers.size() - 1], answers[-1][0])
	_ask(answers)


func _mark(answers: Array) -> void:
	var is_right := true
	for index in answers.size():
		var right: Array = _puzzle.gaps[index].right
		if answers[index] != right:
			is_right = false
			_verdict.add_line('"%s" is wrong. %s' % answers[index], PlainText.RED)
		_verdict.add_line('"%s" is right. %s' % right, PlainText.GREEN)
	_answered[_step.atomic_action] = _answered.get(_step.atomic_action, 0) + 1
	_step.finish(is_right)
	_offer_way_out()
	if _step.succeeded:
		%Question.text = "Well done."
	else:
		%Question.text = "That did not work. There may be another way."


func _offer_way_out() -> void:
	%Question.text = ""
	_choices.offer([["Close", close]])
