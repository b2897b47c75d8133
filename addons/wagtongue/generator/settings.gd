@tool
extends HFlowContainer
## What to generate.

## A setting has a new value.
signal changed

const ORIENTATIONS: Array[String] = ["good", "bad", "random"]

## A built-in name or a path.
var storyworld := LineEdit.new()
## Its first choice is a mix.
var stereotype := OptionButton.new()
## Its first choice leaves it to the stereotype.
var orientation := OptionButton.new()
## The size of a batch.
var count := _spin_box(1, 200, 12)
## The seed.
var batch := _spin_box(1, 1_000_000, 1)
## How long looks are bred for.
var generations := _spin_box(0, 100, NpcGenerator.new().generations)


func _init() -> void:
	storyworld.custom_minimum_size.x = 130 * EditorInterface.get_editor_scale()
	storyworld.placeholder_text = "village"
	storyworld.editing_toggled.connect(changed.emit.unbind(1))
	stereotype.add_item("a mix")
	for choice: String in ["as usual"] + ORIENTATIONS:
		orientation.add_item(choice)
	_add("Storyworld", storyworld, "A built-in storyworld's name, or the path of an XML file.")
	_add("Stereotype", stereotype, "It gives the ranges of traits and possessions.")
	_add("Orientation", orientation, "Which target the abilities are bred toward.")
	_add("Count", count, "How many to make.")
	_add("Seed", batch, "The same seed makes the same characters.")
	_add("Generations", generations, "With more, looks keep closer to your picks.")
	for list: OptionButton in [stereotype, orientation]:
		list.item_selected.connect(changed.emit.unbind(1))
	for box: SpinBox in [count, batch, generations]:
		box.value_changed.connect(changed.emit.unbind(1))


## Sets a generator up, and offers the stereotypes that its storyworld has now.
func apply(generator: NpcGenerator) -> void:
	generator.storyworld = storyworld.text.strip_edges()
	var names := generator.get_stereotypes()
	var chosen := names.find(stereotype.text) if stereotype.selected > 0 else -1
	stereotype.item_count = 1
	for choice in names:
		stereotype.add_item(choice)
	stereotype.select(chosen + 1)
	generator.stereotype = names[chosen] if chosen >= 0 else ""
	generator.orientation = orientation.text if orientation.selected > 0 else ""
	generator.seed = int(batch.value)
	generator.generations = int(generations.value)


func _add(title: String, field: Control, hint: String) -> void:
	var label := Label.new()
	label.text = title
	field.tooltip_text = hint
	var pair := HBoxContainer.new()
	pair.add_child(label)
	pair.add_child(field)
	add_child(pair)


static func _spin_box(least: int, most: int, value: int) -> SpinBox:
	var box := SpinBox.new()
	box.min_value = least
	box.max_value = most
	box.value = value
	return box
