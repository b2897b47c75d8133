class_name PagedList
extends ChoiceList
## Offers any number of choices, a page at a time.

@export_range(2, 10) var rows := 5


## Each of [param choices] is a label and the [Callable] that it calls.
func offer(choices: Array[Array], first: int = 0) -> void:
	clear()
	var room := mini(rows * columns, KEYS.size())
	var end := choices.size() if choices.size() <= room else first + room - 1
	for choice: Array in choices.slice(first, end):
		add(choice[0], choice[1]).autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	if end < choices.size():
		add("More...", offer.bind(choices, end))
	elif first > 0:
		add("Back to the first", offer.bind(choices))
