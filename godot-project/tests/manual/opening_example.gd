extends Node
## Runs the example that a guide opens with, and collects what it gives.
##
## An opening has an [code]xml[/code] block, a [code]gdscript[/code] block or both. A script is run
## as a scene's root, and gives what it prints. A storyworld with no script is played with its cast,
## and gives its story. A [code]text[/code] block holds the first lines that it must give.
##
## An example that prints nothing says what to look for in a comment that readers do not see:
## [codeblock]
## <!-- test screen: Corvin -->    These words come up on the screen.
## <!-- test mistake: bred -->     The storyworld is refused, with these words.
## <!-- test explain: ann -->      The text block is this character's explanation.
## [/codeblock]

const Page := preload("page.gd")
const Printout := preload("printout.gd")

## What the page says that the example gives.
var promised := PackedStringArray()
## The word after [code]test[/code] in the comment, or an empty string.
var check := ""

var _subject := ""
var _storyworlds: Array[String]
var _scripts: Array[String]
var _world: NpcWorld
var _printout := Printout.new()
var _folder := "user://guide_%d/" % OS.get_process_id()


func _init(opening: String) -> void:
	_storyworlds = Page.blocks_in(opening, "xml")
	_scripts = Page.blocks_in(opening, "gdscript")
	promised = "".join(Page.blocks_in(opening, "text")).split("\n", false)
	var comment := RegEx.create_from_string("<!-- test (\\w+): (.+) -->").search(opening)
	if comment != null:
		check = comment.get_string(1)
		_subject = comment.get_string(2)
		promised = [" ".join(promised) if check == "explain" else _subject]


func _ready() -> void:
	DirAccess.make_dir_absolute(_folder)
	var file := ""
	if not _storyworlds.is_empty():
		# The page has its reader save the storyworld under its name.
		file = _storyworlds[0].get_slice('"', 1) + ".xml"
		FileAccess.open(_folder + file, FileAccess.WRITE).store_string(_storyworlds[0])
	OS.add_logger(_printout)
	if _scripts.is_empty():
		_play(_folder + file)
	else:
		var source := _scripts[0].replace("user://", _folder)
		_run(source.replace('"res://%s"' % file, '"%s"' % (_folder + file)))


func _exit_tree() -> void:
	OS.remove_logger(_printout)
	for file in DirAccess.get_files_at(_folder):
		DirAccess.remove_absolute(_folder + file)
	DirAccess.remove_absolute(_folder)


## What keeps the example from being run, or an empty string.
func get_fault() -> String:
	if _storyworlds.size() > 1 or _scripts.size() > 1:
		return "it has two blocks of one language"
	if _storyworlds.is_empty() and _scripts.is_empty():
		return "it has no xml or gdscript block"
	if not _storyworlds.is_empty() and not _storyworlds[0].begins_with("<storyworld name="):
		return "its storyworld is not whole"
	if not _scripts.is_empty() and not _scripts[0].begins_with("extends "):
		return "its script is not whole"
	return "it has no text block to say what it gives" if "".join(promised) == "" else ""


## What it has given so far, up to as many lines as are promised.
func get_lines() -> PackedStringArray:
	match check:
		"screen":
			return [_subject] if _subject in _read_screen() else []
		"mistake":
			return [_subject] if _subject in "\n".join(_world.get_problems()) else []
		"explain":
			return [_explain()] if _world.get_tick() > 0 else []
	return _printout.get_lines().slice(0, promised.size())


func _play(storyworld: String) -> void:
	_world = NpcWorld.new()
	_world.storyworld = storyworld
	_world.include_cast = true
	_world.event_happened.connect(_tell)
	add_child(_world)


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		print(event.time, "  ", event.text)


func _run(source: String) -> void:
	var script := GDScript.new()
	script.source_code = source
	if script.reload() == OK:
		add_child(script.new())


func _explain() -> String:
	var brain := NpcBrain.new()
	brain.character_id = _subject
	_world.add_child(brain)
	var explanation := " ".join(brain.explain().split("\n", false))
	brain.free()
	return explanation


## It goes through internal children too, since the addon's panels are made of those.
func _read_screen(node: Node = self) -> String:
	var words := ""
	if node is Control and node.is_visible_in_tree() and "text" in node:
		words = (node.get_parsed_text() if node is RichTextLabel else node.text) + "\n"
	elif node is Tree and node.is_visible_in_tree() and node.get_root() != null:
		for row: TreeItem in node.get_root().get_children():
			words += row.get_text(0) + "\n"
	for child in node.get_children(true):
		words += _read_screen(child)
	return words
