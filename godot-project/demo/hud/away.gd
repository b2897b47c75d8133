extends PanelContainer
## "While you were away": the deaths and arcs of a sleep, or of a stretch of hurried time.

## After fewer ticks than this, it does not speak up to say that nothing happened.
const WORTH_A_WORD := 600

@export var world: NpcWorld
@export var pace: Pace
@export var rest: Rest

## The tick at which the player stopped watching, or -1.
var _left_at := -1

@onready var _choices: NpcChoiceList = %Choices


func _ready() -> void:
	rest.fell_asleep.connect(_leave)
	rest.woke.connect(_come_back, CONNECT_DEFERRED)
	pace.changed.connect(_on_pace_changed)
	world.loaded.connect(_start_over.unbind(1))


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"ui_cancel"):
		close()


func close() -> void:
	hide()


func _on_pace_changed(speed: float) -> void:
	if speed > 1.0:
		_leave()
	else:
		_come_back()


## Time that is still hurried is still unwatched.
func _start_over() -> void:
	_left_at = world.get_tick() if Engine.time_scale > 1.0 else -1


func _leave() -> void:
	if _left_at < 0:
		_left_at = world.get_tick()


func _come_back() -> void:
	if _left_at < 0:
		return
	var lines := PackedStringArray()
	for event: Dictionary in world.get_summary(_left_at):
		lines.append("Day %d, %s   %s" % [event.day, event.time, event.text])
	var is_long := world.get_tick() - _left_at >= WORTH_A_WORD
	_start_over()
	if is_long or not lines.is_empty():
		%Summary.text = (
			"\n".join(lines) if not lines.is_empty() else "Nothing of note came to a head."
		)
		show()
		_choices.offer([["Carry on", close]])
