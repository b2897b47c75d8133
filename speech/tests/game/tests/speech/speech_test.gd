extends EngineTest
## The base of the speech tests. A story moves only when a test advances it.

const Recordings := preload("res://recordings.gd")

var world: NpcWorld
var speech: NpcSpeechInput
## Each is `text` and `answer`, or `problem` and `message`.
var outcomes := []


func before_each():
	set_time_limit(180.0)
	speech = NpcSpeechInput.new()
	speech.model_folder = "user://no_such_model"
	speech.heard.connect(func(text, answer): outcomes.append({"text": text, "answer": answer}))
	speech.failed.connect(func(problem, why): outcomes.append({"problem": problem, "message": why}))
	add_child(speech)
	speech.model_folder = Recordings.model()


func open_story(storyworld, hearer):
	world = NpcWorld.new()
	world.storyworld = storyworld
	world.include_cast = true
	world.process_mode = PROCESS_MODE_DISABLED
	add_child(world)
	speech.hearer = add_brain("character_id", hearer)


func add_brain(property, value):
	var brain := NpcBrain.new()
	brain.set(property, value)
	world.add_child(brain)
	return brain


func say(scene):
	speech.hear_file(Recordings.scene(scene))
	return await next_outcome()


func next_outcome():
	while outcomes.is_empty():
		await rest()
	return outcomes.pop_front()


## Game time runs flat out here, and would take a core from the recogniser.
func rest():
	OS.delay_msec(5)
	await frames()


func press(is_pressed):
	var key := InputEventKey.new()
	key.physical_keycode = KEY_V
	key.pressed = is_pressed
	Input.parse_input_event(key)
	await frames(2)


## A recording whose samples, from -1 to 1, come of a function of the time.
func sound(seconds, sample_at):
	var bytes := PackedByteArray()
	bytes.resize(2 * int(seconds * 16000))
	for index in bytes.size() / 2:
		bytes.encode_s16(2 * index, int(32767 * sample_at.call(index / 16000.0)))
	var stream := AudioStreamWAV.new()
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.mix_rate = 16000
	stream.data = bytes
	return stream
