@tool
extends StaticBody3D
## The mainframe: smoking and red while it is broken, and with its reels turning once it is mended.

const BLINK_SECONDS := 0.35
const BROKEN: Array[Color] = [Color("ff4a38"), Palette.INK, Palette.INK, Palette.INK]
const WORKING: Array[Color] = [Color("7dff6a"), Color("7dff6a"), Palette.GOLD, Palette.INK]

var is_working := false

var _reels: Array[Node3D] = []
var _lights: MeshInstance3D
var _seconds := 0.0


func _ready() -> void:
	var room := Sculpt.new()
	LabModels.lab(room)
	LabModels.mainframe(room)
	Sculpt.mount(self, room.finish())
	var reel := Sculpt.new()
	LabModels.reel(reel)
	for x: float in [-2.38, -1.82, 1.82, 2.38]:
		_reels.append(Sculpt.mount(self, reel.finish(), Vector3(x, 2.1, 0.53)))
	_lights = Sculpt.mount(self)
	set_process(not Engine.is_editor_hint())


func _process(delta: float) -> void:
	is_working = not $Console/Entity.get_fact("malfunctioning")
	$Smoke.emitting = not is_working
	for reel in _reels:
		reel.rotation.z += 4.0 * delta if is_working else 0.0
	_seconds += delta
	if _seconds > BLINK_SECONDS:
		_seconds = 0.0
		var lights := Sculpt.new(randi())
		LabModels.lights(lights, WORKING if is_working else BROKEN)
		_lights.mesh = lights.finish()
