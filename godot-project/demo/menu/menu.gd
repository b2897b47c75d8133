class_name DemoMenu
extends CanvasLayer
## Pauses the game, and leads to its saves and to the demo's other scenes.

const SCENE := "res://demo/menu/menu.tscn"
const SHOWS: Array[Dictionary] = [
	{
		"title": "The village",
		"path": "res://demo/village.tscn",
		"about": "Start afresh as a stranger among ten villagers, who trade, feud, gossip and lie.",
	},
	{
		"title": "The crowd",
		"path": "res://demo/crowd/crowd.tscn",
		"about": "A whole town of generated people, each with a mind of their own.",
	},
	{
		"title": "The mainframe",
		"path": "res://demo/mainframe/mainframe.tscn",
		"about": "One quest with four routes. Fail at one, and the quest log finds you another.",
	},
	{
		"title": "Other storyworlds",
		"path": "res://demo/viewer/viewer.tscn",
		"about":
		"Watch any storyworld, your own too. Follow someone, move things, and give advice.",
	},
]

var _focused_before: Control


func _ready() -> void:
	hide()
	add_entry("Resume", "Back to the story.", close)
	for entry in SHOWS:
		add_entry(entry.title, entry.about, _go_to.bind(entry.path))
	add_entry("Quit", "Leave the demo.", get_tree().quit)


func _unhandled_input(event: InputEvent) -> void:
	Controls.notice(event)
	if not visible and Controls.is_shortcut(event, &"menu", self):
		open()
	elif visible and (event.is_action_pressed("menu") or event.is_action_pressed("ui_cancel")):
		get_viewport().set_input_as_handled()
		close()


## Adds a button, at the end unless [param index] says where.
func add_entry(title: String, about: String, on_chosen: Callable, index: int = -1) -> Button:
	var entry := Button.new()
	entry.text = title
	entry.alignment = HORIZONTAL_ALIGNMENT_LEFT
	entry.custom_minimum_size.y = 38.0
	entry.add_theme_font_size_override("font_size", 18)
	entry.pressed.connect(on_chosen)
	entry.mouse_entered.connect(entry.grab_focus)
	entry.focus_entered.connect(%About.set_text.bind(about))
	%Entries.add_child(entry)
	%Entries.move_child(entry, index)
	return entry


func open() -> void:
	_focused_before = get_viewport().gui_get_focus_owner()
	get_tree().paused = true
	show()
	(%Entries.get_child(0) as Button).grab_focus()


func close() -> void:
	if not visible:
		return
	hide()
	get_viewport().gui_release_focus()
	get_tree().paused = false
	if is_instance_valid(_focused_before) and _focused_before.is_visible_in_tree():
		_focused_before.grab_focus()


func _go_to(path: String) -> void:
	close()
	var tree := get_tree()
	if tree.change_scene_to_file(path) == OK:
		tree.root.child_entered_tree.connect(DemoMenu._furnish, CONNECT_ONE_SHOT)


## Gives a scene that has no menu of its own a way back. As the first child, it hears keys last.
static func _furnish(scene: Node) -> void:
	await scene.ready
	if not scene.has_node("Menu"):
		var menu: Node = load(SCENE).instantiate()
		scene.add_child(menu)
		scene.move_child(menu, 0)
