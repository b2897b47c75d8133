extends Node2D
## Draws a fighter, its health and its blows, from what its brain says.

const FULL_HEALTH := {"bandit": 20.0, "player": 120.0}
const COATS := {"brute": Color("a8402f"), "archer": Color("3f7a3a"), "player": Color("f2efe4")}
const STROKE_SECONDS := 0.2

## Where the latest blow landed, and for how much longer it is shown.
var _stroke := Vector2.ZERO
var _stroke_left := 0.0

@onready var brain: NpcBrain = $Brain


func _ready() -> void:
	brain.action_finished.connect(_on_action_finished)


func _process(delta: float) -> void:
	_stroke_left -= delta
	queue_redraw()


func _draw() -> void:
	var world := brain.get_world_node()
	var coat := Color.GRAY
	for of: String in COATS:
		coat = COATS[of] if world.is_type(brain, of) else coat
	if not brain.get_fact("alive"):
		draw_rect(Rect2(-14, -5, 28, 10), coat.darkened(0.5))
		return
	draw_colored_polygon([Vector2(-11, 4), Vector2(-6, -16), Vector2(6, -16), Vector2(11, 4)], coat)
	draw_circle(Vector2(0, -22), 7, Color("e8b890"))
	var health: float = (
		brain.get_fact("health") / FULL_HEALTH["player" if brain.is_player else "bandit"]
	)
	draw_rect(Rect2(-14, -37, 28, 4), Color.BLACK)
	draw_rect(Rect2(-14, -37, 28 * health, 4), Color.RED.lerp(Color.GREEN, health))
	if _stroke_left > 0.0:
		draw_line(Vector2(0, -12), to_local(_stroke) + Vector2(0, -12), Color("ffe9a0"), 3)
	var step := brain.get_step()
	if step != null and not brain.is_player:
		var font := ThemeDB.fallback_font
		draw_string(font, Vector2(-90, 20), step.label, HORIZONTAL_ALIGNMENT_CENTER, 180, 12)


## Shows a blow that lands at a point.
func show_stroke(at: Vector2) -> void:
	_stroke = at
	_stroke_left = STROKE_SECONDS


func _on_action_finished(step: NpcStep, succeeded: bool) -> void:
	if succeeded and step.action in ["slash", "shoot"]:
		show_stroke(brain.get_world_node().get_position(step.roles.foe))
