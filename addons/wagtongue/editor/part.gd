@tool
extends RefCounted
## What the schema says of one element or attribute. Every form is built from these.

const _Part := preload("part.gd")

static var _root: _Part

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
var parts: Array[_Part] = []


## The root of a storyworld, whose parts are the declarations.
static func root() -> _Part:
	if _root == null:
		_root = described(NpcWorkbench.get_schema())
	return _root


## From one of the dictionaries that `NpcWorkbench` gives.
static func described(description: Dictionary) -> _Part:
	var made := _Part.new()
	for property: String in description:
		if property != "parts":
			made.set(property, description[property])
	for inner: Dictionary in description.parts:
		made.parts.append(described(inner))
	return made


## A name in the spelling that tells elements apart.
static func plain(written: String) -> String:
	return written.replace("-", "").replace("_", "").to_lower()


## Stands for what is not described, so that nothing in a file is hidden.
static func stranger(written: String, as_attribute: bool, holding: String = "text") -> _Part:
	var made := _Part.new()
	made.name = written
	made.is_attribute = as_attribute
	made.holds = holding
	return made


func copy() -> _Part:
	var made := _Part.new()
	for property in get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			made.set(property.name, get(property.name))
	made.parts = parts.duplicate()
	return made


func find(written: String, as_attribute: bool) -> _Part:
	for part in parts:
		if part.is_attribute == as_attribute and plain(part.name) == plain(written):
			return part
	return null


func title() -> String:
	var words := name.replace("-", " ").replace("_", " ").to_lower()
	return words.left(1).to_upper() + words.substr(1)


## The first sentence of its help, for a blank field.
func hint() -> String:
	return help.get_slice(". ", 0).trim_suffix(".")
