@tool
extends RichTextLabel
## Tells what came of "Plan now". The storyworld's words are added as text, never as markup.

const _Look := preload("look.gd")


func _init() -> void:
	selection_enabled = true
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


## `trial` is as `NpcWorkbench.plan_now` gives it.
func tell(trial: Dictionary) -> void:
	clear()
	for problem: String in trial.problems:
		_line(problem, _Look.colour("error"))
	if not trial.problems.is_empty():
		return
	if trial.plan.is_empty():
		_heading("%s has no plan." % trial.who)
		_line(_sentence(trial.obstacle), _Look.colour("warning"))
	else:
		_tell_plan(trial)
	if trial.reluctance and trial.reluctance != trial.obstacle:
		newline()
		_heading("Left alone, %s would not choose this goal now." % trial.who)
		_line(_sentence(trial.reluctance), _Look.colour("warning"))
	if not trial.passed_over.is_empty():
		newline()
		_heading("Passed over")
	for action: Dictionary in trial.passed_over:
		add_text(action.name + ": ")
		_line(action.why, _Look.faint())


func _tell_plan(trial: Dictionary) -> void:
	_heading(trial.summary)
	for method: String in trial.methods:
		_line("By trying to %s:" % method, _Look.faint())
	for index: int in trial.plan.size():
		_line("  %d. %s" % [index + 1, trial.plan[index]], _Look.colour("success"))
	if trial.is_partial:
		_line("The rest is planned after these steps.", _Look.faint())
	if trial.methods.is_empty():
		_line("Walks are added on the way. Search nodes: %d." % trial.nodes, _Look.faint())
	else:
		_line("A task plans each later step when it gets there.", _Look.faint())


func _sentence(words: String) -> String:
	return words.left(1).to_upper() + words.substr(1) + "." if words else "Its task is waiting."


func _heading(words: String) -> void:
	push_font(EditorInterface.get_editor_theme().get_font("bold", "EditorFonts"))
	add_text(words + "\n")
	pop()


func _line(words: String, tint: Color) -> void:
	push_color(tint)
	add_text(words + "\n")
	pop()
