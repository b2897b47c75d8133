extends VBoxContainer
## Shows for a few seconds each event that concerns the player.

const MOST_LINES := 4
const SECONDS_SHOWN := 7.0
## The conversation shows these already.
const SPOKEN: Array[String] = ["talked", "quest_offered"]

@export var world: NpcWorld
@export var player: PlayerBody


func _ready() -> void:
	world.event_happened.connect(_on_event_happened)


func _on_event_happened(event: Dictionary) -> void:
	var is_mine: bool = player.brain.get_id() in [event.get("actor"), event.get("target")]
	if is_mine and not event.quiet and event.kind not in SPOKEN:
		_add_line(event.text)


func _add_line(text: String) -> void:
	if get_child_count() >= MOST_LINES:
		get_child(0).free()
	var line := Label.new()
	line.text = text
	line.theme_type_variation = &"News"
	line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(line)
	var fade := line.create_tween().set_ignore_time_scale()
	fade.tween_property(line, "modulate:a", 0.0, 0.5).set_delay(SECONDS_SHOWN)
	fade.tween_callback(line.queue_free)
