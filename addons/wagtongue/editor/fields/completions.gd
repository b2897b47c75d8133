@tool
extends ItemList
## The names that could finish the word at a field's caret.
##
## Godot's own list is drawn inside the field, where a line's height clips it. This one floats.

const _Look := preload("../look.gd")

const MOST_ROWS := 8

var _input: TextEdit
## How much of the word has been typed.
var _typed := 0


func _init(input: TextEdit) -> void:
	_input = input
	top_level = true
	z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	focus_mode = FOCUS_NONE
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	var editor := EditorInterface.get_editor_theme()
	var backdrop := StyleBoxFlat.new()
	backdrop.bg_color = Color(_Look.colour("base"), 1.0)
	backdrop.border_color = _Look.faint()
	backdrop.set_border_width_all(_Look.scaled(1))
	backdrop.set_content_margin_all(_Look.scaled(4))
	add_theme_stylebox_override("panel", backdrop)
	add_theme_font_override("font", editor.get_font("source", "EditorFonts"))
	item_clicked.connect(_on_clicked)
	input.focus_exited.connect(hide)
	hide()


## The field may be scrolled while the list is open.
func _process(_delta: float) -> void:
	if visible:
		_place()
	else:
		set_process(false)


## Lists some words, of which the first few letters have been typed. With none, it closes.
func offer(words: PackedStringArray, typed: int) -> void:
	_typed = typed
	clear()
	for word in words:
		add_item(word)
	visible = not words.is_empty()
	set_process(visible)
	if visible:
		select(0)
		_place()
		ensure_current_is_visible()


## Gives whether a key was meant for the list.
func take(event: InputEvent) -> bool:
	var key := event as InputEventKey
	if not visible or key == null or not key.pressed:
		return false
	match key.keycode:
		KEY_UP, KEY_DOWN:
			select(
				posmod(get_selected_items()[0] + (1 if key.keycode == KEY_DOWN else -1), item_count)
			)
			ensure_current_is_visible()
		KEY_ENTER, KEY_KP_ENTER, KEY_TAB:
			_accept(get_selected_items()[0])
		KEY_ESCAPE:
			hide()
		_:
			return false
	return true


func _on_clicked(index: int, _at: Vector2, button: int) -> void:
	if button == MOUSE_BUTTON_LEFT:
		_accept(index)


func _accept(index: int) -> void:
	_input.insert_text_at_caret(get_item_text(index).substr(_typed))
	hide()


## Below the field, or above it where the window has no room there.
func _place() -> void:
	var font := get_theme_font("font")
	var letter := get_theme_font_size("font_size")
	var widest := 0.0
	for index in item_count:
		var width := (
			font.get_string_size(get_item_text(index), HORIZONTAL_ALIGNMENT_LEFT, -1, letter).x
		)
		widest = maxf(widest, width)
	var row := font.get_height(letter) + get_theme_constant("v_separation")
	var margins := get_theme_stylebox("panel").get_minimum_size()
	size = Vector2(widest + 3 * letter, ceilf(row * mini(item_count, MOST_ROWS)) + 2) + margins
	var field := _input.get_global_rect()
	var window := get_viewport_rect().size
	var left := field.position.x + _input.get_caret_draw_pos().x - _typed * 0.6 * letter
	var top := field.end.y if field.end.y + size.y <= window.y else field.position.y - size.y
	position = Vector2(clampf(left - margins.x, 0.0, maxf(window.x - size.x, 0.0)), maxf(top, 0.0))
