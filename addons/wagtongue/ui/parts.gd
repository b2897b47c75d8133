extends RefCounted
## The pieces that the ready-made panels are built from, and their look when no theme gives one.

const DEFAULT_THEME := preload("default_theme.tres")


## The engine's default theme is consulted last, so any theme of the game's wins over ours.
static func style(panel: PanelContainer, variation: StringName) -> void:
	var fallback := ThemeDB.get_default_theme()
	if fallback.get_type_variation_base(variation) == &"":
		fallback.merge_with(DEFAULT_THEME)
	panel.theme_type_variation = variation
	# The story's words are translated already, and names must never be.
	panel.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


static func column(parent: Control) -> VBoxContainer:
	var rows := VBoxContainer.new()
	rows.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(rows)
	return rows


static func label(parent: Node, variation: StringName, text: String = "") -> Label:
	var words := Label.new()
	words.theme_type_variation = variation
	words.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	parent.add_child(words)
	write(words, text)
	return words


static func button(parent: Control, on_pressed: Callable) -> Button:
	var choice := Button.new()
	choice.theme_type_variation = &"NpcChoice"
	choice.pressed.connect(on_pressed)
	# Otherwise the same press reaches the game, which may use it to begin a talk.
	choice.button_down.connect(choice.accept_event)
	parent.add_child(choice)
	return choice


## A label with nothing to say takes no room.
static func write(words: Label, text: String) -> void:
	words.text = text
	words.visible = text != ""


## Such as "Reward: 25 gold", or nothing.
static func reward_of(quest: NpcQuest) -> String:
	if quest.reward_text.is_empty():
		return ""
	return "%s %s" % [TranslationServer.translate("Reward:"), quest.reward_text]


## Such as "Time left: 4:05", or nothing if there is more than an hour of play.
static func time_left_of(quest: NpcQuest) -> String:
	if quest.get_seconds_left() > 3600.0:
		return ""
	var seconds := ceili(quest.get_seconds_left())
	var caption := TranslationServer.translate("Time left:")
	return "%s %d:%02d" % [caption, floori(seconds / 60.0), seconds % 60]


## Such as "Bring eggs: 2 of 3".
static func words_for(objective: Dictionary) -> String:
	if not objective.has("count"):
		return objective.get("text", "")
	return String(TranslationServer.translate("{text}: {count} of {of}")).format(
		{"count": objective.count, "of": objective.of, "text": objective.text}
	)


## Untyped, since a freed node cannot be passed as an [NpcBrain].
static func is_present(brain: Variant) -> bool:
	return is_instance_valid(brain) and brain.is_inside_tree() and not brain.is_removed()


## Starting with the latest.
static func active_quests_of(player: Variant) -> Array[NpcQuest]:
	var quests: Array[NpcQuest] = []
	for quest: NpcQuest in player.get_quests() if is_present(player) else []:
		if quest.state == "active" and quest.player == player.get_id():
			quests.push_front(quest)
	return quests
