extends PanelContainer
## A running log of the story, the messages, and each change of mood and friendship.

const MOST_LINES := 400

@export var world: NpcWorld

## The last value seen of each feeling, by the ids of those involved.
var _feelings: Dictionary[Array, float] = {}

@onready var _lines: PlainText = %Lines


func _ready() -> void:
	world.event_happened.connect(_on_event_happened)
	# The villagers join the world at the end of this frame.
	_watch_villagers.call_deferred()


func _unhandled_input(event: InputEvent) -> void:
	if Controls.is_shortcut(event, &"console", self):
		visible = not visible


func _watch_villagers() -> void:
	_note_feelings()
	world.loaded.connect(_note_feelings.unbind(1))
	world.fact_changed.connect(_on_fact_changed)
	world.relation_changed.connect(_on_relation_changed)
	world.get_message_manager().message_delivered.connect(_on_message_delivered)


func _note_feelings() -> void:
	var ids := world.get_ids()
	for id in ids:
		_feelings[[id]] = world.get_fact(id, "happiness")
		for other in ids:
			if other != id:
				_feelings[[id, other]] = world.get_relation("friendship", id, other)


func _on_event_happened(event: Dictionary) -> void:
	if not event.quiet:
		_write(event.text, PlainText.BRIGHT)


func _on_message_delivered(message: Dictionary) -> void:
	var place := "at " + _name(message.place) if message.place != "" else "on the road"
	var parties := "%s to %s" % [_name(message.sender), _name(message.receiver)]
	_write("%s, %s: %s %s" % [parties, place, message.kind, message.contents], PlainText.BLUE)


func _on_fact_changed(id: String, fact: String, value: Variant) -> void:
	if fact == "happiness":
		_write_change([id], "%s's mood" % _name(id), value)


func _on_relation_changed(relation: String, id: String, other: String, value: float) -> void:
	if relation == "friendship":
		_write_change([id, other], "%s's friendship for %s" % [_name(id), _name(other)], value)


func _write_change(ids: Array, feeling: String, value: float) -> void:
	var change: float = value - _feelings.get(ids, value)
	_feelings[ids] = value
	var colour := PlainText.RED if change < 0.0 else PlainText.GREEN
	_write("%s: %.2f (%+.2f)" % [feeling, value, change], colour)


func _write(text: String, colour: Color) -> void:
	if _lines.get_paragraph_count() > MOST_LINES:
		_lines.remove_paragraph(0)
	_lines.add_line("%s  %s" % [world.get_time_text(), text], colour)


func _name(id: String) -> String:
	return world.get_display_name(id)
