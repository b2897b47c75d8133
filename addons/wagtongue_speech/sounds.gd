extends RefCounted
## Reads recordings.


## Null if the file is missing or is no sound.
static func read(path: String) -> AudioStream:
	# An export has a project's sounds only as resources.
	if path.begins_with("res://") and ResourceLoader.exists(path):
		return load(path) as AudioStream
	if FileAccess.file_exists(path):
		match path.get_extension().to_lower():
			"wav":
				return AudioStreamWAV.load_from_file(path)
			"ogg":
				return AudioStreamOggVorbis.load_from_file(path)
			"mp3":
				return AudioStreamMP3.load_from_file(path)
	return null


## At the audio server's mix rate.
static func frames_of(stream: AudioStream) -> PackedVector2Array:
	var count := int(stream.get_length() * AudioServer.get_mix_rate())
	if count == 0:
		return PackedVector2Array()
	var playback := stream.instantiate_playback()
	playback.start()
	return playback.mix_audio(1.0, count)
