extends PanelContainer
## Locks the player up while a sentence runs, and ends the game at death.

@export var world: NpcWorld
@export var player: PlayerBody
@export var cell: Node3D
@export var cell_door: Node3D


func _process(_delta: float) -> void:
	var hours_left: float = player.brain.get_fact("jailed_until") - world.evaluate("time")
	var is_alive: bool = player.brain.get_fact("alive")
	var is_jailed := hours_left > 0.0
	if is_jailed:
		player.global_position = cell.global_position
	elif player.global_position.is_equal_approx(cell.global_position):
		player.global_position = cell_door.global_position
	player.is_at_liberty = is_alive and not is_jailed
	visible = not player.is_at_liberty
	if not is_alive:
		var killer: String = player.brain.get_fact("killer")
		%Verdict.text = (
			world.get_display_name(killer) + " killed you" if killer != "" else "You died"
		)
		%Advice.text = Controls.spell("The village goes on without you. {restart} starts again.")
	elif is_jailed:
		%Verdict.text = "In jail. Hours left: %d" % ceili(hours_left)
		%Advice.text = Controls.spell("{rest} sleeps. {restart} starts again.")


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("restart"):
		get_tree().reload_current_scene.call_deferred()
