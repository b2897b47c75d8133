extends Node3D
## Tim or John: shows the name, the gesture, and how he feels about the player.

@export var player: PlayerBody

var _tag := Diorama.caption("", 2.6)

@onready var _brain: NpcBrain = $Brain
@onready var _figure: Figure = $Figure


func _ready() -> void:
	add_child(_tag)


func _process(_delta: float) -> void:
	_tag.text = _brain.get_display_name()
	_figure.gesture = Gestures.for_step(_brain.get_step())
	_figure.mood = Figure.Mood.CALM
	if _brain.is_held():
		_figure.gesture = "talk"
		_figure.face_toward(player.global_position)
	elif _brain.get_step() != null and _brain.get_step().target != "":
		_figure.face_toward(
			Diorama.on_ground(_brain.get_world_node().get_position(_brain.get_step().target))
		)
	if _brain.get_relation("dislikes", player.brain):
		_figure.mood = Figure.Mood.ANGRY
	elif _brain.get_fact("grateful"):
		_figure.mood = Figure.Mood.HAPPY
		_figure.gesture = "cheer"
