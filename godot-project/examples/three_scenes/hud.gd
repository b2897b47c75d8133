extends CanvasLayer
## Says where Mira is, also when that is in a scene that is not loaded.

@onready var _world: NpcWorld = get_parent()


func _ready() -> void:
	_world.event_happened.connect(_tell)


func _process(_delta: float) -> void:
	var time := _world.get_time_text()
	$Where.text = (
		"%s   Mira is in the %s. Follow her with the arrow keys." % [time, _world.get_zone("mira")]
	)


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		$Story.text = event.text
