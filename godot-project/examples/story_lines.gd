extends Label
## Shows the latest lines of the story.

const MOST_LINES := 4

@export var world: NpcWorld

var _lines := PackedStringArray()


func _ready() -> void:
	world.event_happened.connect(_tell)


func _tell(event: Dictionary) -> void:
	if not event.quiet and event.kind in ["did", "died", "told"]:
		_lines.append("%s  %s" % [event.time, event.text])
		_lines = _lines.slice(-MOST_LINES)
		text = "\n".join(_lines)
