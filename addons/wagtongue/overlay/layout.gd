extends RefCounted
## Works out where each ring, token, label and bubble goes on the screen, so that no words overlap.

const _Mark := preload("mark.gd")
const _Lens := preload("lens.gd")
const _Bubbles := preload("bubbles.gd")

const NAME_SIZE := 15
const NOTE_SIZE := 13
const BUBBLE_SIZE := 16
const BUBBLE_WIDTH := 230.0
const BUBBLE_PADDING := Vector2(9.0, 6.0)
const TAIL := 12.0
## A token keeps to these heights however near or far the camera is.
const SHORTEST_TOKEN := 18.0
const TALLEST_TOKEN := 90.0
## How many lines a name may drop to clear those beside it.
const MOST_DROPS := 3
## A place's name comes down this far into view, which clears the editor's ruler.
const RULER := 18.0
const PLACE_COLOUR := Color(0.86, 0.92, 0.82)
## How much shows of a place's name while someone is over it.
const FADED := 0.15
const NOTE_COLOUR := Color(0.93, 0.93, 0.93)

## Each is a place's edge.
var rings: Array[PackedVector2Array] = []
## Each has a `mark`, its `feet` and its `rect`.
var tokens: Array[Dictionary] = []
## Each has `text`, `rect`, `size` and `colour`.
var labels: Array[Dictionary] = []
## Each has a `bubble`, its `rect`, `heading` and `words`, and the `mouth` that it points to.
var speech: Array[Dictionary] = []

var _lens: _Lens
var _screen: Rect2
var _font: Font
var _people: Dictionary[String, Dictionary] = {}
var _taken: Array[Rect2] = []


func _init(lens: _Lens, screen: Rect2, font: Font) -> void:
	_lens = lens
	_screen = screen
	_font = font


## Places are labelled first and apart from people, so that their names hold still.
func add_places(marks: Array[_Mark]) -> void:
	var in_view := marks.filter(func(mark: _Mark) -> bool: return not mark.is_person())
	in_view = in_view.filter(_is_in_view)
	for mark: _Mark in in_view:
		if mark.kind == _Mark._Kind.PLACE:
			_add_ring(mark)
	for mark: _Mark in in_view:
		if mark.kind == _Mark._Kind.OBJECT:
			var feet := _lens.project(mark)
			tokens.append({"mark": mark, "feet": feet, "rect": Rect2(feet, Vector2.ZERO).grow(4.0)})
			_add_label(mark.title, feet + Vector2(0.0, 5.0), NOTE_SIZE, PLACE_COLOUR, MOST_DROPS)
	_taken.clear()


## [param height] is how tall they are, in metres.
func add_people(marks: Array[_Mark], height: float, has_names: bool, has_notes: bool) -> void:
	var of_places := labels.duplicate()
	var people: Array[Dictionary] = []
	for mark in marks:
		if mark.is_person() and _is_in_view(mark):
			var feet := _lens.project(mark)
			var tall := _lens.metre_at(mark) * height
			tall = tall if mark.has_art else clampf(tall, SHORTEST_TOKEN, TALLEST_TOKEN)
			var rect := Rect2(feet - Vector2(0.25, 1.0) * tall, Vector2(0.5, 1.0) * tall)
			people.append({"mark": mark, "feet": feet, "rect": rect})
			_people[mark.id] = people[-1]
	# The foremost is drawn last, and labelled first.
	people.sort_custom(_is_behind)
	tokens.append_array(people)
	people.reverse()
	for person in people:
		var mark: _Mark = person.mark
		var top: Vector2 = person.feet + Vector2(0.0, 2.0)
		if has_names:
			var title := tr("You") if mark.kind == _Mark._Kind.PLAYER else mark.title
			if not _add_label(title, top, NAME_SIZE, mark.get_colour().lightened(0.5), MOST_DROPS):
				continue
			top.y = labels[-1].rect.end.y
		person["note_top"] = top
	for person in people:
		if has_notes and person.mark.note != "" and "note_top" in person:
			_add_label(person.mark.note, person.note_top, NOTE_SIZE, NOTE_COLOUR, 0)
	var in_front := _taken + people.map(func(person: Dictionary) -> Rect2: return person.rect)
	for label: Dictionary in of_places:
		if in_front.any(label.rect.intersects):
			label.colour.a = FADED


