class_name WhyAnswers
## Turns the causes that [method NpcWorld.why] gives into words.

const DENIAL := "I don't know what you're talking about."
const EVASION := "That's my own business."
const SECRET_GOALS: Array[String] = ["kill_enemy"]
const DEPTH := 12
const MOST_LINES := 7


## What [param villager] says of why it did something. It keeps to what it knows, and to what it
## would admit.
static func in_own_words(event: int, villager: NpcBrain, asker: NpcBrain) -> String:
	var world := villager.get_world_node()
	var chain := world.why(event, villager, DEPTH)
	if chain.is_empty() or chain[0].get("errand", "") in KnownDeeds.CRIMES:
		return EVASION
	if "errand" in chain[0]:
		return "%s asked me to." % _name(chain[0].actor, asker)
	if chain[0].get("patron", "") not in ["", villager.get_id()]:
		return "%s asked me to." % _name(chain[0].patron, asker)
	var decisions := chain.filter(func(link: Dictionary) -> bool: return link.kind == "decided")
	if decisions.is_empty() or decisions[0].goal in SECRET_GOALS:
		return EVASION
	var decision: Dictionary = decisions[0]
	var answer: String = decision.text.replace(villager.get_display_name() + " decided", "I wanted")
	for cause: Dictionary in world.why(decision.id, villager, 1):
		if "claim" in cause and not _covers_for(villager, cause.claim.actor):
			return "%s %s" % [answer, _give_source(cause, asker)]
	return answer


## The true causes of an event, one behind another. Where they fork, it takes the way that leads to
## a lie of [param player]'s, else to anyone's lie, else the first.
static func trace(event: int, player: NpcBrain) -> PackedStringArray:
	var chain := player.get_world_node().why(event, null, DEPTH)
	var lines := PackedStringArray()
	var depth := DEPTH + 1
	for index in range(_find_root(chain, player.get_id()), -1, -1):
		if chain[index].depth < depth:
			depth = chain[index].depth
			lines.insert(0, ("Because: " if depth > 0 else "") + chain[index].text)
	if lines.size() > MOST_LINES:
		return lines.slice(0, 3) + PackedStringArray(["..."]) + lines.slice(-3)
	return lines


static func _find_root(chain: Array[Dictionary], player: String) -> int:
	var lies := range(chain.size()).filter(func(at: int) -> bool: return chain[at].kind == "lied")
	var own := lies.filter(func(at: int) -> bool: return chain[at].actor == player)
	if not lies.is_empty():
		return (own + lies)[0]
	var end := 0
	while end + 1 < mini(chain.size(), MOST_LINES) and chain[end + 1].depth > chain[end].depth:
		end += 1
	return mini(end, chain.size() - 1)


static func _covers_for(villager: NpcBrain, culprit: String) -> bool:
	var world := villager.get_world_node()
	return culprit != "" and world.evaluate("covers_for(self, %s)" % culprit, villager)


static func _give_source(cause: Dictionary, asker: NpcBrain) -> String:
	var claim: Dictionary = cause.claim
	var story: String = claim.text
	if claim.actor in ["", asker.get_id()]:
		story = story.left(1).to_lower() + story.substr(1)
	if cause.kind not in ["told", "lied"]:
		return "I %s that %s." % ["saw" if cause.kind == "saw" else "found", story]
	var source := "%s told me that %s" % [_name(cause.actor, asker), story]
	if claim.witness == cause.actor:
		return source + "."
	var is_asker: bool = claim.witness == asker.get_id()
	return source + ", on %s word." % ("your" if is_asker else _name(claim.witness, asker) + "'s")


static func _name(id: String, asker: NpcBrain) -> String:
	return "You" if id == asker.get_id() else asker.get_world_node().get_display_name(id)
