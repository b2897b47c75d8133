extends RefCounted
## The model and the spoken wordings that `cargo xtask speech` has made ready.


static func model() -> String:
	return OS.get_environment("WAGTONGUE_SPEECH_MODEL")


## Each has `meant`, `words`, `voice` and `path`.
static func listed(list):
	var folder = OS.get_environment("WAGTONGUE_SPEECH_SOUNDS").path_join(list)
	var all = []
	for line in FileAccess.get_file_as_string(folder.path_join(list + ".txt")).split("\n", false):
		if not line.begins_with("#"):
			var recording = {"meant": line.get_slice("|", 0).strip_edges()}
			recording.words = line.get_slice("|", 1).strip_edges()
			recording.voice = ["ljspeech", "john", "cori"][all.size() % 3]
			recording.path = folder.path_join("%d.wav" % all.size())
			all.append(recording)
	return all


static func scene(meant) -> String:
	return listed("scenes").filter(func(it): return it.meant == meant)[0].path
