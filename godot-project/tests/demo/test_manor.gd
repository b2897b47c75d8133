extends EngineTest
## The whodunit example, played through its buttons and read from its screen.

var example: Control
var notebook: NpcNotebook


func before_each() -> void:
	example = load("res://examples/manor/manor.tscn").instantiate()
	example.case_number = 2
	add_child(example)
	notebook = example.get_node("%Notebook")
	await frames(2)


func test_the_inspector_arrives_knowing_nothing() -> void:
	assert_contains(text_of(notebook), "Nothing yet.")
	assert_false("Accuse" in text_of(example))


func test_the_case_can_be_solved_from_what_is_on_the_screen() -> void:
	await picture("manor-opening")
	choose("Search a room")
	for room in 8:
		press(room)
	choose("Back")
	choose("Question someone")
	for question: String in ["What did you notice", "Where were you", "Who else"]:
		ask_everyone(question)
	for page: String in NpcNotebook.Page:
		notebook.page = NpcNotebook.Page[page]
		await picture("notebook-" + page.to_lower())
	assert_contains(text_of(notebook), "alone from")

	var suspicion: Array[int] = []
	for guest in 7:
		suspicion.append(await suspicion_of(guest))
	notebook.page = NpcNotebook.Page.TIMELINE
	choose("Back")
	choose("Accuse someone")
	press(suspicion.find(suspicion.max()))
	assert_eq(example.get_node("%Heading").text, "Solved")
	await picture("manor-solved")

	choose("Another case")
	notebook.page = NpcNotebook.Page.TESTIMONY
	await frames(4)
	assert_contains(text_of(notebook), "Nothing yet.")


## A point each for the cloth, the smell, and a lie with no lesser secret behind it.
func suspicion_of(guest: int) -> int:
	var looks: String = example.get_node("%Choices").get_child(guest).text
	press(guest)
	choose("That is not what I have heard")
	var said: String = example.get_node("%Words").text
	var caught: String = example.get_node("%Heading").text + " gave a false account"
	notebook.page = NpcNotebook.Page.TESTIMONY
	await picture("manor-confronting-%d" % guest)
	choose("That will be all")
	var notes := text_of(notebook)
	return (
		int("thread of " + looks.get_slice(", in ", 1).get_slice(",", 0) in notes)
		+ int("smelt of " + looks.get_slice("smells of ", 1) in notes)
		+ int(caught in notes and "cellar" not in said and "attic" not in said)
	)


func ask_everyone(question: String) -> void:
	for guest in 7:
		press(guest)
		choose(question)
		choose("That will be all")


func press(index: int) -> void:
	example.get_node("%Choices").get_child(index).pressed.emit()


func choose(words: String) -> void:
	var is_it := func(button: Button) -> bool: return words in button.text
	var index := example.get_node("%Choices").get_children().find_custom(is_it)
	if assert_true(index >= 0, "there is no choice of " + words):
		press(index)


func text_of(panel: Control) -> String:
	var lines := PackedStringArray()
	for node in panel.find_children("*", "Control", true, false):
		if node.is_visible_in_tree() and "text" in node:
			lines.append(node.text)
	return "\n".join(lines)


func picture(title: String) -> void:
	await frames(4)
	var folder := OS.get_environment("WAGTONGUE_SCREENSHOTS")
	if folder != "" and DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join(title + ".png"))
