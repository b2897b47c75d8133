@tool
extends OptionButton
## The hour at which "Plan now" plans.


func _init() -> void:
	tooltip_text = "The clock is put on to this hour. Nothing else moves."
	add_item("At the start")
	for hour in 24:
		add_item("At %02d:00" % hour)


## It is below zero for the hour at which the story starts.
func get_hour() -> float:
	return selected - 1.0
