@icon("../icons/NpcBarkBubbles.svg")
class_name NpcBarkBubbles
extends CanvasLayer
## Shows each bark in a speech bubble over its speaker, in a 2D or 3D scene.
##
## Add one anywhere in the scene. The theme types [code]NpcBubble[/code] and
## [code]NpcBubbleWords[/code] say how the bubbles look.

const _Bubble := preload("bubble.gd")
const _Lens := preload("../overlay/lens.gd")
const _Mark := preload("../overlay/mark.gd")
const _StoryOverlay := preload("../overlay/story_overlay.gd")
## Pixels between a head and its bubble.
const GAP := 12.0
## The directions from the head in which a bubble may stand, the best first.
const SPOTS: Array[Vector2] = [
	Vector2(0, -1),
	Vector2(1, -1),
	Vector2(-1, -1),
	Vector2(0, -3),
	Vector2(1.2, 0),
	Vector2(-1.2, 0)
]
const SECONDS_BETWEEN_LOOKS := 0.5

## The world to listen to. By default the nearest ancestor world, else the first in the tree.
@export var world: NpcWorld
## The most bubbles at a time. A bark that finds no room is not shown, unless it is to a player.
@export_range(0, 16) var most_bubbles := 3
## Bubbles begin at this height above a body's origin.
@export_range(0.0, 5.0, 0.1, "or_greater", "suffix:m") var character_height := 1.8
## Only barks this near a player are shown. With 0, or with no player, all on the screen are.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var earshot := 0.0
## How long the shortest bark stays, in real time.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var seconds_shown := 2.0
## How much longer it stays for each letter.
@export_range(0.0, 0.2, 0.01, "suffix:s") var seconds_per_letter := 0.05
## Longer words are wrapped.
@export_range(50.0, 600.0, 1.0, "or_greater", "suffix:px") var widest := 220.0
## Barks on these kinds of event are left for the game to show.
@export var ignored_events := PackedStringArray()
## The bubbles' own theme. Without one they take the project's.
@export var theme: Theme

## Parts of the screen that no bubble covers, such as a HUD.
var keep_clear: Array[Rect2] = []

var _followed: NpcWorld
var _bubbles: Array[_Bubble] = []
var _next_look := 0.0


func _init() -> void:
	# After bodies, cameras and a story overlay have moved, so that nothing trails a frame behind.
	process_priority = 1001


func _ready() -> void:
	_follow(_find_world())


func _process(delta: float) -> void:
	var seconds := delta / maxf(Engine.time_scale, 0.001)
	_next_look -= seconds
	if _next_look <= 0.0:
		_next_look = SECONDS_BETWEEN_LOOKS
		_follow(_find_world())
	if _bubbles.is_empty():
		return
	var taken := keep_clear.duplicate()
	for overlay: _StoryOverlay in get_tree().get_nodes_in_group(_StoryOverlay.GROUP):
		taken.append_array(overlay.get_covered())
	var shown := 0
	for bubble: _Bubble in _bubbles.duplicate():
		bubble.seconds_left -= seconds
		var head := _head_of(bubble.speaker)
		if bubble.seconds_left <= 0.0 or not head.is_finite():
			_remove(bubble)
			continue
		bubble.visible = shown < most_bubbles and _place(bubble, head, taken)
		if bubble.visible:
			shown += 1
			taken.append(bubble.get_rect().grow(2.0))


## Shows any words over a character, by its id, in place of what it was saying. Urgent words
## take another's room if they must.
func say(speaker: String, words: String, is_urgent := false) -> void:
	for old: _Bubble in _bubbles.duplicate():
		if old.speaker == speaker:
			_remove(old)
	var has_room := is_urgent or _bubbles.size() < most_bubbles
	if words.is_empty() or not has_room or not _head_of(speaker).is_finite():
		return
	var bubble := _Bubble.new(speaker, words)
	bubble.theme = theme
	bubble.seconds_left = seconds_shown + seconds_per_letter * words.length()
	add_child(bubble)
	bubble.wrap_at(widest)
	_bubbles.insert(0 if is_urgent else _bubbles.size(), bubble)


