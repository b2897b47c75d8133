extends WorldEnvironment
## Lights the village by the world's clock. Each gradient runs from midnight to midnight.

const DAY_LUMINANCE := 0.78
const NIGHT_LUMINANCE := 0.55
const LAMP_ENERGY := 1.6

@export var world: NpcWorld
@export var sunlight: Gradient
@export var ambience: Gradient
@export var sky: Gradient

@onready var _sun: DirectionalLight3D = $Sun


func _process(_delta: float) -> void:
	var time_of_day := world.get_hour() / 24.0
	environment.ambient_light_color = ambience.sample(time_of_day)
	environment.background_color = sky.sample(time_of_day)
	environment.fog_light_color = environment.background_color
	_sun.light_color = sunlight.sample(time_of_day)
	# The one light serves as the moon too, so it swings back instead of setting.
	_sun.rotation.y = sin(TAU * time_of_day)
	_set_darkness(smoothstep(DAY_LUMINANCE, NIGHT_LUMINANCE, _sun.light_color.get_luminance()))


func _exit_tree() -> void:
	RenderingServer.global_shader_parameter_set(&"darkness", 0.0)


func _set_darkness(darkness: float) -> void:
	RenderingServer.global_shader_parameter_set(&"darkness", darkness)
	get_tree().set_group(Lamp.GROUP, "visible", darkness > 0.0)
	get_tree().set_group(Lamp.GROUP, "light_energy", darkness * LAMP_ENERGY)
