extends Control
## Who was where, as a row of bars for each person.

const LEGEND := (
	"An outlined bar is someone's own word, and a filled one is a witness's. Red is disputed, "
	+ "and a line through it is not believed. The pale band is when something happened."
)
const NAME_WIDTH := 120.0
const LANE := 22.0
const GAP := 7.0
const FONT_SIZE := 14
const KEY_COLUMNS := 4
const DAY := 24 * 60
## The minutes shown on each side of an event whose time is known only roughly.
const MARGIN := 5
const DISPUTED := Color(1.0, 0.36, 0.32)

## Each has `rumour`, `from`, `until`, `place`, `colour`, `is_own`, `is_disputed` and `lane`.
var _rows: Dictionary[String, Array] = {}
var _bands: Array[Vector2i] = []
var _colours: Dictionary[String, Color] = {}
var _span := Vector2i.ZERO
var _first_minute := 0
## Where the rows end, and the key begins.
var _foot := 0.0
var _tips: Dictionary[Rect2, String] = {}


func _draw() -> void:
	_tips.clear()
	if _rows.is_empty():
		return
	var ink := get_theme_color("font_color", "Label")
	for band in _bands:
		var area := Rect2(_x(band.x), LANE, _x(band.y) - _x(band.x), _foot - LANE)
		draw_rect(area, Color(ink, 0.12))
	var step := 5 * ceili((_span.y - _span.x) / 40.0)
	for minute in range(_span.x + posmod(-_span.x - _first_minute, step), _span.y + 1, step):
		var clock := posmod(_first_minute + minute, DAY)
		draw_line(Vector2(_x(minute), LANE), Vector2(_x(minute), _foot), Color(ink, 0.15))
		_write(Vector2(_x(minute) - 18.0, 0.0), "%02d:%02d" % [clock / 60.0, clock % 60], 40.0, ink)
	var top := LANE + GAP
	for person in _rows:
		_write(Vector2(0.0, top), person, NAME_WIDTH - GAP, ink)
		for bar: Dictionary in _rows[person]:
			_draw_bar(bar, top + bar.lane * LANE, ink)
		top += _height_of(_rows[person])
		draw_line(Vector2(0.0, top - GAP / 2.0), Vector2(size.x, top - GAP / 2.0), Color(ink, 0.1))
	_draw_key(_foot, ink)


func _get_tooltip(at: Vector2) -> String:
	for area in _tips:
		if area.has_point(at):
			return _tips[area]
	return ""


## It shows one day: that of the latest event with a rough time, or else of the latest stay.
func show_rumours(world: NpcWorld, rumours: Array[Dictionary], pairs: Array[Dictionary]) -> void:
	_rows.clear()
	_bands.clear()
	_colours.clear()
	var stays := rumours.filter(func(it: Dictionary) -> bool: return it.is_whereabouts)
	var events := rumours.filter(_is_rough)
	if not stays.is_empty():
		var day: int = (events if events else stays).back().day
		var is_of_day := func(it: Dictionary) -> bool: return it.day == day
		_lay_out(world, stays.filter(is_of_day), events.filter(is_of_day), pairs)
	_foot = LANE + GAP
	for person in _rows:
		_foot += _height_of(_rows[person])
	custom_minimum_size.y = _foot + GAP + LANE * ceilf(_colours.size() / float(KEY_COLUMNS))
	queue_redraw()


func _is_rough(rumour: Dictionary) -> bool:
	return rumour.believed and not rumour.is_whereabouts and rumour.began < rumour.ended


func _lay_out(world: NpcWorld, stays: Array, events: Array, pairs: Array[Dictionary]) -> void:
	var all := stays + events
	all.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.began < b.began)
	_first_minute = _minute_of(all[0].time)
	_span = Vector2i(DAY, 0)
	for rumour: Dictionary in events if events else stays:
		var times := _times_of(rumour)
		_span = Vector2i(mini(_span.x, times.x - MARGIN), maxi(_span.y, times.y + MARGIN))
		if events and times not in _bands:
			_bands.append(times)
	var places := world.get_ids("place")
	for rumour: Dictionary in all.filter(func(it: Dictionary) -> bool: return it.is_whereabouts):
		var times := _times_of(rumour)
		var disputes := func(pair: Dictionary) -> bool:
			return rumour in pair.values() and pair.first.believed and pair.second.believed
		var bar := {
			"rumour": rumour,
			"from": times.x,
			"until": times.y,
			"place": _name(world, rumour.place),
			"colour": _colour_of(places.find(rumour.place)),
			"is_own": rumour.witness == rumour.actor,
			"is_disputed": pairs.any(disputes),
		}
		if times.y >= _span.x and times.x <= _span.y:
			_colours[bar.place] = bar.colour
			_add_bar(_rows.get_or_add(_name(world, rumour.actor), []), bar)


