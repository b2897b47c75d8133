extends "speech_test.gd"


func test_with_no_microphone_the_key_says_so():
	await press(true)
	await press(false)
	assert_eq(outcomes, [{"problem": "no_microphone", "message": "No microphone was found."}])
	ProjectSettings.set_setting("audio/driver/enable_input", false)
	assert_false(speech.start_listening())
	ProjectSettings.set_setting("audio/driver/enable_input", true)
	assert_contains(outcomes[1].message, "Enable Input")


func test_with_no_model_it_names_the_folder_and_the_files():
	speech.model_folder = "user://nowhere"
	var outcome = await say("polite")
	assert_eq(outcome.problem, "no_model")
	assert_contains(outcome.message, "user://nowhere lacks config.json, tokenizer.json")
	speech.source = AudioStreamWAV.new()
	assert_false(speech.start_listening())
	assert_eq(outcomes[0].problem, "no_model")


func test_a_damaged_model_names_the_file_and_a_sound_one_then_works():
	var folder := DirAccess.create_temp("model")
	speech.model_folder = folder.get_current_dir()
	var files = ["config.json", "tokenizer.json", "model.safetensors"]
	for file in files:
		FileAccess.open(speech.model_folder.path_join(file), FileAccess.WRITE).store_string(
			"<html>"
		)
	for file in files:
		var outcome = await say("polite")
		assert_eq(outcome.problem, "no_model")
		assert_contains(outcome.message, "cannot be used: " + file)
		folder.copy(Recordings.model().path_join(file), speech.model_folder.path_join(file))
	assert_contains((await say("polite")).text, "nice")


func test_a_language_that_the_model_lacks_is_named():
	speech.language = "tlh"
	assert_contains((await say("polite")).message, "`tlh`")


func test_silence_is_silence():
	for stream in [sound(0, sin), sound(2, func(_t): return 0.0005 * randf_range(-1, 1))]:
		speech.hear_stream(stream)
		assert_eq((await next_outcome()).problem, "silence")


func test_noise_is_not_taken_for_words():
	open_story("sitcom", "theo")
	seed(1)
	var noises = {
		"hiss": func(_t): return 0.3 * randf_range(-1, 1),
		"hum": func(t): return 0.3 * sin(TAU * 50 * t),
		"gusts": func(t): return 0.5 * randf_range(-1, 1) * pow(sin(4 * t), 2),
		"knocks": func(t): return 0.8 * sin(TAU * 180 * t) * exp(-30 * fmod(t, 0.4)),
		"keys": func(t): return 0.8 * randf_range(-1, 1) * exp(-90 * fmod(t, 0.17)),
		"tune":
		func(t):
			return 0.4 * sin(TAU * 110 * (3 + int(t * 3) % 4) * t) * exp(-6 * fmod(t, 1 / 3.0)),
	}
	for noise in noises:
		speech.hear_stream(sound(2, noises[noise]))
		var outcome = await next_outcome()
		assert_eq(outcome.get("problem"), "noise", "%s gave %s" % [noise, outcome.get("text")])


func test_what_is_too_long_or_no_sound_is_refused():
	speech.hear_stream(sound(21, sin))
	assert_eq((await next_outcome()).problem, "too_long")
	for path in ["user://missing.wav", "res://project.godot", "res://steered.tscn"]:
		speech.hear_file(path)
		assert_eq((await next_outcome()).problem, "bad_sound")
