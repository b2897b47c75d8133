extends Node
## With the user argument [code]--tell-story[/code], prints the village's story and then quits.

const TIME_SCALE := 4.0

@export var world: NpcWorld
@export var days := 2


func _ready() -> void:
	var is_wanted := "--tell-story" in OS.get_cmdline_user_args()
	set_process(is_wanted)
	if is_wanted:
		Engine.time_scale = TIME_SCALE
		world.event_happened.connect(_tell)


func _process(_delta: float) -> void:
	if not world.is_loaded():
		get_tree().quit(1)
	elif world.get_day() > days:
		get_tree().quit()


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		print("Day %d  %s  %s" % [event.day, event.time, event.text])
