extends RichTextLabel
## Shows figures that the debugger's Monitors tab also has.

const PAGE: String = """[b]Day %d, %s[/b] at %d× pace
Villagers: %d, with %d waiting to think
Each second: %d decisions, %d plans, %d rumours
Simulation: %.1f ms a second, longest tick %.1f ms
%s
[color=#b8b4a4]Drag to pan, wheel to zoom, T for pace, Esc for the menu[/color]"""

@export var world: NpcWorld


func refresh() -> void:
	var values: Array = [world.get_day(), world.get_time_text(), Engine.time_scale]
	for monitor: String in [
		"characters",
		"waiting_to_think",
		"decisions_per_second",
		"plans_per_second",
		"rumours_per_second",
		"ticking_ms_per_second",
		"longest_tick_ms",
	]:
		values.append(Performance.get_custom_monitor("Wagtongue/" + monitor))
	text = PAGE % (values + [_legend()])


func _legend() -> String:
	var colours: Dictionary = CrowdVillager.COLOURS.duplicate()
	colours["others"] = CrowdVillager.ANYONE_ELSE
	colours["gossip"] = CrowdVillager.GOSSIPING
	var words: PackedStringArray = []
	for word: String in colours:
		words.append("[color=%s]%s[/color]" % [colours[word].to_html(), word])
	return "  ".join(words)
