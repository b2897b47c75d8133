extends RefCounted
## The actions on a player's menu. Each has a `label`, an `action` and its `roles`.


## What the player could do with someone or something.
static func toward(player: NpcBrain, target: String) -> Array[Dictionary]:
	var deeds: Array[Dictionary] = []
	for action in player.available_actions(target):
		deeds.append(_deed(player, action, {"target": target}))
	return deeds


## What the player could do with the place and the objects in reach, and with nothing at all.
static func here(player: NpcBrain) -> Array[Dictionary]:
	var world := player.get_world_node()
	var reach: float = player.get_fact("reach") * maxf(world.units_per_metre, 0.001)
	var place: String = player.get_fact("place")
	var deeds: Array[Dictionary] = []
	for action in player.available_actions():
		deeds.append(_deed(player, action, {}))
	for id in world.get_ids("object"):
		var is_near := world.get_position(id).distance_to(world.get_position(player)) <= reach
		is_near = is_near and world.get_zone(id) == player.get_zone()
		if is_near or (place != "" and world.get_fact(id, "place") == place):
			deeds.append_array(toward(player, id))
	var by_label: Dictionary[String, Dictionary] = {}
	for deed in deeds:
		by_label[deed.label] = deed
	deeds.assign(by_label.values())
	return deeds


static func outcome_of(step: NpcStep) -> String:
	if step.succeeded:
		return TranslationServer.translate("Done: %s.") % step.label
	return TranslationServer.translate("Not done: %s.") % step.reason


static func sentence(words: String) -> String:
	return words.left(1).to_upper() + words.substr(1)


static func _deed(player: NpcBrain, action: String, roles: Dictionary) -> Dictionary:
	var label := sentence(player.describe_action(action, roles))
	return {"label": label, "action": action, "roles": roles}
