extends RefCounted
## The actions on a player's menu. Each has a `label`, an `action` and its `roles`.


## What the player could do with someone or something.
static func toward(player: NpcBrain, target: String) -> Array[Dictionary]:
	return _captioned(player.get_choices(target))


## What the player could do with the place and the objects in reach, and with nothing at all.
static func here(player: NpcBrain) -> Array[Dictionary]:
	var world := player.get_world_node()
	var reach: float = player.get_fact("reach") * maxf(world.units_per_metre, 0.001)
	var place: String = player.get_fact("place")
	var deeds := _captioned(player.get_choices())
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


static func _captioned(choices: Array[Dictionary]) -> Array[Dictionary]:
	for choice in choices:
		choice.label = sentence(choice.label)
	return choices
