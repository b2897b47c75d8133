extends RefCounted
## The lies that a player can tell, built up a name at a time.
##
## A lie has its `news`, the `words` of that news, an `actor` and a `target`, which are empty until
## they are chosen. One that shifts the blame has the `rumour` that it twists.

## In a large cast, only the nearest can be named.
const MOST_NAMES := 45


## One for each kind of news, and then one for each story that the player knows, the latest first.
static func openings(player: NpcBrain) -> Array[Dictionary]:
	var words := _words_of_news(player.get_world_node())
	var lies: Array[Dictionary] = []
	for news in words:
		lies.append({"news": news, "words": words[news], "actor": "", "target": ""})
	var twists: Dictionary[int, Dictionary] = {}
	for rumour in player.get_rumours():
		if rumour.news in words and rumour.source != "made_up":
			var lie := {"news": rumour.news, "words": words[rumour.news], "rumour": rumour}
			twists[rumour.about] = lie.merged({"actor": "", "target": rumour.target})
	var latest := twists.values()
	latest.reverse()
	lies.append_array(latest)
	return lies.filter(func(lie: Dictionary) -> bool: return not candidates(lie, player).is_empty())


## `actor`, `target`, or nothing once it is ready to tell.
static func next_blank(lie: Dictionary) -> String:
	if lie.actor == "":
		return "actor"
	return "target" if lie.target == "" and "rumour" not in lie and "{target" in lie.words else ""


## Who can fill the next blank, in order of name.
static func candidates(lie: Dictionary, player: NpcBrain) -> Array[String]:
	var world := player.get_world_node()
	var barred := [lie.actor, lie.target]
	if lie.actor == "":
		barred += [player.get_id(), lie.get("rumour", {}).get("actor", "")]
	var here := world.get_position(player)
	var nearest: Array[Array] = []
	for id in world.get_ids():
		if id not in barred:
			nearest.append([here.distance_to(world.get_position(id)), id])
	nearest.sort()
	var named: Array[Array] = []
	for entry: Array in nearest.slice(0, MOST_NAMES):
		named.append([world.get_display_name(entry[1]), entry[1]])
	named.sort()
	var ids: Array[String] = []
	ids.assign(named.map(func(entry: Array) -> String: return entry[1]))
	return ids


## Such as "___ stole from me". Any other hole of the news stays blank.
static func describe(lie: Dictionary, player: NpcBrain, listener: NpcBrain = null) -> String:
	var parts := {"actor": lie.actor, "target": lie.target, "speaker": player, "listener": listener}
	return player.get_world_node().describe_news(lie.news, parts)


## Returns whether the listener believes it.
static func tell(lie: Dictionary, player: NpcBrain, listener: NpcBrain) -> bool:
	if "rumour" in lie:
		return player.tell(listener, lie.rumour.merged({"actor": lie.actor}, true))
	# News that names no victim still needs one. The liar is the one who will not deny it.
	var victim: String = lie.target if lie.target != "" else player.get_id()
	return player.lie(listener, lie.news, lie.actor, victim)


## That someone lied can only be found out, so it is not among them.
static func _words_of_news(world: NpcWorld) -> Dictionary[String, String]:
	var words: Dictionary[String, String] = {}
	var lines := world.get_translatable()
	for key: String in lines:
		if key.begins_with("news.") and key.ends_with(".says") and key != "news.lie.says":
			words[key.get_slice(".", 1)] = lines[key]
	return words
