extends ColorRect
## The player takes the inspector's part in the built-in storyworld `manor`. Nothing here reads the
## truth: it only passes on what the inspector finds and is told.

## The evening is played out in stretches of this many ticks.
const STRETCH := 25
const OPENING := (
	"Lord Harrow has been found dead, and seven people have been kept from their beds. One of "
	+ "them did it, and will lie. Others may lie for reasons of their own.\n\nFind the body, ask "
	+ "everyone where they were, and put it to those whose stories do not fit. You can accuse "
	+ "only once."
)

## The case to play. At 0, each run has a new one.
@export var case_number := 0

var _searched: Array[String] = []
## What has just been put to a witness, one line for each answer.
var _challenges: Array[String] = []
var _brains: Dictionary[String, NpcBrain] = {}

@onready var _world: NpcWorld = $World
@onready var _me: NpcBrain = $World/Inspector


func _ready() -> void:
	_world.event_happened.connect(_on_event)
	for id in _world.get_ids("guest"):
		_brains[id] = NpcBrain.new()
		_brains[id].character_id = id
		_world.add_child(_brains[id])
	_begin(case_number)


func _begin(number: int) -> void:
	_searched.clear()
	_world.restart(number if number > 0 else randi_range(1, 99999))
	while _me.get_fact("place") == "station" and _world.get_ending() == "":
		_world.advance(STRETCH)
	%Notebook.refresh()
	if _world.get_ending() == "":
		_show_options(OPENING)


func _show(heading: String, words: String, choices: Array) -> void:
	%Heading.text = heading
	%Words.text = words
	%Choices.offer(choices)


func _show_options(words := "What next?") -> void:
	var choices := [["Search a room", _list_rooms], ["Question someone", _list_guests]]
	if not _killing().is_empty():
		choices.append(["Accuse someone", _list_suspects])
	_show("Harrowgate, case %d" % _world.seed, words, choices)


func _list_rooms(heading := "Search a room", words := "Which one?") -> void:
	var choices := []
	for room in _world.get_ids("room"):
		var label := _name(room) + (" (searched)" if room in _searched else "")
		choices.append([label, _search.bind(room)])
	_show(heading, words, choices + [["Back", _show_options]])


func _search(room: String) -> void:
	_searched.append(room)
	var lines := PackedStringArray()
	for trace in _me.examine(room):
		lines.append("%s: %s." % [_name(trace.witness), trace.text])
	_list_rooms(_name(room), "\n\n".join(lines) if lines else "There is nothing out of place.")


func _list_guests() -> void:
	_show("Question someone", "Whom?", _guests(_question) + [["Back", _show_options]])


func _list_suspects() -> void:
	var words := "There is no taking it back."
	_show("Accuse someone", words, _guests(_accuse) + [["Not yet", _show_options]])


## A choice for each guest, with what anyone can tell of them.
func _guests(on_chosen: Callable) -> Array:
	var choices := []
	for id in _brains:
		var looks := [_brains[id].get_fact("wears"), _brains[id].get_fact("smells_of")]
		var label := "%s, in %s, smells of %s" % ([_name(id)] + looks.map(_world.get_display_name))
		choices.append([label, on_chosen.bind(id)])
	return choices


func _question(id: String, words := '"Ask what you must, Inspector."') -> void:
	var guest := _brains[id]
	var questions := [["What did you notice this evening?", _news_of.bind(guest), "Nothing more."]]
	var killing := _killing()
	if not killing.is_empty():
		var from := _hour_of(killing.time)
		var until := _hour_of(killing.until)
		var when := "Where were you between %s and %s?" % [killing.time, killing.until]
		var earlier := guest.ask_where.bind(_me, fposmod(from - 0.5, 24.0), from)
		questions += [
			[when, guest.ask_where.bind(_me, from, until), "I could not say."],
			["Who else was there?", guest.ask_who.bind(_me, from, until), "I saw nobody."],
			["And where were you before that?", earlier, "I could not say."],
			["That is not what I have heard.", guest.confront.bind(_me), "You have nothing on me."],
		]
	var choices := questions.map(func(it: Array) -> Array: return [it[0], _ask.bind(id, it)])
	_show(_name(id), words, choices + [["That will be all.", _list_guests]])


## A question is its words, the call that asks it, and what is said if there is no answer.
func _ask(id: String, question: Array) -> void:
	var lines := PackedStringArray()
	for answer: Dictionary in question[1].call():
		var challenge: String = "" if _challenges.is_empty() else _challenges.pop_front()
		lines.append('%s"%s"' % [challenge, answer.text])
	_challenges.clear()
	_question(id, "\n\n".join(lines) if lines else '"%s"' % question[2])


func _news_of(guest: NpcBrain) -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	var answers := guest.ask(_me)
	while not answers.is_empty():
		all += answers
		answers = guest.ask(_me)
	return all


func _accuse(id: String) -> void:
	var charge := _killing()
	charge.actor = id
	_me.accuse(charge)
	_world.advance(1)


func _on_event(event: Dictionary) -> void:
	if event.kind == "confronted":
		_challenges.append(event.text + "\n")
	elif event.kind == "confessed":
		_challenges[-1] += "%s gave way: " % _name(event.actor)
	elif event.kind == "ended":
		_show(event.ending.capitalize(), event.text, [["Another case", _begin.bind(0)]])


func _killing() -> Dictionary:
	var known := _me.get_rumours().filter(func(it: Dictionary) -> bool: return it.news == "killing")
	return known.back() if known else {}


func _hour_of(time: String) -> float:
	return int(time.get_slice(":", 0)) + int(time.get_slice(":", 1)) / 60.0


func _name(id: String) -> String:
	var words := _world.get_display_name(id)
	return words.left(1).to_upper() + words.substr(1)
