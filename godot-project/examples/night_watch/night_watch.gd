extends Node3D
## Shows the story, and swings the door when the story unlocks it.

var _lines := PackedStringArray()


func _ready() -> void:
	$World.event_happened.connect(_tell)
	$Doorstep/Passage.fact_changed.connect(_swing_door)


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		_lines.append(event.text)
		$Hud/Story.text = "\n".join(_lines.slice(-6))


func _swing_door(fact: String, is_locked: Variant) -> void:
	if fact == "locked":
		create_tween().tween_property($Door, "rotation:y", 0.0 if is_locked else -PI / 2.0, 0.3)
