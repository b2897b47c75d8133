class_name LieSpread
## Follows one of the player's lies from mouth to mouth, by reading every villager's mind.
##
## The player's character cannot know this, so it must be shown as the author's view.


## The account that each villager holds of [param lie], with its [code]holder[/code] and its
## [code]depth[/code]. Each comes after the one whom it was heard from.
static func trace(lie: Dictionary, world: NpcWorld) -> Array[Dictionary]:
	var held: Array[Dictionary] = []
	for id in world.get_ids():
		if id == lie.witness or not world.get_fact(id, "alive"):
			continue
		for rumour: Dictionary in world.get_brain(id).get_rumours():
			if _is_same(rumour, lie):
				rumour.holder = id
				held.append(rumour)
	held.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.hops < b.hops)
	var tree: Array[Dictionary] = []
	# A teller who has died or forgotten is missing, so their listener starts a branch too.
	while not held.is_empty():
		_add_branch(held.pop_front(), 0, held, tree)
	return tree


static func _is_same(a: Dictionary, b: Dictionary) -> bool:
	return [a.about, a.news, a.actor, a.witness] == [b.about, b.news, b.actor, b.witness]


static func _add_branch(
	account: Dictionary, depth: int, left: Array[Dictionary], tree: Array[Dictionary]
) -> void:
	account.depth = depth
	tree.append(account)
	for other: Dictionary in left.duplicate():
		if other.teller == account.holder:
			left.erase(other)
			_add_branch(other, depth + 1, left, tree)