## Where the bubbles are on the screen, by their speakers' ids.
func get_bubbles() -> Dictionary[String, Rect2]:
	var rects: Dictionary[String, Rect2] = {}
	for bubble in _bubbles:
		if bubble.visible:
			rects[bubble.speaker] = bubble.get_rect()
	return rects


## Takes every bubble away.
func clear() -> void:
	for bubble: _Bubble in _bubbles.duplicate():
		_remove(bubble)


func _find_world() -> NpcWorld:
	if is_instance_valid(world):
		return world
	if is_instance_valid(_followed) and _followed.is_inside_tree():
		return _followed
	var above := get_parent()
	while above != null and above is not NpcWorld:
		above = above.get_parent()
	if above != null:
		return above
	var worlds := get_tree().root.find_children("*", "NpcWorld", true, false)
	return worlds[0] if not worlds.is_empty() else null


func _follow(found: NpcWorld) -> void:
	if is_instance_valid(_followed):
		if found == _followed:
			return
		_followed.barked.disconnect(_on_barked)
		_followed.loaded.disconnect(_on_loaded)
		_followed.restarted.disconnect(clear)
	clear()
	_followed = found
	if found != null:
		found.barked.connect(_on_barked)
		found.loaded.connect(_on_loaded)
		found.restarted.connect(clear)


func _on_loaded(_report: PackedStringArray) -> void:
	clear()


func _on_barked(bark: Dictionary) -> void:
	if bark.on not in ignored_events and _is_in_earshot(bark.speaker):
		say(bark.speaker, bark.text, bark.listener in _followed.get_ids("player"))


func _is_in_earshot(speaker: String) -> bool:
	if earshot <= 0.0 or not _followed.has_entity(speaker):
		return true
	var players := Array(_followed.get_ids("player"))
	var is_near := func(player: String) -> bool:
		return _spot_of(player).distance_to(_spot_of(speaker)) <= earshot
	return players.is_empty() or players.any(is_near)


## In metres on the ground.
func _spot_of(id: String) -> Vector2:
	var units := _followed.units_per_metre
	return _followed.get_position(id) / (units if units > 0.0 else 1.0)


## It is not finite for a character who is hidden, off the screen or gone.
func _head_of(id: String) -> Vector2:
	if not (is_inside_tree() and is_instance_valid(_followed) and _followed.is_inside_tree()):
		return Vector2.INF
	if not _followed.is_loaded() or not _followed.has_entity(id):
		return Vector2.INF
	var mark := _Mark.new(_Mark._Kind.CHARACTER, id, "")
	mark.attach(_followed.get_brain(id))
	mark.spot = _spot_of(id)
	var camera := get_viewport().get_camera_3d()
	var canvas := get_viewport().canvas_transform if camera == null else Transform2D.IDENTITY
	var lens := _Lens.new(camera, canvas, _followed.units_per_metre)
	var head := lens.project(mark, Vector3.UP * character_height)
	var is_seen := not mark.is_hidden() and get_viewport().get_visible_rect().has_point(head)
	return head if is_seen else Vector2.INF


func _place(bubble: _Bubble, head: Vector2, taken: Array) -> bool:
	bubble.reset_size()
	var screen := get_viewport().get_visible_rect()
	for spot: int in [bubble.spot] + range(SPOTS.size()):
		var centre := head + SPOTS[spot] * (bubble.size / 2.0 + Vector2.ONE * GAP)
		var room := Rect2((centre - bubble.size / 2.0).round(), bubble.size)
		if screen.encloses(room) and not taken.any(room.intersects):
			bubble.spot = spot
			bubble.position = room.position
			bubble.mouth = head
			return true
	return false


func _remove(bubble: _Bubble) -> void:
	_bubbles.erase(bubble)
	bubble.hide()
	bubble.queue_free()
