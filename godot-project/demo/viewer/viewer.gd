class_name Viewer
extends Node3D
## Runs any storyworld with its own cast, and follows one of them.

const FOLLOW_RATE := 4.0
const USUAL_SPAN := 30.0
## The text of these is a character's thinking, which has a panel of its own.
const UNTOLD: Array[String] = ["decided", "achieved"]

## A built-in name or a path. The user argument [code]--storyworld=[/code] wins over it.
@export var storyworld := "sitcom"

var world: NpcWorld
## Null if the storyworld did not load.
var diorama: Diorama
var followed: Puppet

var _seed := 0

@onready var _story: PlainText = %Story


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--storyworld="):
			storyworld = argument.trim_prefix("--storyworld=")
	open(storyworld)


func _process(delta: float) -> void:
	%Clock.text = "Day %d, %s" % [world.get_day(), world.get_time_text()] if diorama else ""
	if followed != null:
		var blend := minf(FOLLOW_RATE * delta / Engine.time_scale, 1.0)
		%Focus.position = %Focus.position.lerp(followed.position, blend)


## Starts a storyworld. Opening the same one again tries the next seed.
func open(name_or_path: String) -> void:
	_seed = _seed + 1 if name_or_path == storyworld else 1
	storyworld = name_or_path
	_clear()
	world = NpcWorld.new()
	world.storyworld = storyworld
	world.seed = _seed
	world.include_cast = true
	world.event_happened.connect(_on_event_happened)
	add_child(world)
	%Title.text = "%s, seed %d" % [storyworld.get_file().get_basename().capitalize(), _seed]
	if world.is_loaded():
		diorama = Diorama.new(world)
		add_child(diorama)
		_frame_places()
		if not diorama.puppets.is_empty():
			follow(diorama.puppets.keys()[0])
			%Focus.position = followed.position
	else:
		for problem in world.get_problems():
			_story.add_line(problem, PlainText.RED)
	%Meddling.begin(self)


func follow(id: String) -> void:
	followed = diorama.puppets[id]
	%Thoughts.thinker = followed.brain
	%Thoughts.show()


## The camera stands further back from a world whose places are far apart.
func _frame_places() -> void:
	var bounds := Rect2()
	for id in world.get_ids("place"):
		bounds = bounds.expand(world.get_position(id))
	$Focus/CameraRig.scale = Vector3.ONE * clampf(bounds.size.length() / USUAL_SPAN, 1.2, 2.4)


func _clear() -> void:
	for old: Node in [diorama, world]:
		if old != null:
			remove_child(old)
			old.queue_free()
	diorama = null
	followed = null
	_story.clear()
	%Thoughts.hide()
	%Ending.hide()


func _on_event_happened(event: Dictionary) -> void:
	if event.kind == "ended":
		%Ending.text = "The end\n" + event.text
		%Ending.show()
	if not event.quiet and event.kind not in UNTOLD:
		var id := followed.brain.get_id() if followed != null else ""
		var is_theirs: bool = id in [event.get("actor"), event.get("target")]
		_story.add_line(event.text, PlainText.GOLD if is_theirs else PlainText.DIM)