## Red is left for what is disputed.
func _colour_of(place: int) -> Color:
	return Color.from_hsv(0.1 + fposmod(place * 0.29, 0.75), 0.55, 0.9 if place % 2 else 0.7)


## Bars that say the same and touch become one. Others that overlap take separate lanes.
func _add_bar(row: Array, bar: Dictionary) -> void:
	var taken: Array[int] = []
	for other: Dictionary in row.filter(func(it: Dictionary) -> bool: return it.until >= bar.from):
		if _says_the_same(bar, other):
			other.until = maxi(other.until, bar.until)
			other.is_disputed = other.is_disputed or bar.is_disputed
			return
		if other.until > bar.from:
			taken.append(other.lane)
	bar.lane = 0
	while bar.lane in taken:
		bar.lane += 1
	row.append(bar)


func _says_the_same(one: Dictionary, other: Dictionary) -> bool:
	var gist := func(bar: Dictionary) -> Array:
		return [bar.place, bar.is_own, bar.rumour.believed, bar.rumour.alone]
	return gist.call(one) == gist.call(other)


func _draw_bar(bar: Dictionary, top: float, ink: Color) -> void:
	var area := Rect2(_x(bar.from), top, maxf(_x(bar.until) - _x(bar.from), 3.0), LANE - 3.0)
	draw_rect(area, Color(bar.colour, 0.12 if bar.is_own else 0.6))
	if bar.is_own or bar.is_disputed:
		draw_rect(area, DISPUTED if bar.is_disputed else bar.colour, false, 1.5)
	var words: String = bar.place + (", " + tr("alone") if bar.rumour.alone else "")
	if _width_of(words) + 6.0 < area.size.x:
		_write(area.position + Vector2(4.0, 0.0), words, area.size.x, ink)
	if not bar.rumour.believed:
		var middle := area.get_center().y
		draw_line(Vector2(area.position.x, middle), Vector2(area.end.x, middle), DISPUTED, 1.5)
	_tips[area] = bar.rumour.text


func _draw_key(top: float, ink: Color) -> void:
	var places := _colours.keys()
	for index in places.size():
		var width := size.x / KEY_COLUMNS
		var corner := Vector2(
			index % KEY_COLUMNS * width, top + floorf(index / float(KEY_COLUMNS)) * LANE
		)
		draw_rect(Rect2(corner + Vector2(0.0, 3.0), Vector2(14.0, 14.0)), _colours[places[index]])
		_write(corner + Vector2(20.0, 0.0), places[index], width - 20.0, ink)


func _width_of(words: String) -> float:
	var font := get_theme_font("font", "Label")
	return font.get_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, -1.0, FONT_SIZE).x


func _write(corner: Vector2, words: String, width: float, ink: Color) -> void:
	if width > 0.0:
		var font := get_theme_font("font", "Label")
		var start := corner + Vector2(0.0, FONT_SIZE)
		draw_string(font, start, words, HORIZONTAL_ALIGNMENT_LEFT, width, FONT_SIZE, ink)


func _x(minute: int) -> float:
	var share := clampf(inverse_lerp(_span.x, _span.y, minute), 0.0, 1.0)
	return lerpf(NAME_WIDTH, size.x - 24.0, share)


func _height_of(row: Array) -> float:
	var lanes: int = row.map(func(bar: Dictionary) -> int: return bar.lane).max() + 1
	return lanes * LANE + GAP


## In minutes from the earliest rumour.
func _times_of(rumour: Dictionary) -> Vector2i:
	var from := posmod(_minute_of(rumour.time) - _first_minute, DAY)
	return Vector2i(from, from + posmod(_minute_of(rumour.until) - _minute_of(rumour.time), DAY))


func _minute_of(time: String) -> int:
	return 60 * int(time.get_slice(":", 0)) + int(time.get_slice(":", 1))


func _name(world: NpcWorld, id: String) -> String:
	return world.get_display_name(id) if world.has_entity(id) else tr("unknown")
