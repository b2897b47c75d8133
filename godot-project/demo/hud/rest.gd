class_name Rest
extends ColorRect
## Lets the player sleep: through the night, or for a few hours by day.

signal fell_asleep
signal woke

const BEDTIME := 18.0
const DAWN := 6.0
const NAP_HOURS := 4.0
const TICKS_A_FRAME := 25

@export var world: NpcWorld
@export var player: PlayerBody

var _wakes_at := 0.0
var _clock := Label.new()


func _ready() -> void:
	_clock.theme_type_variation = &"Heading"
	_clock.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_clock.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	_clock.add_theme_font_size_override("font_size", 32)
	add_child(_clock)
	_clock.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)


func _process(_delta: float) -> void:
	if not visible:
		return
	world.advance(TICKS_A_FRAME)
	_clock.text = "You sleep...\nDay %d, %s" % [world.get_day(), world.get_time_text()]
	if world.evaluate("time") >= _wakes_at or not player.brain.get_fact("alive"):
		_wake()


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"rest"):
		_wake()
	elif visible:
		get_viewport().set_input_as_handled()
	elif Controls.is_shortcut(event, &"rest", self) and player.brain.get_fact("alive"):
		var hour := world.get_hour()
		var is_night := hour >= BEDTIME or hour < DAWN
		_wakes_at = world.evaluate("time") + (fposmod(DAWN - hour, 24.0) if is_night else NAP_HOURS)
		player.set_physics_process(false)
		show()
		fell_asleep.emit()


func close() -> void:
	if visible:
		_wake()


func _wake() -> void:
	hide()
	player.set_physics_process(true)
	woke.emit()
