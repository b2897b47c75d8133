class_name BubbleLayout
extends Control
## Shows a few of the villagers' speech bubbles, each beside its speaker and clear of the player.
##
## The rest wait for their turn.

const BUBBLE := preload("gossip_bubble.tscn")
const MOST_SHOWN := 2
const HEAD_HEIGHT := 2.1
## Pixels between a speaker's head and the bubble.
const GAP := 18.0
## The directions from the head in which a bubble may stand, the best first.
const SPOTS: Array[Vector2] = [
	Vector2(0, -1),
	Vector2(1, -1),
	Vector2(-1, -1),
	Vector2(1.2, 0),
	Vector2(-1.2, 0),
	Vector2(1.2, 1),
	Vector2(-1.2, 1)
]

var _bubbles: Array[GossipBubble] = []
var _player: PlayerBody


func _init(player: PlayerBody) -> void:
	_player = player
	mouse_filter = Control.MOUSE_FILTER_IGNORE


func add_for(villager: VillagerBody) -> GossipBubble:
	var bubble: GossipBubble = BUBBLE.instantiate()
	add_child(bubble)
	bubble.follow(villager, _player)
	_bubbles.append(bubble)
	return bubble


## Places the bubbles outside [param kept_clear], and returns the room that they take.
func arrange(kept_clear: Rect2) -> Array[Rect2]:
	var taken: Array[Rect2] = [kept_clear]
	_bubbles.sort_custom(_goes_first)
	for bubble in _bubbles:
		bubble.visible = taken.size() <= MOST_SHOWN and bubble.has_words() and _place(bubble, taken)
		if bubble.visible:
			taken.append(bubble.get_rect())
	return taken.slice(1)


## Words come before murmurs, and a bubble that is being read is not pushed out by a nearer one.
func _goes_first(a: GossipBubble, b: GossipBubble) -> bool:
	if a.is_audible() != b.is_audible():
		return a.is_audible()
	if a.visible != b.visible:
		return a.visible
	return _player.distance_to(a.teller) < _player.distance_to(b.teller)


func _place(bubble: GossipBubble, taken: Array[Rect2]) -> bool:
	var camera := get_viewport().get_camera_3d()
	var head := bubble.teller.figure.global_position + Vector3.UP * HEAD_HEIGHT
	if not camera.is_position_in_frustum(head):
		return false
	bubble.refresh()
	bubble.mouth = camera.unproject_position(head)
	# It keeps its spot while it can, so that it does not jump about.
	for spot: int in [bubble.spot if bubble.visible else 0] + range(SPOTS.size()):
		var centre := bubble.mouth + SPOTS[spot] * (bubble.size / 2.0 + Vector2.ONE * GAP)
		var room := Rect2((centre - bubble.size / 2.0).round(), bubble.size)
		if absf(SPOTS[spot].x) > 1.0:
			room = _step_aside(room, taken[0], SPOTS[spot].x > 0.0)
		if get_viewport_rect().encloses(room) and not taken.any(room.intersects):
			bubble.spot = spot
			bubble.position = room.position
			return true
	return false


## A speaker who stands in front of the player has no room on either side without this.
func _step_aside(room: Rect2, player: Rect2, is_to_the_right: bool) -> Rect2:
	if room.intersects(player):
		room.position.x = (
			ceilf(player.end.x) if is_to_the_right else floorf(player.position.x - room.size.x)
		)
	return room
