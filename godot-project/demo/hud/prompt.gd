extends ControlBar
## Says what the keys would do with whoever or whatever is at hand.

@export var player: PlayerBody


func _process(_delta: float) -> void:
	var villager := player.nearest_villager()
	var offers: Dictionary[StringName, String] = {}
	if villager != null and not villager.is_attending:
		offers[&"talk"] = "Talk to " + villager.brain.get_display_name()
		offers[&"act"] = "Trade, steal or fight"
	elif villager == null and player.plot_underfoot() != "":
		offers = _at_plot(player.plot_underfoot())
	captions = offers
	var is_choosing := get_viewport().gui_get_focus_owner() != null
	visible = not offers.is_empty() and player.is_at_liberty and not is_choosing


func _at_plot(plot: String) -> Dictionary[StringName, String]:
	var world := player.brain.get_world_node()
	if world.get_fact(plot, "owner") == player.brain.get_id():
		return {&"act": "Work your plot"}
	return {}
