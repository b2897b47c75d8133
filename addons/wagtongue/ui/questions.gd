extends RefCounted
## Asks a character why it did something. It answers from what it knows, and keeps its secrets.

const _Reasons := preload("reasons.gd")
const EVENTS_RECALLED := 1000
const MOST_DEEDS := 4


## Its latest deeds, each once. Those that make the story come before the quiet ones.
static func deeds_of(character: NpcBrain, player: NpcBrain) -> Array[Dictionary]:
	var id := character.get_id()
	var secrets := _secrets_of(character, player)
	var loud: Dictionary[String, Dictionary] = {}
	var quiet: Dictionary[String, Dictionary] = {}
	var events := character.get_world_node().get_recent_events(EVENTS_RECALLED)
	events.reverse()
	for event in events:
		var is_deed: bool = event.kind == "did" and event.get("action", "") != "go"
		if is_deed and event.get("actor", "") == id and event.id not in secrets:
			(quiet if event.quiet else loud).get_or_add(event.text, event)
	var deeds: Array[Dictionary] = []
	deeds.assign((loud.values() + quiet.values().slice(0, 1)).slice(0, MOST_DEEDS))
	return deeds


## The causes that it knows of, back to the first that it would rather not mention, and on whose
## word it acted.
static func answer(deed: Dictionary, character: NpcBrain, player: NpcBrain) -> String:
	var world := character.get_world_node()
	var secrets := _secrets_of(character, player)
	var told: Array[Dictionary] = []
	var witness := ""
	for link in _Reasons.main_thread(world.why(deed.id, character)):
		if link.id in secrets or (link.kind == "lied" and link.actor == character.get_id()):
			break
		told.append(link.merged({"depth": told.size()}, true))
		if link.kind == "told" and "claim" in link and witness == "":
			witness = link.claim.witness
	if told.size() < 2:
		return TranslationServer.translate("I had my reasons.")
	var words := _Reasons.tell(told)
	if witness != "" and world.has_entity(witness):
		var source := TranslationServer.translate("It all rests on the word of %s.")
		words += "\n" + source % world.get_display_name(witness)
	return words


## The newsworthy things that it did, and that the player does not know it did.
static func _secrets_of(character: NpcBrain, player: NpcBrain) -> Array[int]:
	var secrets: Array[int] = []
	for rumour in character.get_rumours():
		if rumour.actor == character.get_id() and rumour.source == "seen":
			secrets.append(rumour.about)
	for rumour in player.get_rumours():
		if rumour.actor == character.get_id():
			secrets.erase(rumour.about)
	return secrets
