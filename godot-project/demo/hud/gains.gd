extends Node2D
## Floats what the player gains or loses above their head.

const Status := preload("status.gd")
const HEAD := Vector3.UP * 2.4
const LINE_HEIGHT := 22.0
const SECONDS_SHOWN := 2.0

@export var player: PlayerBody

var _known: Dictionary[String, float] = {}


func _ready() -> void:
	player.brain.joined.connect(_take_stock)
	player.brain.fact_changed.connect(_on_fact_changed)


func _process(_delta: float) -> void:
	position = get_viewport().get_camera_3d().unproject_position(player.global_position + HEAD)


func _take_stock() -> void:
	for fact: String in Status.NOUNS.keys() + ["health"]:
		_known[fact] = player.brain.get_fact(fact)


func _on_fact_changed(fact: String, value: Variant) -> void:
	if fact not in _known:
		return
	var change: float = snappedf(value - _known[fact], 0.1)
	_known[fact] = value
	if change == 0.0:
		return
	var label := Label.new()
	var amount := ("%+.1f" % change).trim_suffix(".0")
	label.text = "%s %s" % [amount, Status.NOUNS.get(fact, fact)]
	label.modulate = PlainText.GREEN if change > 0.0 else PlainText.RED
	label.add_theme_constant_override("outline_size", 7)
	label.add_theme_font_size_override("font_size", 18)
	label.position = Vector2(24.0, (get_child_count() % 4) * LINE_HEIGHT)
	add_child(label)
	var drift := label.create_tween().set_ignore_time_scale().set_parallel()
	drift.tween_property(label, "position:y", -40.0, SECONDS_SHOWN).as_relative()
	drift.tween_property(label, "modulate:a", 0.0, 0.5).set_delay(SECONDS_SHOWN - 0.5)
	drift.finished.connect(label.queue_free)
