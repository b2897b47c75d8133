extends RefCounted
## Plays an [AnimationPlayer]'s animations.

var player: AnimationPlayer

var _was_playing := false


func has(title: String) -> bool:
	return player.has_animation(title)


## How long it lasts, or 0 if it loops.
func seconds(title: String) -> float:
	var animation := player.get_animation(title)
	var is_looped := animation.loop_mode != Animation.LOOP_NONE
	return 0.0 if is_looped else animation.length / maxf(absf(player.speed_scale), 0.001)


func play(title: String) -> void:
	player.play(title)


func set_frozen(is_frozen: bool) -> void:
	if is_frozen:
		_was_playing = player.is_playing()
		player.pause()
	elif _was_playing:
		player.play()


func stop() -> void:
	player.stop()


func face(_direction: Vector2) -> void:
	pass
