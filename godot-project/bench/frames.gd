extends Node2D
## Spawns a crowd in one frame, times the frames that follow, and prints a line of JSON.
##
## Its arguments are the kind of crowd, its size, the number of frames, and how many of those are
## timed one by one. The kinds are [code]scripted[/code], [code]minds[/code], and
## [code]counted[/code]: minds whose steps are counted one by one, which takes a listener on each.
## [code]scripted_guards[/code] and [code]guards[/code] patrol a yard in 3D. A fifth argument
## gives minds another storyworld.

const ScriptedFarmer: GDScript = preload("scripted_farmer.gd")
const Yard: GDScript = preload("yard.gd")
## On Linux, its second number is the nanoseconds that this thread has waited for a core.
const SCHEDULER: String = "/proc/thread-self/schedstat"

var _kind: String
var _storyworld: String = "village"
var _count: int
var _frames: int
var _timed_frames: int
var _frames_begun: int = 0
var _world: NpcWorld
## When each physics frame began, in microseconds. The crowd spawns during the first.
var _moments: PackedFloat64Array = []
var _steps: Dictionary[String, int] = {}


func _ready() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_kind = arguments[0]
	_count = int(arguments[1])
	_frames = int(arguments[2])
	_timed_frames = int(arguments[3])
	if arguments.size() > 4:
		_storyworld = arguments[4]


func _physics_process(_delta: float) -> void:
	_frames_begun += 1
	if _frames_begun <= _timed_frames + 2:
		_moments.append(_own_microseconds())
	if _frames_begun == _frames + 2:
		print(JSON.stringify(_figures()))
		get_tree().quit()


func _process(_delta: float) -> void:
	if _moments.is_empty():
		return
	set_process(false)
	if _kind == "scripted":
		_spawn_scripted()
	elif _kind.ends_with("guards"):
		_spawn_guards()
	else:
		_spawn_minds()


## The clock, less the time that other programs have taken where the system tells it.
func _own_microseconds() -> float:
	var scheduler: FileAccess = FileAccess.open(SCHEDULER, FileAccess.READ)
	var waited: float = float(scheduler.get_line().get_slice(" ", 1)) if scheduler else 0.0
	return Time.get_ticks_usec() - waited / 1000.0


func _spawn_scripted() -> void:
	seed(1)
	for _each: int in _count:
		var farmer: ScriptedFarmer = ScriptedFarmer.new()
		farmer.position = Vector2(randf_range(-400, 400), randf_range(-500, 0))
		farmer.field = Vector2(randf_range(-280, 280), randf_range(-600, -200))
		farmer.market = Vector2(-160, -64)
		add_child(farmer)


func _spawn_guards() -> void:
	var yard: Yard = Yard.new()
	add_child(yard)
	if _kind == "guards":
		yard.spawn_minds(_count)
	else:
		yard.spawn_scripted(_count)
	_world = yard.world


func _spawn_minds() -> void:
	_world = NpcWorld.new()
	_world.storyworld = _storyworld
	_world.units_per_metre = 16
	add_child(_world)
	for id: String in _world.populate(_count):
		var body: Node2D = Node2D.new()
		var brain: NpcBrain = NpcBrain.new()
		brain.character_id = id
		body.add_child(brain)
		body.add_child(NpcMover2D.new())
		add_child(body)
		if _kind == "counted":
			_steps[id] = 0
			brain.action_finished.connect(_count_step.bind(id))


func _count_step(_step: NpcStep, succeeded: bool, id: String) -> void:
	_steps[id] += int(succeeded)


func _figures() -> Dictionary:
	var figures: Dictionary = _world.get_planner().get_statistics() if _world else {}
	var seconds: PackedFloat64Array = []
	for frame: int in _moments.size() - 2:
		seconds.append((_moments[frame + 2] - _moments[frame + 1]) / 1e6)
	if not seconds.is_empty():
		figures.worst_frame = seconds.find(Array(seconds).max())
	seconds.sort()
	figures.spawn_seconds = (_moments[1] - _moments[0]) / 1e6
	if not seconds.is_empty():
		figures.median_seconds = seconds[seconds.size() >> 1]
		figures.worst_seconds = seconds[-1]
	for id: String in _steps:
		if _world.get_fact(id, "alive"):
			figures.fewest_steps = mini(figures.get("fewest_steps", _steps[id]), _steps[id])
	return figures
