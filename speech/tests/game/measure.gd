extends SceneTree
## Speaks a list of wordings to Theo, and prints how often he understood and how long it took.

const Recordings := preload("recordings.gd")

var _speech := NpcSpeechInput.new()
var _outcome = null


func _initialize():
	await process_frame
	var world := NpcWorld.new()
	world.storyworld = "sitcom"
	world.include_cast = true
	world.process_mode = Node.PROCESS_MODE_DISABLED
	root.add_child(world)
	_speech.hearer = NpcBrain.new()
	_speech.hearer.character_id = "theo"
	world.add_child(_speech.hearer)
	_speech.model_folder = Recordings.model()
	_speech.acts_at_once = false
	_speech.heard.connect(func(text, answer): _outcome = [text, _advice_in(answer)])
	_speech.failed.connect(func(problem, _message): _outcome = ["(%s)" % problem, "-"])
	root.add_child(_speech)
	while _speech.is_busy():
		await process_frame
	var results = []
	for recording in Recordings.listed(OS.get_cmdline_user_args()[0]):
		results.append(await _try(recording))
	quit(0 if _report(results) else 1)


func _try(recording):
	var stream := AudioStreamWAV.load_from_file(recording.path)
	var started := Time.get_ticks_usec()
	var used = _processor_seconds()
	_outcome = null
	_speech.hear_stream(stream)
	while _outcome == null:
		await process_frame
	recording.wall = (Time.get_ticks_usec() - started) / 1e6
	recording.processor = _processor_seconds() - used
	recording.seconds = stream.get_length()
	recording.is_right = _outcome[1] == recording.meant
	recording.is_other_advice = not recording.is_right and _outcome[1] != "-"
	var typed = _advice_in(_speech.hearer.interpret_text(recording.words))
	recording.is_right_typed = typed == recording.meant
	if not recording.is_right:
		print(
			(
				'MISS %s said "%s", heard "%s", taken as %s'
				% ([recording.voice, recording.words] + _outcome)
			)
		)
	return recording


func _advice_in(answer):
	return " ".join([answer.advice] + answer.roles.values()) if answer.understood else "-"


## Of all the process's threads. Only Linux says, in hundredths of a second.
func _processor_seconds():
	var file := FileAccess.open("/proc/self/stat", FileAccess.READ)
	if file == null:
		return NAN
	var fields := file.get_line().rsplit(") ", true, 1)[1].split(" ")
	return (fields[11].to_int() + fields[12].to_int()) / 100.0


## Whether the targets for understanding are met. Times are only reported.
func _report(results):
	var advice = results.filter(func(it): return it.meant != "-")
	var unrelated = results.filter(func(it): return it.meant == "-")
	print("\nSynthetic speech, %d threads, %s" % [_speech.threads, OS.get_processor_name()])
	_print_count("Reached the right advice", advice, "is_right")
	for voice in ["ljspeech", "john", "cori"]:
		_print_count(
			"  in the voice " + voice, advice.filter(func(it): return it.voice == voice), "is_right"
		)
	_print_count("  when typed instead", advice, "is_right_typed")
	_print_count("Reached other advice", advice, "is_other_advice")
	_print_count("Unrelated, but taken for advice", unrelated, "is_other_advice")
	print(
		(
			"Utterance: median %.2f s"
			% _sorted(results, func(it): return it.seconds)[results.size() / 2]
		)
	)
	for clock in ["wall", "processor"]:
		var times = _sorted(results, func(it): return it[clock])
		var shares = _sorted(results, func(it): return it[clock] / it.seconds)
		var in_time = shares.filter(func(share): return share < 1.0).size()
		var middle = results.size() / 2
		var figures = [clock, times[middle], shares[middle], shares[-1], in_time, results.size()]
		print("Answer, %s time: median %.2f s" % figures.slice(0, 2))
		print("  over the utterance: median %.2f, worst %.2f; under 1: %d of %d" % figures.slice(2))
	return (
		_count(advice, "is_right") >= 0.9 * advice.size()
		and _count(unrelated, "is_other_advice") <= 1
	)


func _print_count(title, results, field):
	print("%s: %d of %d" % [title, _count(results, field), results.size()])


func _count(results, field):
	return results.filter(func(it): return it[field]).size()


func _sorted(results, figure):
	var figures = results.map(figure)
	figures.sort()
	return figures
