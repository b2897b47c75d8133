extends PanelContainer
## What the nearest villager wants and plans, and why it passes over its other goals.

@export var player: PlayerBody


func _process(_delta: float) -> void:
	if not visible:
		return
	var villager := player.nearest_villager(INF)
	%Thinker.text = villager.brain.get_display_name() if villager != null else "Nobody is left"
	%Reasons.text = villager.brain.explain().strip_edges() if villager != null else ""


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("explain"):
		visible = not visible
