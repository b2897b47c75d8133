@tool
extends VBoxContainer
## Every declaration of the open storyworld, by kind.

signal started

const Look := preload("../look.gd")
const Menu := preload("../menu.gd")
const Part := preload("../part.gd")
const Desk := preload("desk.gd")
const Declarations := preload("declarations.gd")

## In a longer list, the headings start folded.
const MOST_UNFOLDED := 40

var _desk: Desk
var _filter := LineEdit.new()
var _new := Menu.new("New", "Add", _offer_kinds)
var _tree := Tree.new()
## The headings that were folded or unfolded by hand.
var _folds := {}


func _init(desk: Desk) -> void:
	_desk = desk
	custom_minimum_size.x = Look.scaled(220)
	_filter.placeholder_text = "Filter"
	_filter.right_icon = Look.icon("Search")
	_filter.clear_button_enabled = true
	_filter.text_changed.connect(_refill.unbind(1))
	add_child(Look.row([_new, Look.wide(_filter)]))
	_tree.hide_root = true
	_tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_tree.size_flags_vertical = SIZE_EXPAND_FILL
	_tree.item_selected.connect(_on_item_selected, CONNECT_DEFERRED)
	_tree.item_collapsed.connect(_on_item_collapsed)
	add_child(_tree)
	desk.checked.connect(_refill)
	desk.selected.connect(_follow_selection)


func _offer_kinds(menu: Menu) -> void:
	for part in Part.root().parts:
		for title: String in part.starters:
			menu.offer(title, _start.bind(part, part.starters[title]), part.help, part.icon)


func _start(part: Part, attributes: Dictionary) -> void:
	_filter.clear()
	Declarations.start(_desk, part, attributes)
	started.emit()


func _refill() -> void:
	_new.disabled = _desk.files.is_empty() or NpcDraft.is_built_in(_desk.files[0])
	var shelves := {}
	for part in Part.root().parts:
		shelves[part.shelf] = []
	var listed := Declarations.all(_desk).filter(_passes_filter)
	for element: Dictionary in listed:
		shelves.get_or_add(Declarations.part_of(element).shelf, []).append(element)
	_tree.set_block_signals(true)
	_tree.clear()
	_tree.create_item()
	for shelf: String in shelves:
		if not shelves[shelf].is_empty():
			_add_shelf(shelf, shelves[shelf], listed.size() > MOST_UNFOLDED)
	_tree.set_block_signals(false)
	_follow_selection()


func _passes_filter(element: Dictionary) -> bool:
	if _filter.text.is_empty():
		return true
	return _desk.draft.get_xml(element.file, element.address).containsn(_filter.text)


func _add_shelf(shelf: String, elements: Array, is_crowded: bool) -> void:
	var heading := _tree.create_item()
	heading.set_text(0, "%s (%d)" % [shelf, elements.size()])
	heading.set_metadata(0, shelf)
	heading.set_selectable(0, false)
	heading.collapsed = _filter.text.is_empty() and _folds.get(shelf, is_crowded)
	for element: Dictionary in elements:
		var item := heading.create_child()
		item.set_text(0, Declarations.title(element))
		item.set_icon(0, Look.icon(Declarations.part_of(element).icon))
		item.set_tooltip_text(0, "%s in %s" % [element.name, element.file])
		item.set_metadata(0, [element.file, element.address])
		if NpcDraft.is_built_in(element.file) and not _new.disabled:
			item.set_custom_color(0, Look.faint())
		for finding in _desk.findings:
			if (
				finding.file == element.file
				and element.address in ["", finding.address.get_slice("/", 0)]
			):
				item.set_custom_color(0, Look.severity(finding))
				heading.set_custom_color(0, Look.severity(finding))


func _follow_selection() -> void:
	_tree.set_block_signals(true)
	_tree.deselect_all()
	for heading in _tree.get_root().get_children():
		for item in heading.get_children():
			if item.get_metadata(0) == [_desk.file, _desk.address]:
				heading.collapsed = false
				item.select(0)
				_tree.scroll_to_item(item)
	_tree.set_block_signals(false)


func _on_item_selected() -> void:
	if _tree.get_selected() != null:
		_desk.select.callv(_tree.get_selected().get_metadata(0))


func _on_item_collapsed(heading: TreeItem) -> void:
	_folds[heading.get_metadata(0)] = heading.collapsed
