class_name GossipBubble
extends VBoxContainer
## What a villager is telling someone: the words to a player in earshot, and otherwise a murmur.
##
## It follows [signal NpcBrain.told], which gives a lie just as it gives the truth.

const EARSHOT := 9.0
const SECONDS_SHOWN := 5.0
## However fast time runs, the words do not outlast the scene.
const MOST_TICKS := 300
const MOST_RUMOURS := 3
const WORDS_WIDTH := 190.0
const MURMUR := "psst, psst..."

var teller: VillagerBody
var listener: Node3D

var _player: PlayerBody
var _rumours: Array[Dictionary] = []
var _not_overheard: Array[Dictionary] = []
var _seconds_left := 0.0
var _told_at := 0


func _process(delta: float) -> void:
	if not visible:
		return
	_seconds_left -= delta / Engine.time_scale
	var age := teller.brain.get_world_node().get_tick() - _told_at
	visible = _seconds_left > 0.0 and age >= 0 and age < MOST_TICKS
	var is_audible := visible and _player.distance_to(teller) < EARSHOT
	%Words.text = _words() if is_audible else MURMUR
	%Words.custom_minimum_size.x = WORDS_WIDTH if is_audible else WORDS_WIDTH / 2.0
	while is_audible and not _not_overheard.is_empty():
		teller.brain.tell(_player.brain, _not_overheard.pop_front())


func follow(villager: VillagerBody, player: PlayerBody) -> void:
	teller = villager
	_player = player
	villager.brain.told.connect(_on_told)


func _on_told(listener_id: String, rumour: Dictionary) -> void:
	var hearer := teller.brain.get_world_node().get_brain(listener_id)
	# The player is reading these words already, in this bubble or in a conversation.
	if hearer.is_player and (visible or teller.brain.is_held()):
		return
	if not visible or listener != hearer.get_parent() or _rumours.size() == MOST_RUMOURS:
		_rumours.clear()
		_not_overheard.clear()
	_rumours.append(rumour)
	if not hearer.is_player:
		_not_overheard.append(rumour)
	listener = hearer.get_parent()
	%Listener.text = "to you" if hearer.is_player else "to " + hearer.get_display_name()
	_seconds_left = SECONDS_SHOWN
	_told_at = teller.brain.get_world_node().get_tick()
	show()


func _words() -> String:
	var lines := PackedStringArray()
	for rumour in _rumours:
		lines.append(rumour.text + ".")
	return "\n".join(lines)
