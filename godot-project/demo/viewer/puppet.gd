class_name Puppet
extends Figure
## Stands for a character of any storyworld, and goes wherever the world says that it is.

const STANDING_OFF := 1.5
const CATCH_UP_RATE := 3.0
const SLOWEST := 3.0

var brain := NpcBrain.new()

var _offset: Vector3
var _tag := Diorama.caption("", 2.5)


## [param number] counts through the cast, and tells this character from the others.
func _init(id: String = "", number: int = 0) -> void:
	super()
	brain.character_id = id
	looks = Looks.made_up(id, number)
	_offset = Vector3.RIGHT.rotated(Vector3.UP, number * 2.4) * STANDING_OFF
	add_child(brain)
	add_child(_tag)


func _ready() -> void:
	position = _mark()
	rotation.y = PI
	super()
	looks = looks.inherit(brain.get_looks())
	_tag.modulate = looks.clothes_colour.lightened(0.55)


func _physics_process(delta: float) -> void:
	var gap := position.distance_to(_mark())
	var step := brain.get_step()
	if gap > 0.01:
		face_toward(_mark())
		position = position.move_toward(_mark(), maxf(gap * CATCH_UP_RATE, SLOWEST) * delta)
	else:
		rotation.y = lerp_angle(rotation.y, atan2(_offset.x, _offset.z), minf(5.0 * delta, 1.0))
	is_down = not brain.get_fact("alive")
	gesture = Gestures.for_step(step)
	_tag.text = brain.get_display_name()
	super(delta)


func _mark() -> Vector3:
	return Diorama.on_ground(brain.get_world_node().get_position(brain)) + _offset
