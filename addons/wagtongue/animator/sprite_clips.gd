extends RefCounted
## Plays an [AnimatedSprite2D]'s animations, each in the variant for the way that the body faces.

## Clockwise from the right, as angles go on the screen.
const FACINGS: Array[String] = [
	"right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"
]

var sprite: AnimatedSprite2D

var _title := ""
var _facing := Vector2.DOWN


func has(title: String) -> bool:
	return not _variant(title).is_empty()


## How long it lasts, or 0 if it loops.
func seconds(title: String) -> float:
	var frames := sprite.sprite_frames
	var animation: String = _variant(title).name
	if frames.get_animation_loop(animation):
		return 0.0
	var total := 0.0
	for index in frames.get_frame_count(animation):
		total += frames.get_frame_duration(animation, index)
	return total / maxf(absf(frames.get_animation_speed(animation) * sprite.speed_scale), 0.001)


func play(title: String) -> void:
	_title = title
	var variant := _variant(title)
	if variant.has("flips"):
		sprite.flip_h = variant.flips
	sprite.play(variant.name)


func set_frozen(is_frozen: bool) -> void:
	if is_frozen:
		sprite.pause()
	else:
		sprite.play()


func stop() -> void:
	_title = ""
	sprite.stop()


## Turns without starting the animation again.
func face(direction: Vector2) -> void:
	if direction.is_equal_approx(_facing):
		return
	_facing = direction
	var variant := _variant(_title)
	if variant.has("flips"):
		sprite.flip_h = variant.flips
	if not variant.is_empty() and variant.name != sprite.animation:
		var frame := sprite.frame
		var progress := sprite.frame_progress
		sprite.animation = variant.name
		sprite.set_frame_and_progress(frame, progress)


## The animation whose facing is nearest, and whether to mirror it. One side stands in for both.
func _variant(title: String) -> Dictionary:
	var frames := sprite.sprite_frames
	if frames == null or title.is_empty():
		return {}
	var best := {"name": title} if frames.has_animation(title) else {}
	var least := INF
	for index in FACINGS.size():
		var gap := absf(_facing.angle_to(Vector2.from_angle(index * PI / 4.0)))
		var own := "%s_%s" % [title, FACINGS[index]]
		var mirrored := "%s_%s" % [title, FACINGS[posmod(4 - index, 8)]]
		if gap < least - 0.001 and (frames.has_animation(own) or frames.has_animation(mirrored)):
			least = gap
			var flips := not frames.has_animation(own)
			best = {"name": mirrored if flips else own, "flips": flips}
	return best
