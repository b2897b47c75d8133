extends Control
## Keeps a tag above each villager's head, stacked so that a crowd stays readable.

const TAG := preload("name_tag.tscn")
const STANDING_HEIGHT := 2.7
const LYING_HEIGHT := 1.2
const PLAYER_HEIGHT := 2.1
const ACTIVITY_DISTANCE := 13.0
## Looking for a quest takes a search, so the villagers take turns.
const FRAMES_PER_TURN := 15
## A tag that would be more pixels than this from its place fades out instead.
const MOST_LIFT := 45.0
## The most villagers whose words are on the screen at once, as gossip or as a bark.
const MOST_SPEAKERS := 3
const OPACITY_OVER_PLAYER := 0.25
const SETTLE_RATE := 12.0

@export var player: PlayerBody
@export var barks: NpcBarkBubbles

var _tags: Array[NameTag] = []
var _turn := 0

@onready var _bubbles := BubbleLayout.new(player)


func _ready() -> void:
	for villager: VillagerBody in get_tree().get_nodes_in_group(VillagerBody.GROUP):
		var tag: NameTag = TAG.instantiate()
		tag.name = villager.name
		tag.villager = villager
		tag.bubble = _bubbles.add_for(villager)
		add_child(tag)
		_tags.append(tag)
	add_child(_bubbles)


func _process(delta: float) -> void:
	if Engine.get_process_frames() % FRAMES_PER_TURN == 0:
		(get_child(_turn) as NameTag).mark_errand(player.brain)
		_turn = (_turn + 1) % _tags.size()
	var camera := get_viewport().get_camera_3d()
	var taken := _bubbles.arrange(get_player_rect())
	barks.most_bubbles = MOST_SPEAKERS - taken.size()
	barks.keep_clear.assign(taken + [get_player_rect()])
	var barking := barks.get_bubbles()
	taken.append_array(barking.values())
	_tags.sort_custom(_is_placed_first.bind(camera.global_basis.z))
	for tag in _tags:
		var height := STANDING_HEIGHT if tag.villager.figure.is_upright() else LYING_HEIGHT
		var head := tag.villager.figure.global_position + Vector3.UP * height
		var is_speaking := tag.bubble.visible or tag.villager.brain.get_id() in barking
		tag.visible = camera.is_position_in_frustum(head) and not is_speaking
		if not tag.visible:
			continue
		tag.refresh(player.distance_to(tag.villager) < ACTIVITY_DISTANCE)
		_place(tag, camera.unproject_position(head), taken, minf(SETTLE_RATE * delta, 1.0))


## The part of the screen in which the player's figure stands.
func get_player_rect() -> Rect2:
	var camera := get_viewport().get_camera_3d()
	var feet := camera.unproject_position(player.global_position)
	var head := camera.unproject_position(player.global_position + Vector3.UP * PLAYER_HEIGHT)
	var half_width := feet.distance_to(head) / 3.0
	return Rect2(feet, Vector2.ZERO).expand(head).grow_individual(half_width, 0, half_width, 0)


func _place(tag: NameTag, head: Vector2, taken: Array[Rect2], settling: float) -> void:
	var corner := head - tag.size * Vector2(0.5, 1.0)
	var room := _room_above(Rect2(corner, tag.size), taken)
	var opacity := 0.0
	if corner.y - room.position.y > MOST_LIFT:
		room.position = corner
	else:
		taken.append(room)
		opacity = OPACITY_OVER_PLAYER if room.intersects(get_player_rect()) else 1.0
	tag.modulate.a = move_toward(tag.modulate.a, opacity, settling)
	tag.lift = lerpf(tag.lift, corner.y - room.position.y, settling)
	tag.position = (corner + Vector2.UP * tag.lift).round()


## The tag that is lower on the screen stays put.
func _is_placed_first(a: NameTag, b: NameTag, toward_camera: Vector3) -> bool:
	return (a.villager.global_position - b.villager.global_position).dot(toward_camera) > 0.0


func _room_above(wanted: Rect2, taken: Array[Rect2]) -> Rect2:
	for other in taken:
		if wanted.intersects(other):
			wanted.position.y = other.position.y - wanted.size.y - 1.0
			return _room_above(wanted, taken)
	return wanted
