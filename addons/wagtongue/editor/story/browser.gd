@tool
extends VBoxContainer
## Every declaration of the open storyworld, and all that the open scene adds to it, by kind.

signal started

const _Look := preload("../look.gd")
const _Part := preload("../part.gd")
const _Desk := preload("desk.gd")
const _Declarations := preload("declarations.gd")
const _Copying := preload("copying.gd")
const _NewButton := preload("new_button.gd")
const _SceneParts := preload("scene_parts.gd")

## In a longer list, the headings start folded.
const MOST_UNFOLDED := 40

var _desk: _Desk
var _filter := LineEdit.new()
var _new := _NewButton.new()
var _tree := Tree.new()
## The headings that were folded or unfolded by hand.
var _folds := {}


func _init(desk: _Desk) -> void:
	_desk = desk
	custom_minimum_size.x = _Look.scaled(190)
	_new.picked.connect(_start)
	_filter.placeholder_text = "Filter"
	_filter.right_icon = _Look.icon("Search")
	_filter.clear_button_enabled = true
	_filter.text_changed.connect(_refill.unbind(1))
	add_child(_Look.row([_new, _Look.wide(_filter)]))
	_tree.hide_root = true
	_tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_tree.size_flags_vertical = SIZE_EXPAND_FILL
	_tree.item_selected.connect(_on_item_selected, CONNECT_DEFERRED)
	_tree.item_collapsed.connect(_on_item_collapsed)
	add_child(_tree)
	desk.checked.connect(_refill)
	desk.selected.connect(_follow_selection)


func _start(part: _Part, attributes: Dictionary) -> void:
	if _Desk.is_locked(_desk.files[0]):
		_Copying.offer(_desk, _start.bind(part, attributes))
		return
	_filter.clear()
	_Declarations.start(_desk, part, attributes)
	started.emit()


func _refill() -> void:
	_new.disabled = _desk.files.is_empty()
	var shelves := {}
	for part in _Part.root().parts:
		shelves[part.shelf] = []
	for listed in _desk.scene_parts:
		if _filter.text.is_empty() or _SceneParts.words_in(listed.object).containsn(_filter.text):
			shelves.get_or_add(_SceneParts.part_of(listed.object).shelf, []).append(listed)
	var declared := _Declarations.all(_desk).filter(_passes_filter)
	for element: Dictionary in declared:
		shelves.get_or_add(_Declarations.part_of(element).shelf, []).append(element)
	_tree.set_block_signals(true)
	_tree.clear()
	_tree.create_item()
	for shelf: String in shelves:
		if not shelves[shelf].is_empty():
			_add_shelf(shelf, shelves[shelf], declared.size() > MOST_UNFOLDED)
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
	# The scene's own come first, and are not to be hidden among a large storyworld's.
	var starts_folded: bool = is_crowded and not elements[0].has("object")
	heading.collapsed = _filter.text.is_empty() and _folds.get(shelf, starts_folded)
	for element: Dictionary in elements:
		var item := heading.create_child()
		if element.has("object"):
			_show_scene_part(item, element)
		else:
			_show_declaration(item, element)
		var own := _desk.findings.filter(_lies_in.bind(element))
		if not own.is_empty():
			item.set_custom_color(0, _Look.severity(own[0]))
			heading.set_custom_color(0, _Look.severity(own[0]))


func _show_declaration(item: TreeItem, element: Dictionary) -> void:
	item.set_text(0, _Declarations.title(element))
	item.set_icon(0, _Look.icon(_Declarations.part_of(element).icon))
	item.set_tooltip_text(0, "%s in %s" % [element.name, element.file])
	item.set_metadata(0, [element.file, element.address])
	if _Desk.is_locked(element.file) and not _Desk.is_locked(_desk.files[0]):
		item.set_custom_color(0, _Look.faint())


func _show_scene_part(item: TreeItem, listed: Dictionary) -> void:
	item.set_text(0, listed.title)
	item.set_icon(0, _Look.icon(_SceneParts.part_of(listed.object).icon))
	item.set_tooltip_text(0, "%s in the open scene" % listed.kind)
	item.set_metadata(0, [listed.object.get_instance_id()])
	item.add_button(0, _Look.icon("PackedScene"), -1, true, "It is in the open scene.")


func _lies_in(finding: Dictionary, element: Dictionary) -> bool:
	if element.has("object"):
		return finding.get("holder") == element.object
	var is_within: bool = element.address in ["", finding.address.get_slice("/", 0)]
	return finding.file == element.file and is_within


func _follow_selection() -> void:
	var place := [_desk.file, _desk.address]
	if is_instance_valid(_desk.object):
		place = [_desk.holder.get_instance_id()]
	_tree.set_block_signals(true)
	_tree.deselect_all()
	for heading in _tree.get_root().get_children():
		for item in heading.get_children():
			if item.get_metadata(0) == place:
				heading.collapsed = false
				item.select(0)
				_tree.scroll_to_item(item)
	_tree.set_block_signals(false)


func _on_item_selected() -> void:
	if _tree.get_selected() == null:
		return
	var place: Array = _tree.get_selected().get_metadata(0)
	if place[0] is String:
		_desk.select.callv(place)
	elif is_instance_id_valid(place[0]):
		_desk.select_in_scene(instance_from_id(place[0]), instance_from_id(place[0]))


func _on_item_collapsed(heading: TreeItem) -> void:
	_folds[heading.get_metadata(0)] = heading.collapsed
