@tool
extends VBoxContainer
## Shows a batch of generated characters, breeds the next from those picked, and saves their files.

## Files were written.
signal saved

const _Card := preload("card.gd")
const _Details := preload("details.gd")
const _Settings := preload("settings.gd")

## What to generate.
var settings := _Settings.new()
## The batch.
var cards := HFlowContainer.new()
## The character that is pointed at.
var details := _Details.new()
## The looks that the batch was bred from.
var parents := HBoxContainer.new()
## A hint, a result or a problem.
var status := Label.new()

var _generator := NpcGenerator.new()
var _parents_title := Label.new()
var _genes := {}
var _folder_dialog := EditorFileDialog.new()
var _buttons: Dictionary[String, Button] = {}


func _init() -> void:
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	settings.changed.connect(refresh)
	cards.size_flags_horizontal = SIZE_EXPAND_FILL
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(_scrolled(cards, 2.5))
	split.add_child(details)
	var bar := HBoxContainer.new()
	_parents_title.text = "Bred from"
	bar.add_child(_parents_title)
	bar.add_child(_scrolled(parents, 1.0))
	_add_button(bar, "Breed from picks", breed, "Make a new batch that looks like those picked.")
	_add_button(bar, "Forget picks", forget, "Go back to the storyworld's own looks.")
	_add_button(bar, "Copy picks as XML", _copy, "Paste them into the storyworld, for the game.")
	_add_button(
		bar, "Save files...", _folder_dialog.popup_file_dialog, "Those picked, or else all."
	)
	_folder_dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	_folder_dialog.dir_selected.connect(save)
	status.clip_text = true
	status.mouse_filter = MOUSE_FILTER_PASS
	for child: Node in [settings, split, bar, status, _folder_dialog]:
		add_child(child)


## Starts on a storyworld.
func open(storyworld: String) -> void:
	settings.storyworld.text = storyworld
	refresh()


## Generates the batch that the settings describe.
func refresh() -> void:
	settings.apply(_generator)
	var genes := _generator.get_genes()
	# A storyworld that does not load has no genes, and the picks outlast its mending.
	if genes != _genes and not genes.is_empty():
		_genes = genes
		_generator.picks = []
	_empty(cards)
	_empty(parents)
	var problems := _generator.get_problems()
	var batch: Array[Dictionary] = []
	if problems.is_empty():
		batch = _generator.generate(int(settings.count.value))
	for character in batch:
		var card := _Card.new(character, genes)
		card.toggled.connect(_update_buttons.unbind(1))
		for looked_at: Signal in [card.mouse_entered, card.focus_entered]:
			looked_at.connect(details.show_character.bind(character))
		cards.add_child(card)
	for look: Dictionary in _generator.picks:
		parents.add_child(_Card._Portrait.new(look, _genes, 0.4))
	details.show_character({} if batch.is_empty() else batch[0])
	_update_buttons()
	if problems.is_empty():
		_tell("Click the characters whose looks you like, then breed from them.")
	else:
		_tell("\n".join(problems), true)


## Adds the picked looks to the parents, and makes the next batch.
func breed() -> void:
	for character in _picked():
		if not _generator.picks.has(character.looks):
			_generator.picks.append(character.looks)
	settings.batch.set_value_no_signal(wrapf(settings.batch.value + 1, 1, settings.batch.max_value))
	refresh()


## Goes back to the storyworld's own picks.
func forget() -> void:
	_generator.picks = []
	refresh()


## Writes a file for each picked character, or for all. No file is ever replaced.
func save(folder: String) -> void:
	var characters := _picked()
	if characters.is_empty():
		characters.assign(
			cards.get_children().map(func(it: _Card) -> Dictionary: return it.character)
		)
	for character in characters:
		var stem: String = folder.path_join(character.name.to_snake_case().validate_filename())
		var path := stem + ".xml"
		var copies := 1
		while FileAccess.file_exists(path):
			copies += 1
			path = "%s_%d.xml" % [stem, copies]
		if NpcDraft.new().create_file(path, character.xml):
			_tell("Cannot write %s. Choose another folder." % path, true)
			return
	_tell("Saved %d in %s. Use one as a brain's Character File." % [characters.size(), folder])
	saved.emit()


func _copy() -> void:
	DisplayServer.clipboard_set(_generator.picks_to_xml())
	_tell("Copied. Paste them into the storyworld, and the game will breed from them too.")


func _picked() -> Array[Dictionary]:
	var picked: Array[Dictionary] = []
	for card: _Card in cards.get_children():
		if card.button_pressed:
			picked.append(card.character)
	return picked


func _update_buttons() -> void:
	var has_parents := not _generator.picks.is_empty()
	_parents_title.visible = has_parents
	_buttons["Breed from picks"].disabled = _picked().is_empty() and not has_parents
	_buttons["Forget picks"].disabled = not has_parents
	_buttons["Copy picks as XML"].disabled = not has_parents
	_buttons["Save files..."].disabled = cards.get_child_count() == 0


func _tell(words: String, is_a_problem: bool = false) -> void:
	status.text = words.get_slice("\n", 0)
	status.tooltip_text = words
	var colour := get_theme_color("error_color" if is_a_problem else "font_color", "Editor")
	status.add_theme_color_override("font_color", colour)


func _add_button(bar: Container, title: String, action: Callable, hint: String) -> void:
	var button := Button.new()
	button.text = title
	button.tooltip_text = hint
	button.size_flags_vertical = SIZE_SHRINK_CENTER
	button.pressed.connect(action)
	bar.add_child(button)
	_buttons[title] = button


static func _scrolled(contents: Container, share: float) -> ScrollContainer:
	var scroll := ScrollContainer.new()
	scroll.size_flags_horizontal = SIZE_EXPAND_FILL
	scroll.size_flags_stretch_ratio = share
	if contents is HBoxContainer:
		scroll.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	else:
		scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(contents)
	return scroll


static func _empty(container: Container) -> void:
	for child in container.get_children():
		container.remove_child(child)
		child.queue_free()
