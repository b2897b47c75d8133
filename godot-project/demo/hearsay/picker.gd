class_name Picker
extends VBoxContainer
## Has the player pick a topic, a person or a rumour.

@onready var _prompt: Label = $Prompt
@onready var _choices: PagedList = $Choices


func pick(prompt: String, choices: Array[Array], columns: int = 2) -> void:
	_prompt.text = prompt
	_prompt.visible = prompt != ""
	_choices.columns = columns
	_choices.offer(choices)


## Calls [param then] with the id of anyone but those in [param except].
func pick_person(prompt: String, world: NpcWorld, except: Array[String], then: Callable) -> void:
	var choices: Array[Array] = []
	for id in world.get_ids():
		if id not in except:
			choices.append([world.get_display_name(id), then.bind(id)])
	pick(prompt + " (Backspace goes back)", choices, 3)


## Calls [param then] with one of [param rumours]. The latest comes first.
func pick_rumour(prompt: String, rumours: Array[Dictionary], then: Callable) -> void:
	var choices: Array[Array] = []
	var listed: Array[Array] = []
	for rumour in rumours:
		var story := [rumour.about, rumour.news, rumour.actor]
		if story not in listed:
			listed.append(story)
			var note: String = "your lie" if rumour.source == "made_up" else "day %d" % rumour.day
			choices.push_front(["%s (%s)" % [rumour.text, note], then.bind(rumour)])
	var heading := prompt if not choices.is_empty() else "You know of nothing like that yet."
	pick(heading + " (Backspace goes back)", choices, 1)
