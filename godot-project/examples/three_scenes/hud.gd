extends CanvasLayer
## Tells the time, and where Mira is, also when that is in a scene that is not loaded.

@onready var _world: NpcWorld = get_parent()


func _ready() -> void:
	_world.event_happened.connect(_tell)


func _process(_delta: float) -> void:
	var now := "%s %s" % [_world.get_date().weekday.capitalize(), _world.get_time_text()]
	var where := "Mira is in the %s." % _world.get_zone("mira")
	$Where.text = "%s   %s Follow her with the arrow keys. N sleeps until morning." % [now, where]


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and event.keycode == KEY_N:
		_world.skip_to("8:00", _world.get_day() + 1)


func _tell(event: Dictionary) -> void:
	if not event.quiet and event.kind == "did" and _world.get_brain(event.actor) != null:
		$Story.text = event.text
