@tool
extends HBoxContainer
## Pauses and steps the story, and tells its time.

## Asks the game to do something.
signal ordered(order: Dictionary)
## Another world was chosen, by its node's path.
signal world_picked(path: String)

const _Palette := preload("palette.gd")
const _PickList := preload("pick_list.gd")
const STEPS: Array[Array] = [
	["tick", "Tick", "Pause, and run one tick."],
	["step", "Next step", "Pause, and run until the character begins a step, or for an hour."],
	["hour", "Hour", "Pause, and run one hour of the story."],
	["reload", "Reload", "Read the storyworld's files again, and carry on with their rules."],
]
const PROBLEM_MSEC := 6000
const LONGEST_NAME := 12

## It is pressed while the story is paused.
var pause := Button.new()
## In a narrow panel it names the watched character, and opens the list of them.
var cast := Button.new()
## The time, or why there is none.
var status := Label.new()

var _problem := Label.new()
var _problem_until := 0
var _worlds := _PickList.new()
var _buttons: Array[Button] = [cast, pause]


func _init() -> void:
	cast.text = "Character..."
	cast.tooltip_text = "Pick another character."
	cast.toggle_mode = true
	cast.hide()
	pause.text = "Pause"
	pause.tooltip_text = "Stop the story's clock. The rest of the game goes on."
	pause.toggle_mode = true
	pause.toggled.connect(
		func(is_on: bool) -> void: ordered.emit({"order": "pause" if is_on else "resume"})
	)
	for step in STEPS:
		var button := Button.new()
		button.name = step[0]
		button.text = step[1]
		button.tooltip_text = step[2]
		button.pressed.connect(func() -> void: ordered.emit({"order": step[0]}))
		_buttons.append(button)
	_problem.size_flags_horizontal = SIZE_EXPAND_FILL
	_problem.clip_text = true
	_worlds.picked.connect(world_picked.emit)
	_worlds.hide()
	for control: Control in _buttons + [VSeparator.new(), status, _problem, _worlds]:
		add_child(control)


## Says why there is nothing to steer.
func show_idle(reason: String, can_reload: bool = false) -> void:
	status.text = reason
	for button in _buttons:
		button.disabled = not (can_reload and button.name == "reload")


## Shows its part of a report.
func show_report(report: Dictionary) -> void:
	for button in _buttons:
		button.disabled = false
	cast.text = report.name.left(LONGEST_NAME) + "..."
	pause.set_pressed_no_signal(not report.running)
	pause.text = "Pause" if report.running else "Resume"
	status.text = "%s  (tick %d)" % [report.time, report.tick]
	_worlds.show_choices(report.worlds, report.world)
	_worlds.visible = report.worlds.size() > 1
	if report.has("problem"):
		_problem.text = report.problem
		_problem.add_theme_color_override("font_color", _Palette.bad(self))
		_problem_until = Time.get_ticks_msec() + PROBLEM_MSEC
	elif Time.get_ticks_msec() > _problem_until:
		_problem.text = ""
