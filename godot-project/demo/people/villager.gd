class_name VillagerBody
extends Node3D
## A villager's body. The brain decides, the mover walks, and this only shows what they do.

const GROUP := &"villagers"
const CELL_GROUP := &"cell"
## Idlers look this way, and not at the door that they have just walked up to.
const VIEW_OF_THE_SQUARE := Vector3(0.0, 0.0, 8.0)
const HAPPY_FROM := 6.5
const UNHAPPY_BELOW := 3.5
const HOT_TEMPER := 6.0
const FLINCH_SECONDS := 0.8

var is_indoors := false
## Whether it has stopped for the player.
var is_attending := false

var _flinch_left := 0.0

@onready var brain: NpcBrain = $Brain
@onready var figure: Figure = $Figure


func _ready() -> void:
	add_to_group(GROUP)
	brain.joined.connect(_on_joined)
	brain.fact_changed.connect(_show_facts.unbind(2))
	brain.action_started.connect(_face_partner)


func _process(delta: float) -> void:
	var step := brain.get_step()
	_flinch_left -= delta
	is_attending = is_attending and brain.is_held()
	is_indoors = step != null and step.action == "sleep"
	figure.visible = not is_indoors
	if step != null:
		_show_in_cell(step.action == "serve_time")
	if _flinch_left > 0.0:
		figure.gesture = "flinch"
	else:
		figure.gesture = "talk" if is_attending else Gestures.for_step(step)


func is_alive() -> bool:
	return not figure.is_down


## Stops and turns to [param listener], until the brain is released.
func attend_to(listener: PlayerBody) -> void:
	brain.hold(false)
	is_attending = true
	_face(listener.global_position)
	listener.figure.face_toward(figure.global_position)


func _on_joined() -> void:
	var world := brain.get_world_node()
	if not world.event_happened.is_connected(_on_event_happened):
		world.event_happened.connect(_on_event_happened)
	# The scene has bodies and name tags for its ten villagers only.
	world.set_fact("world", "cast_is_fixed", true)
	figure.looks = Looks.new().inherit(brain.get_looks())
	_show_facts()


func _show_facts() -> void:
	figure.mood = _mood()
	figure.is_down = not brain.get_fact("alive")


func _on_event_happened(event: Dictionary) -> void:
	if event.get("target") == brain.get_id() and is_alive():
		if event.kind == "did" and event.action in ["attack", "intimidate"]:
			_flinch_left = FLINCH_SECONDS


## The story has prisoners at the jail, and the scene shows them behind its bars.
func _show_in_cell(is_locked_up: bool) -> void:
	var cell: Node3D = get_tree().get_first_node_in_group(CELL_GROUP)
	if is_locked_up and cell != null:
		var corner := Vector3.RIGHT.rotated(Vector3.UP, get_index() * 2.4) * 0.5
		figure.global_position = cell.global_position + corner
	elif figure.position != Vector3.ZERO:
		figure.position = Vector3.ZERO


func _mood() -> Figure.Mood:
	var happiness: float = brain.get_fact("happiness")
	if happiness >= UNHAPPY_BELOW:
		return Figure.Mood.HAPPY if happiness >= HAPPY_FROM else Figure.Mood.CALM
	return Figure.Mood.ANGRY if brain.get_fact("aggressiveness") >= HOT_TEMPER else Figure.Mood.SAD


func _face_partner(step: NpcStep) -> void:
	var world := brain.get_world_node()
	if step.action != "go" and step.target != "" and world.is_type(step.target, "character"):
		var spot := world.get_position(step.target)
		_face(Vector3(spot.x, 0.0, spot.y))
	elif step.action in ["mind_shop", "loaf"]:
		_face(VIEW_OF_THE_SQUARE)


func _face(point: Vector3) -> void:
	var stance := figure.global_position
	var away := stance - point
	global_rotation.y = atan2(away.x, away.z)
	if figure.position != Vector3.ZERO:
		figure.global_position = stance
