@tool
extends RefCounted
## What `elements.xml` says of one element or attribute. Every form is built from these.

const Part := preload("part.gd")

static var _root: Part

var name := ""
var help := ""
var is_attribute := false
## `text`, `expression`, `words`, `flag`, the name of one of the storyworld's lists, or nothing.
var holds := ""
var choices: PackedStringArray = []
## For a trait, its limits and default.
var fact := {}
var is_list := false
## Whether it has a field even while it is left out.
var is_shown := false
var may_repeat := false
## For a declaration: its heading in the browser, and its icon.
var shelf := ""
var icon := "Object"
## `character`, `place` or `object`, if it also takes the starting values of one.
var sheet := ""
## From a title in the New menu to the attributes that such an element starts with.
var starters := {}
var parts: Array[Part] = []


## The root of a storyworld, whose parts are the declarations.
static func root() -> Part:
	if _root == null:
		var script: Script = Part
		var path := script.resource_path.get_base_dir().path_join("elements.xml")
		var reader := NpcDraft.new()
		reader.open(path)
		var shared := {}
		_root = Part.new()
		_root.name = "storyworld"
		_root._read_parts(reader.get_element(path, ""), shared)
	return _root


## A name in the spelling that tells elements apart.
static func plain(written: String) -> String:
	return written.replace("-", "").replace("_", "").to_lower()


## Stands for what is not described, so that nothing in a file is hidden.
static func stranger(written: String, as_attribute: bool, holding: String = "text") -> Part:
	var made := Part.new()
	made.name = written
	made.is_attribute = as_attribute
	made.holds = holding
	return made


func copy() -> Part:
	var made := Part.new()
	for property in get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			made.set(property.name, get(property.name))
	made.parts = parts.duplicate()
	return made


func find(written: String, as_attribute: bool) -> Part:
	for part in parts:
		if part.is_attribute == as_attribute and plain(part.name) == plain(written):
			return part
	return null


## The nearest element of a name, at any depth.
func search(element: String) -> Part:
	var found := find(element, false)
	for part in parts:
		found = found if found != null else part.search(element)
	return found


func title() -> String:
	var words := name.replace("-", " ").replace("_", " ").to_lower()
	return words.left(1).to_upper() + words.substr(1)


## The first sentence of its help, for a blank field.
func hint() -> String:
	return help.get_slice(". ", 0).trim_suffix(".")


func _read_parts(element: Dictionary, shared: Dictionary) -> void:
	for child: Dictionary in element.children:
		var given: Dictionary = child.attributes
		if child.name == "use":
			parts.append_array(shared[given.name])
		elif child.name == "new":
			starters[child.text] = given
		elif child.name == "shared":
			var group := Part.new()
			group._read_parts(child, shared)
			shared[given.name] = group.parts
		else:
			var part := Part.new()
			part._read(child, shared)
			parts.append(part)


func _read(element: Dictionary, shared: Dictionary) -> void:
	var given: Dictionary = element.attributes
	name = given.name
	help = element.text.replace("\n", " ")
	is_attribute = element.name == "attribute"
	holds = given.get("holds", "text" if is_attribute else "")
	choices = given.get("choices", "").split(" ", false)
	var marks: PackedStringArray = given.get("is", "").split(" ")
	is_list = "list" in marks
	is_shown = "shown" in marks
	may_repeat = "many" in marks or given.has("shelf")
	shelf = given.get("shelf", "")
	icon = given.get("icon", icon)
	sheet = given.get("sheet", "")
	_read_parts(element, shared)
