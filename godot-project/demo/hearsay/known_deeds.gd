class_name KnownDeeds
extends Node
## Remembers what the player knows each villager to have done, so that they can be asked why.
##
## A deed is a dictionary: the [code]question[/code] to ask, the villager's [code]answer[/code], and
## the [code]trail[/code] of true causes. The world forgets old events, so all are written at once.

## The whole village hears of these.
const PUBLIC: Array[String] = ["post_notice", "arrest", "release", "clear_name"]
## The player knows of these only by noticing them, and nobody owns up to them.
const CRIMES: Array[String] = ["steal", "steal_seeds", "steal_product", "attack"]
## What passes between friends.
const PRIVATE: Array[String] = ["send_friend", "hand_over"]
## How many of one villager's public deeds are kept, and how many of the others.
const MOST_KEPT := 2

@export var world: NpcWorld
@export var player: PlayerBody

## By villager, the latest first.
var _deeds: Dictionary = {}
## By villager: the label of the latest step, and the number of the latest decision or errand.
var _steps: Dictionary = {}
var _decisions: Dictionary = {}


func _ready() -> void:
	world.event_happened.connect(_on_event_happened)
	world.loaded.connect(_forget_the_moment.unbind(1))
	for villager: VillagerBody in get_tree().get_nodes_in_group(VillagerBody.GROUP):
		villager.brain.action_started.connect(_on_action_started)


## What [param villager] can be asked about, ending with what it is doing now.
func get_deeds(villager: String) -> Array:
	var deeds: Array = _deeds.get(villager, []).duplicate()
	if villager in _steps and villager in _decisions:
		var question := "Why did you set out to %s?" % _steps[villager]
		deeds.append(_make_deed(question, _decisions[villager], villager))
	return deeds


func save_state() -> Array:
	return [_deeds, _decisions]


func load_state(state: Array) -> void:
	_deeds = state[0]
	_decisions = state[1]


func _forget_the_moment() -> void:
	_deeds = {}
	_decisions = {}


func _on_action_started(step: NpcStep) -> void:
	if step.action not in CRIMES + PRIVATE:
		_steps[step.actor] = step.label


func _on_event_happened(event: Dictionary) -> void:
	if event.kind == "decided":
		_decisions[event.actor] = event.id
	elif event.kind == "did" and event.action == "send_friend":
		_decisions[event.target] = event.id
	elif event.kind == "did" and event.actor in _steps and _is_known(event):
		var question := "Why did you %s?" % _steps[event.actor]
		_keep(event.actor, _make_deed(question, event.id, event.actor), event.action in PUBLIC)
	elif event.kind == "saw" and event.actor == player.brain.get_id():
		_keep_crime(event.claim)


func _is_known(event: Dictionary) -> bool:
	# A threat is news, so it is kept as something that the player saw.
	if event.quiet or event.action in CRIMES + PRIVATE + ["intimidate"]:
		return false
	var distance := world.get_position(event.actor).distance_to(world.get_position(player.brain))
	return event.action in PUBLIC or distance <= player.brain.get_fact("sight")


func _keep_crime(claim: Dictionary) -> void:
	if claim.actor not in ["", player.brain.get_id()]:
		var deed := _make_deed("I saw it: %s. Why?" % claim.text, claim.about, claim.actor)
		deed.answer = WhyAnswers.DENIAL
		_keep(claim.actor, deed, true)


func _make_deed(question: String, event: int, villager: String) -> Dictionary:
	return {
		"question": question,
		"answer": WhyAnswers.in_own_words(event, world.get_brain(villager), player.brain),
		"trail": WhyAnswers.trace(event, player.brain),
	}


## Small deeds do not push out the ones that the village is talking about.
func _keep(villager: String, deed: Dictionary, is_notable: bool) -> void:
	deed.is_notable = is_notable
	var deeds: Array = _deeds.get(villager, []).filter(
		func(old: Dictionary) -> bool: return old.question != deed.question
	)
	deeds.push_front(deed)
	var notable := deeds.filter(func(one: Dictionary) -> bool: return one.is_notable)
	var small := deeds.filter(func(one: Dictionary) -> bool: return not one.is_notable)
	_deeds[villager] = notable.slice(0, MOST_KEPT) + small.slice(0, MOST_KEPT)
