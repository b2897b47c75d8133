@tool
extends "field.gd"
## An expression, or words with expressions in braces. It colours and completes names.

const _Completions := preload("completions.gd")

const KEYWORDS := "and or not is true false nobody hour day time"
const FUNCTIONS := "abs clamp distance floor if max min now whim"
const PARTIES := "actor self target patron item world giver player"
const COLOURS := "text_editor/theme/highlighting/%s_color"

var _code := CodeEdit.new()
var _completions := _Completions.new(_code)
var _names: Callable
var _is_words: bool


## `names` gives the storyworld's lists.
func _init(hint: String, names: Callable, is_words: bool) -> void:
	super()
	_names = names
	_is_words = is_words
	_code.placeholder_text = hint
	_code.scroll_fit_content_height = true
	_code.wrap_mode = TextEdit.LINE_WRAPPING_BOUNDARY
	_code.clear_string_delimiters()
	_code.syntax_highlighter = _highlighter()
	_code.text_changed.connect(_on_typed)
	_code.caret_changed.connect(_on_caret_moved)
	_code.gui_input.connect(_on_input)
	_dress_as_a_line()
	add_child(_code)
	add_child(_completions)


func show_value(value: String) -> void:
	if value != _code.text:
		_code.text = value
		_code.clear_undo_history()


func get_input() -> Control:
	return _code


func _on_typed() -> void:
	edited.emit(_code.text)
	if _code.has_focus():
		_complete()


func _on_caret_moved() -> void:
	if _completions.visible:
		_complete()


func _complete() -> void:
	var before := _code.get_line(_code.get_caret_line()).left(_code.get_caret_column())
	var word := RegEx.create_from_string("(\\w\\.)?([^\\W\\d]\\w*)?$").search(before)
	var is_in_prose := _is_words and before.rfind("{") <= before.rfind("}")
	if is_in_prose or word.get_string().is_empty() or word.get_string(1).left(1).is_valid_int():
		_completions.hide()
		return
	var names: Dictionary = _names.call()
	var options: PackedStringArray = names.properties
	if word.get_string(1).is_empty():
		options = (" ".join([PARTIES, KEYWORDS, FUNCTIONS])).split(" ")
		options += names.relations + names.definitions + names.entities
	var typed := word.get_string(2)
	var fitting: PackedStringArray = []
	# A word that is whole already needs nothing, so Enter and Tab keep their usual meanings.
	if not typed in options:
		for option in options:
			if option.begins_with(typed) and not option in fitting:
				fitting.append(option)
	_completions.offer(fitting, typed.length())


func _on_input(event: InputEvent) -> void:
	var is_back := event.is_action_pressed("ui_focus_prev", false, true)
	if _completions.take(event):
		_code.accept_event()
	elif event.is_action_pressed("ui_text_completion_query", false, true) and _code.editable:
		_complete()
		_code.accept_event()
	elif is_back or event.is_action_pressed("ui_focus_next", false, true):
		(_code.find_prev_valid_focus() if is_back else _code.find_next_valid_focus()).grab_focus()
		_code.accept_event()


func _highlighter() -> CodeHighlighter:
	var made := CodeHighlighter.new()
	made.number_color = _tint("text" if _is_words else "number")
	made.symbol_color = _tint("text" if _is_words else "symbol")
	made.function_color = _tint("text" if _is_words else "function")
	made.member_variable_color = _tint("text" if _is_words else "member_variable")
	if _is_words:
		made.add_color_region("{", "}", _tint("base_type"))
		return made
	for keyword in KEYWORDS.split(" "):
		made.add_keyword_color(keyword, _tint("keyword"))
	for party in PARTIES.split(" "):
		made.add_keyword_color(party, _tint("base_type"))
	return made


func _dress_as_a_line() -> void:
	var editor := EditorInterface.get_editor_theme()
	for style: String in ["normal", "focus", "read_only"]:
		_code.add_theme_stylebox_override(style, editor.get_stylebox(style, "LineEdit"))
	var font := "main" if _is_words else "source"
	_code.add_theme_font_override("font", editor.get_font(font, "EditorFonts"))
	_code.add_theme_font_size_override(
		"font_size", editor.get_font_size("main_size", "EditorFonts")
	)
	_code.add_theme_color_override("background_color", Color.TRANSPARENT)
	_code.add_theme_color_override("font_placeholder_color", Color(_Look.colour("font"), 0.3))
	_code.add_theme_constant_override("line_spacing", _Look.scaled(2))


func _tint(kind: String) -> Color:
	return EditorInterface.get_editor_settings().get_setting(COLOURS % kind)
