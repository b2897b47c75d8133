extends RefCounted
## Puts a chain of causes from [method NpcWorld.why] into words.

const MOST_LINES := 7
## What someone learnt says more about a deed than the steps that came before it.
const LEARNING: Array[String] = ["saw", "inferred", "told", "lied", "exposed", "doubted", "accused"]


## The event, and then one line of causes back from it.
static func tell(chain: Array[Dictionary]) -> String:
	var thread := main_thread(chain)
	var lines := PackedStringArray()
	for link in thread:
		var because := TranslationServer.translate("because:") + " " if not lines.is_empty() else ""
		lines.append(because + link.text)
	if lines.size() > MOST_LINES:
		lines = lines.slice(0, MOST_LINES - 3) + PackedStringArray(["..."]) + lines.slice(-2)
	return "\n".join(lines)


## From each event to one of its causes: something that was learnt if there is any, else the first.
## Walks are left out.
static func main_thread(chain: Array[Dictionary]) -> Array[Dictionary]:
	var thread: Array[Dictionary] = []
	var index := 0 if not chain.is_empty() else -1
	while index >= 0:
		if thread.is_empty() or chain[index].get("action", "") != "go":
			thread.append(chain[index])
		index = _main_cause(chain, index)
	return thread


static func _main_cause(chain: Array[Dictionary], effect: int) -> int:
	var first := -1
	for index in range(effect + 1, chain.size()):
		if chain[index].depth <= chain[effect].depth:
			break
		if chain[index].depth == chain[effect].depth + 1:
			if chain[index].kind in LEARNING:
				return index
			first = index if first < 0 else first
	return first
