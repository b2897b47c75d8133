extends Node
## Plays the addon's example with one spoken remark, and prints the story. An export runs it.

const Recordings := preload("recordings.gd")


func _ready():
	var example = load("res://addons/wagtongue_speech/example/sitcom.tscn").instantiate()
	var speech = example.get_node("NpcSpeechInput")
	speech.model_folder = Recordings.model()
	speech.failed.connect(func(_problem, _message): get_tree().quit(1))
	add_child(example)
	await speech.model_loaded
	example.get_node("NpcWorld").process_mode = PROCESS_MODE_DISABLED
	speech.hear_file(Recordings.scene("chocolates"))
	await speech.heard
	example.get_node("NpcWorld").advance(100_000)
	print(example.get_node("%Story").get_parsed_text())
	get_tree().quit()
