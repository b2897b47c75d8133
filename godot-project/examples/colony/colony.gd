extends Node2D
## A click marks a tree or a site, or takes the mark away. Click a worker and then some trees to
## order it to fell them in turn, and press Escape to cancel that.

const Job := preload("job.gd")
const Worker := preload("worker.gd")
const CLICK_RADIUS := 26.0

var _picked: Worker

@onready var _world: NpcWorld = $World


func _process(_delta: float) -> void:
	$Woodpile/Sign.text = "Woodpile: %d" % _world.get_fact("yard", "logs")
	$Hud/Clock.text = "Day %d, %s" % [_world.get_day(), _world.get_time_text()]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel") and _picked != null:
		_picked.brain.cancel_orders()
		_pick(null)
	elif (
		event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT
	):
		click(make_input_local(event).position)


## Acts on whatever is at a point.
func click(at: Vector2) -> void:
	var job: Job = _nearest("jobs", at)
	if job == null:
		_pick(_nearest("workers", at))
	elif "tree" not in job.entity.types:
		job.entity.set_fact(
			"marked", not (job.entity.get_fact("marked") or job.entity.get_fact("built"))
		)
	elif _picked == null:
		job.entity.set_fact("marked", not job.entity.get_fact("marked"))
	else:
		job.entity.set_fact("marked", true)
		_picked.brain.order("fell", {"tree": job.entity}, true)


func _pick(worker: Worker) -> void:
	if _picked != null:
		_picked.is_picked = false
	_picked = worker
	if worker != null:
		worker.is_picked = true


func _nearest(group: String, at: Vector2) -> Node2D:
	var nearest: Node2D
	var least := CLICK_RADIUS
	for node: Node2D in get_tree().get_nodes_in_group(group):
		var gap := at.distance_to(node.global_position + Vector2(0, -16))
		if gap < least:
			nearest = node
			least = gap
	return nearest
