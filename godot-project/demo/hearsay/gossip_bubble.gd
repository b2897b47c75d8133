class_name GossipBubble
extends PanelContainer
## What a villager is telling someone: the words to a player in earshot, and otherwise a murmur.
##
## It follows [signal NpcBrain.told], which gives a lie just as it gives the truth. [BubbleLayout]
## decides when and where it is shown.

const EARSHOT := 9.0
const SECONDS_SHOWN := 5.0
## However fast time runs, the words do not outlast the scene.
const MOST_TICKS := 300
const MOST_RUMOURS := 3
const WORDS_WIDTH := 190.0
const MURMUR := "psst, psst..."
const PAPER := Color("fffaf0")
const TAIL_WIDTH := 8.0

var teller: VillagerBody
var listener: Node3D
## Where the tail points, on the screen.
var mouth := Vector2.ZERO:
	set(value):
		mouth = value
		queue_redraw()
## Which of the spots round the teller it last had.
var spot := 0

var _player: PlayerBody
var _rumours: Array[Dictionary] = []
var _not_overheard: Array[Dictionary] = []
## The latest rumour in the teller's own words, if the storyworld has a bark for it.
var _bark := ""
var _seconds_left := 0.0
var _told_at := 0
var _listener_id: String


## A bubble that is waiting for its turn loses none of its time, and teaches the player nothing.
func _process(delta: float) -> void:
	if not visible:
		return
	if teller.brain.get_world_node().running:
		_seconds_left -= delta / Engine.time_scale
	while is_audible() and not _not_overheard.is_empty():
		teller.brain.tell(_player.brain, _not_overheard.pop_front())


func _draw() -> void:
	var tip := mouth - position
	var inset := Vector2.ONE * 2.0 * TAIL_WIDTH
	var root := tip.clamp(inset, size - inset)
	var side := root.direction_to(tip).orthogonal() * TAIL_WIDTH
	draw_primitive([root - side, root + side, tip], [PAPER, PAPER, PAPER], [])


func follow(villager: VillagerBody, player: PlayerBody) -> void:
	teller = villager
	_player = player
	villager.brain.told.connect(_on_told)
	villager.brain.barked.connect(_on_barked)


func has_words() -> bool:
	var age := teller.brain.get_world_node().get_tick() - _told_at
	return _seconds_left > 0.0 and age >= 0 and age < MOST_TICKS


func is_audible() -> bool:
	return _player.distance_to(teller) < EARSHOT


## Writes the words or the murmur, and takes the size that they need.
func refresh() -> void:
	%Words.text = _words() if is_audible() else MURMUR
	%Words.custom_minimum_size.x = WORDS_WIDTH if is_audible() else WORDS_WIDTH / 2.0
	reset_size()


func _on_told(listener_id: String, rumour: Dictionary) -> void:
	var hearer := teller.brain.get_world_node().get_brain(listener_id)
	# The player is reading these words already, in this bubble or in a conversation.
	if hearer.is_player and (has_words() or teller.brain.is_held()):
		return
	if not has_words() or listener != hearer.get_parent() or _rumours.size() == MOST_RUMOURS:
		_rumours.clear()
		_not_overheard.clear()
	_bark = ""
	_rumours.append(rumour)
	if not hearer.is_player:
		_not_overheard.append(rumour)
	listener = hearer.get_parent()
	_listener_id = listener_id
	var whom := "you" if hearer.is_player else hearer.get_display_name()
	%Listener.text = "%s to %s" % [teller.brain.get_display_name(), whom]
	_seconds_left = SECONDS_SHOWN
	_told_at = teller.brain.get_world_node().get_tick()


func _on_barked(text: String, bark: Dictionary) -> void:
	if bark.on == "told" and has_words() and _rumours.size() == 1 and bark.listener == _listener_id:
		if teller.brain.get_world_node().why(bark.cause)[0].actor == bark.speaker:
			_bark = text


func _words() -> String:
	if _bark != "":
		return _bark
	var lines := PackedStringArray()
	for rumour in _rumours:
		lines.append(rumour.text + ".")
	return "\n".join(lines)
