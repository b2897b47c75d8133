extends PanelContainer
## Locks the player up while a sentence runs, and ends the game at death.

@export var world: NpcWorld
@export var player: PlayerBody
@export var cell: Node3D
@export var cell_door: Node3D


func _ready() -> void:
	player.brain.died.connect(_on_died)


func _process(_delta: float) -> void:
	var hours_left: float = player.brain.get_fact("jailed_until") - world.evaluate("time")
	var is_jailed := hours_left > 0.0
	if is_jailed == player.is_at_liberty:
		player.is_at_liberty = not is_jailed
		player.global_position = (cell if is_jailed else cell_door).global_position
	visible = is_jailed
	if is_jailed:
		%Verdict.text = "In jail. Hours left: %d" % ceili(hours_left)
		%Advice.text = Controls.spell(
			"{speed_up} speeds up time. {rest} sleeps. {restart} starts again."
		)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("restart"):
		get_tree().reload_current_scene.call_deferred()


func _on_died(killer: String) -> void:
	set_process(false)
	player.is_at_liberty = false
	player.figure.lie_down()
	%Verdict.text = world.get_display_name(killer) + " killed you" if killer != "" else "You died"
	%Advice.text = Controls.spell("The village goes on without you. {restart} starts again.")
	show()
