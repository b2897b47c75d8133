@tool
extends VBoxContainer
## The selected declaration, as fields.

const _Look := preload("../look.gd")
const _Menu := preload("../menu.gd")
const _Part := preload("../part.gd")
const _Field := preload("../fields/field.gd")
const _Card := preload("card.gd")
const _Desk := preload("desk.gd")
const _Declarations := preload("declarations.gd")
const _Copying := preload("copying.gd")
const _SceneForm := preload("scene_form.gd")

var desk: _Desk
## Whether the declaration is a built-in storyworld's.
var is_locked := false

## By address and attribute. One with no attribute holds the element's text.
var _fields := {}
## The attributes that were asked for, and are still blank.
var _revealed := {}
var _showing := ""
var _heading := VBoxContainer.new()
var _scroll := ScrollContainer.new()
var _scene_form: _SceneForm


func _init(open: _Desk) -> void:
	name = "Edit"
	desk = open
	_scene_form = _SceneForm.new(desk)
	desk.selected.connect(_rebuild)
	desk.checked.connect(_show_findings)
	_scroll.size_flags_vertical = SIZE_EXPAND_FILL
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.follow_focus = true
	add_child(_heading)
	add_child(_scroll)
	add_child(_scene_form)


## Has a field edit an attribute, or with none the text, and show its mistakes.
func bind(field: _Field, address: String, attribute: String) -> void:
	_fields[_key(address, attribute)] = field
	field.edited.connect(func(value: String) -> void: desk.type(address, attribute, value))
	if is_locked:
		field.lock()


## A place for the mistakes of an element that has no text.
func notice(address: String) -> _Field:
	_fields[_key(address, "")] = _Field.new()
	return _fields[_key(address, "")]


func find_field(address: String, attribute: String) -> _Field:
	return _fields.get(_key(address, attribute))


func reveal(address: String, attribute: String) -> void:
	_revealed[_key(address, attribute)] = true
	_rebuild()
	focus(address, attribute)


func is_revealed(address: String, attribute: String) -> bool:
	return _key(address, attribute) in _revealed


func focus(address: String, attribute: String) -> void:
	var field := find_field(address, attribute)
	if field != null and field.get_input() != null and is_visible_in_tree():
		field.get_input().grab_focus()


func _key(address: String, attribute: String) -> String:
	return "%s %s" % [address, _Part.plain(attribute)]


func _rebuild() -> void:
	if _showing != desk.file + desk.address:
		_showing = desk.file + desk.address
		_revealed.clear()
		_scroll.scroll_vertical = 0
	_fields.clear()
	_Look.empty(_heading)
	_Look.empty(_scroll)
	_scroll.visible = not is_instance_valid(desk.object)
	if not _scroll.visible:
		return
	is_locked = _Desk.is_locked(desk.file)
	var element := desk.draft.get_element(desk.file, desk.address)
	if element.is_empty():
		var advice := "Choose something on the left, or make something with New."
		_heading.add_child(_Look.paragraph(advice, _Look.faint()))
		return
	var part := _Declarations.part_of(element)
	var general := notice(desk.address)
	var card := _Card.new(self, part, element, 0)
	_heading.add_child(_title_row(part, element, card))
	_heading.add_child(_Look.paragraph(element.note if element.note else part.help, _Look.faint()))
	_heading.add_child(general)
	_scroll.add_child(_Look.wide(card))
	_show_findings()


func _title_row(part: _Part, element: Dictionary, card: _Card) -> HFlowContainer:
	var picture := TextureRect.new()
	picture.texture = _Look.icon(part.icon)
	picture.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	var title := _Look.label(part.title())
	title.theme_type_variation = "HeaderMedium"
	var origin := _Look.label(desk.file)
	origin.modulate.a = 0.6
	origin.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	var row := HFlowContainer.new()
	for control: Control in [picture, title, _Look.wide(origin)]:
		row.add_child(control)
	var other := desk.file.get_base_dir().path_join(_Declarations.attribute(element, "file"))
	if other in desk.files and not desk.is_storyworld(other):
		row.add_child(_Look.button("Its file", "File", desk.select.bind(other, "")))
	if not is_locked:
		row.add_child(_Menu.new("Add", "Add", card.offer_parts))
		if desk.address:
			row.add_child(_Look.button("Duplicate", "Duplicate", _duplicate))
			row.add_child(_Look.button("Delete", "Remove", desk.remove.bind(desk.address)))
	elif part.find("replaces", true) != null and "name" in element.attributes:
		var override := _Look.button("Override", "Override", desk.override)
		override.visible = not _Desk.is_locked(desk.files[0])
		override.tooltip_text = "Copies it into your own storyworld, where it can be changed."
		row.add_child(override)
	if is_locked and _Desk.is_locked(desk.files[0]):
		var within := desk.file.trim_prefix(desk.files[0].get_base_dir() + "/")
		var reselect := _select_in_copy.bind(within, desk.address)
		row.add_child(_Look.button("Edit a copy", "Duplicate", _Copying.offer.bind(desk, reselect)))
	return row


func _select_in_copy(file: String, address: String) -> void:
	desk.select(desk.files[0].get_base_dir().path_join(file), address)


func _duplicate() -> void:
	desk.declare(desk.file, desk.draft.get_xml(desk.file, desk.address))


## Each goes under its own field, or else under the nearest element above it.
func _show_findings() -> void:
	var shares := {}
	for finding in desk.findings:
		var at: String = finding.address
		var key := _key(at, finding.attribute)
		while not key in _fields and not key == _key("", ""):
			key = _key(at, "")
			at = at.get_base_dir() if "/" in at else ""
		if finding.file == desk.file:
			shares.get_or_add(key, []).append(finding)
	for key: String in _fields:
		_fields[key].show_findings(shares.get(key, []))
