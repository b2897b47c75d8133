extends PanelContainer
## A numbered menu of what the player can do with the nearest villager, the plot underfoot and the
## place. It stays open between actions, and its numbers stay put.

## Only the villagers need something to fill their time with.
const PASTIMES: Array[String] = ["draw_water", "loaf", "serve_time", "sleep"]
const PARTING_DISTANCE := 1.0

@export var player: PlayerBody

var _villager: VillagerBody
var _opened_at: Vector3
var _step: NpcStep

@onready var _choices: NpcChoiceList = %Choices
@onready var _outcome: Label = %Outcome


func _process(_delta: float) -> void:
	var has_left := player.global_position.distance_to(_opened_at) > PARTING_DISTANCE
	if has_left or not player.is_at_liberty:
		close()


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"act"):
		close()
	elif event.is_action_pressed("act") and player.is_at_liberty:
		_open()


func close() -> void:
	if visible:
		hide()
		if _villager != null:
			_villager.brain.release()


func _open() -> void:
	_villager = player.nearest_villager()
	_opened_at = player.global_position
	_choices.clear()
	_add_choices()
	_outcome.text = _hint()
	show()
	if _villager != null:
		_villager.attend_to(player)


## Says why what the player came for is missing from the list.
func _hint() -> String:
	var world := player.brain.get_world_node()
	var is_merchant := _villager != null and world.is_type(_villager.brain, "merchant")
	if is_merchant and not world.evaluate("is_trading_hour"):
		return "The shops trade from 8 until 18."
	if _choices.get_child_count() == 0:
		return "Nothing, here and now."
	return Controls.spell("{ui_cancel} closes this.")


func _add_choices() -> void:
	var targets: Array[String] = []
	if _villager != null:
		targets.append(_villager.brain.get_id())
	if player.plot_underfoot() != "":
		targets.append(player.plot_underfoot())
	for target in targets:
		for action in player.brain.available_actions(target):
			_add_choice(action, {"target": target})
	for action in player.brain.available_actions():
		if action not in PASTIMES and not _involves_someone(action):
			_add_choice(action, {})


## With no target given, such an action would fall on whoever is passing when the key is pressed.
func _involves_someone(action: String) -> bool:
	for id in player.brain.get_world_node().get_ids():
		if id != player.brain.get_id() and action in player.brain.available_actions(id):
			return true
	return false


func _add_choice(action: String, roles: Dictionary) -> void:
	if not _choices.has_node(action):
		var label := player.brain.describe_action(action, roles)
		_choices.add(PlainText.sentence(label), _perform.bind(action, roles)).name = action


func _perform(action: String, roles: Dictionary) -> void:
	if player.brain.get_step() != null:
		return
	_step = player.brain.perform(action, roles)
	if _step.is_running():
		_outcome.text = "You try to %s..." % _step.label
		_step.finished.connect(_show_outcome)
	else:
		_show_outcome(false)


func _show_outcome(succeeded: bool) -> void:
	_outcome.text = "Done: %s." % _step.label if succeeded else "Not done: %s." % _step.reason
	if visible:
		_add_choices()
