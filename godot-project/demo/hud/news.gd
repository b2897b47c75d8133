extends VBoxContainer
## Shows for a few seconds each event that concerns the player, each rumour, and each arc.

const MOST_LINES := 3
const SECONDS_SHOWN := 7.0
## These are shown in another way.
const SPOKEN: Array[String] = ["talked", "quest_offered", "sifted"]
## The text of these says whether a rumour is true, which the player must work out.
const TELLTALE: Array[String] = ["told", "lied", "exposed", "doubted"]

@export var world: NpcWorld
@export var player: PlayerBody


func _ready() -> void:
	world.event_happened.connect(_on_event_happened)
	world.arc_found.connect(_on_arc_found)
	player.brain.heard.connect(_on_heard)


func _on_event_happened(event: Dictionary) -> void:
	var me := player.brain.get_id()
	var is_mine: bool = me in [event.get("actor"), event.get("target")]
	if event.kind == "exposed" and event.target == me:
		var doubter := world.get_display_name(event.actor)
		add_line("%s has seen through your lie: %s." % [doubter, event.claim.text])
	elif event.kind == "saw" and event.actor == me:
		add_line("You saw it: %s." % event.claim.text)
	elif is_mine and not event.quiet and event.kind not in SPOKEN + TELLTALE:
		add_line(event.text)


func _on_arc_found(event: Dictionary) -> void:
	add_line("A tale for the tavern (author's view): " + event.text)


func _on_heard(rumour: Dictionary) -> void:
	if rumour.source == "told":
		add_line("Heard from %s: %s." % [world.get_display_name(rumour.teller), rumour.text])
	elif rumour.news == "lie":
		add_line("You conclude: %s." % rumour.text)


func add_line(text: String) -> void:
	if get_child_count() >= MOST_LINES:
		get_child(0).free()
	var line := Label.new()
	line.text = text
	line.theme_type_variation = &"News"
	line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	line.mouse_filter = Control.MOUSE_FILTER_IGNORE
	line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	add_child(line)
	var fade := line.create_tween().set_ignore_time_scale()
	fade.tween_property(line, "modulate:a", 0.0, 0.5).set_delay(SECONDS_SHOWN)
	fade.tween_callback(line.queue_free)