## Puts a bubble over its teller, clear of the player, the other bubbles and [param avoided].
func add_bubble(bubble: _Bubbles._Bubble, heading: String, avoided: Array[Rect2]) -> void:
	if bubble.teller not in _people:
		return
	var words := bubble.words.left(1).to_upper() + bubble.words.substr(1) + "."
	var size := _font.get_multiline_string_size(
		words, HORIZONTAL_ALIGNMENT_LEFT, BUBBLE_WIDTH, BUBBLE_SIZE
	)
	var heading_size := _font.get_string_size(heading, HORIZONTAL_ALIGNMENT_LEFT, -1, NOTE_SIZE)
	size = Vector2(clampf(heading_size.x, size.x, BUBBLE_WIDTH), size.y + heading_size.y)
	var teller: Rect2 = _people[bubble.teller].rect
	var mouth := Vector2(teller.get_center().x, teller.position.y - 2.0)
	var obstacles := avoided.duplicate()
	for said in speech:
		obstacles.append(said.rect.grow(2.0))
	for person: Dictionary in _people.values():
		if person.mark.kind == _Mark._Kind.PLAYER or person.mark.id == bubble.teller:
			obstacles.append(person.rect)
	var slots := _slots(mouth, size + 2.0 * BUBBLE_PADDING)
	for slot: int in [bubble.slot] + range(slots.size()):
		if not obstacles.any(slots[slot].intersects):
			bubble.slot = slot
			var said := {"bubble": bubble, "rect": slots[slot], "mouth": mouth, "words": words}
			speech.append(said.merged({"heading": heading}))
			return


func has_person(id: String) -> bool:
	return id in _people and _screen.intersects(_people[id].rect)


## Above the teller if there is room, else to one side, else a row higher.
func _slots(mouth: Vector2, size: Vector2) -> Array[Rect2]:
	var above := -TAIL - size.y
	var corners: Array[Vector2] = []
	for share: float in [0.5, 0.9, 0.1]:
		corners.append(Vector2(-share * size.x, above))
	for gap: float in [2.0 * TAIL, 6.0 * TAIL]:
		for top: float in [above, -TAIL / 2.0]:
			corners.append_array([Vector2(gap, top), Vector2(-gap - size.x, top)])
	for share: float in [0.5, 1.0, 0.0]:
		corners.append(Vector2(-share * size.x, above - size.y - TAIL / 2.0))
	var slots: Array[Rect2] = []
	for corner in corners:
		slots.append(Rect2((mouth + corner).clamp(_screen.position, _screen.end - size), size))
	return slots


## Nobody is in front of the player.
func _is_behind(one: Dictionary, other: Dictionary) -> bool:
	if one.mark.kind != other.mark.kind:
		return other.mark.kind == _Mark._Kind.PLAYER
	return one.feet.y < other.feet.y


func _is_in_view(mark: _Mark) -> bool:
	var centre := _lens.project(mark)
	if mark.is_hidden() or not centre.is_finite():
		return false
	return _screen.grow(maxf(mark.radius, 2.0) * _lens.metre_at(mark)).has_point(centre)


func _add_ring(mark: _Mark) -> void:
	var ring := _lens.ring(mark)
	var top := _lens.project(mark)
	if not ring.is_empty():
		rings.append(ring)
	for index in range(0, ring.size(), 4):
		top.y = minf(top.y, ring[index].y)
	# Inside its edge it cannot be taken for a neighbour's, but there it would cover any art.
	top.y += -_font.get_height(NAME_SIZE) if mark.has_art else 6.0
	top.y = maxf(top.y, minf(_screen.position.y + RULER, _lens.project(mark).y))
	_add_label(mark.title, top, NAME_SIZE, PLACE_COLOUR, 0)


## Returns whether there was room for it.
func _add_label(text: String, top: Vector2, size: int, colour: Color, drops: int) -> bool:
	var extent := _font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size)
	var rect := Rect2(top - Vector2(0.5 * extent.x, 0.0), extent)
	for _drop in drops + 1:
		var in_the_way := _taken.filter(rect.grow_individual(3.0, -0.5, 3.0, -0.5).intersects)
		if in_the_way.is_empty():
			_taken.append(rect)
			labels.append({"text": text, "rect": rect, "size": size, "colour": colour})
			return true
		rect.position.y = in_the_way[0].end.y
	return false
