extends Control
## Keeps a tag above each villager's head, stacked so that a crowd stays readable.

const TAG := preload("name_tag.tscn")
const STANDING_HEIGHT := 2.7
const LYING_HEIGHT := 1.2
const ACTIVITY_DISTANCE := 13.0
## Looking for a quest takes a search, so the villagers take turns.
const FRAMES_PER_TURN := 15
## A tag that would be more pixels than this from its place fades out instead.
const MOST_LIFT := 75.0
const SETTLE_RATE := 12.0

@export var player: PlayerBody

var _tags: Array[NameTag] = []
var _turn := 0


func _ready() -> void:
	for villager: VillagerBody in get_tree().get_nodes_in_group(VillagerBody.GROUP):
		var tag: NameTag = TAG.instantiate()
		tag.name = villager.name
		tag.villager = villager
		add_child(tag)
		tag.bubble.follow(villager, player)
		_tags.append(tag)


func _process(delta: float) -> void:
	if Engine.get_process_frames() % FRAMES_PER_TURN == 0:
		(get_child(_turn) as NameTag).mark_errand(player.brain)
		_turn = (_turn + 1) % get_child_count()
	var camera := get_viewport().get_camera_3d()
	var taken: Array[Rect2] = []
	_tags.sort_custom(_is_placed_first.bind(camera.global_basis.z))
	for tag in _tags:
		var height := STANDING_HEIGHT if tag.villager.figure.is_upright() else LYING_HEIGHT
		var head := tag.villager.figure.global_position + Vector3.UP * height
		tag.visible = camera.is_position_in_frustum(head)
		if not tag.visible:
			continue
		tag.refresh(player.distance_to(tag.villager) < ACTIVITY_DISTANCE)
		var corner := camera.unproject_position(head) - tag.size * Vector2(0.5, 1.0)
		var room := _room_above(Rect2(corner, tag.size), taken)
		var is_crowded_out := corner.y - room.position.y > MOST_LIFT and not tag.bubble.visible
		tag.modulate.a = move_toward(tag.modulate.a, float(not is_crowded_out), SETTLE_RATE * delta)
		if is_crowded_out:
			room.position = corner
		else:
			taken.append(room)
		tag.lift = lerpf(tag.lift, corner.y - room.position.y, minf(SETTLE_RATE * delta, 1.0))
		tag.position = (corner + Vector2.UP * tag.lift).round()


## A bubble stays by its speaker. Otherwise the tag that is lower on the screen stays put.
func _is_placed_first(a: NameTag, b: NameTag, toward_camera: Vector3) -> bool:
	if a.bubble.visible != b.bubble.visible:
		return a.bubble.visible
	return (a.villager.global_position - b.villager.global_position).dot(toward_camera) > 0.0


func _room_above(wanted: Rect2, taken: Array[Rect2]) -> Rect2:
	for other in taken:
		if wanted.intersects(other):
			wanted.position.y = other.position.y - wanted.size.y - 1.0
			return _room_above(wanted, taken)
	return wanted
