extends RefCounted
## Decides which tellings have a speech bubble: a few at a time, each for long enough to be read.

const SECONDS_SHOWN := 2.5
const SECONDS_PER_LETTER := 0.04
## After this long the two have parted, and the telling is dropped.
const LONGEST_WAIT := 4.0
const MOST_WAITING := 32


class _Bubble:
	var teller: String
	var listeners: Array[String] = []
	var words: String
	var is_lie: bool
	var age := 0.0
	## Which of the painter's positions it had last, so that it does not jump about.
	var slot := 0


var shown: Array[_Bubble] = []

var _waiting: Array[_Bubble] = []


## Takes an event of the kind `told` or `lied` that has a claim, and the teller's words.
func hear(event: Dictionary, words: String) -> void:
	for other in shown + _waiting:
		if other.teller == event.actor and other.words == words:
			if event.target not in other.listeners:
				other.listeners.append(event.target)
			return
	var bubble := _Bubble.new()
	bubble.teller = event.actor
	bubble.listeners.append(event.target)
	bubble.words = words
	bubble.is_lie = event.kind == "lied"
	_waiting.append(bubble)
	if _waiting.size() > MOST_WAITING:
		_waiting.pop_front()


## [param is_in_view] takes a teller's id. Nobody out of view takes up one of the [param most].
func pass_time(seconds: float, most: int, is_in_view: Callable) -> void:
	for bubble: _Bubble in shown.duplicate():
		bubble.age += seconds
		var is_read := bubble.age > SECONDS_SHOWN + SECONDS_PER_LETTER * bubble.words.length()
		if is_read or not is_in_view.call(bubble.teller):
			shown.erase(bubble)
	for bubble: _Bubble in _waiting.duplicate():
		bubble.age += seconds
		if bubble.age > LONGEST_WAIT:
			_waiting.erase(bubble)
		elif shown.size() < most and is_in_view.call(bubble.teller) and _is_silent(bubble.teller):
			_waiting.erase(bubble)
			bubble.age = 0.0
			shown.append(bubble)


func clear() -> void:
	shown.clear()
	_waiting.clear()


func _is_silent(teller: String) -> bool:
	return shown.all(func(bubble: _Bubble) -> bool: return bubble.teller != teller)
