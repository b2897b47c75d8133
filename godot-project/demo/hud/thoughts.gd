extends PanelContainer
## What a character wants, plans and believes, and why it passes over the rest.

## The reasons that many share, and that need only a number each.
const BRIEF: Dictionary[String, String] = {
	"outranked": "Can wait, by priority: ", "not_needed": "Not needed, by cost: "
}

## If this is set, the thinker is the villager nearest to the player, and a key shows the panel.
@export var player: PlayerBody

var thinker: NpcBrain

var _shown: Dictionary = {}

@onready var _reasons: PlainText = %Reasons


func _process(_delta: float) -> void:
	if not visible:
		return
	if player != null:
		var villager := player.nearest_villager(INF)
		thinker = villager.brain if villager != null else null
	_reasons.visible = is_instance_valid(thinker)
	%Thinker.text = "Nobody is left"
	if _reasons.visible:
		%Thinker.text = "%s (author's view)" % thinker.get_display_name()
		_write(thinker.get_explanation())


func _unhandled_input(event: InputEvent) -> void:
	if player != null and Controls.is_shortcut(event, &"explain", self):
		visible = not visible


func _write(explanation: Dictionary) -> void:
	if explanation == _shown:
		return
	_shown = explanation
	_reasons.clear()
	_reasons.add_line(explanation.summary, PlainText.BRIGHT)
	for index: int in explanation.plan.size():
		_reasons.add_line("%d. %s" % [index + 1, explanation.plan[index]], PlainText.BRIGHT, 1)
	_write_heading("Believes", explanation.beliefs)
	for belief: Dictionary in explanation.beliefs:
		_write_belief(belief)
	_write_rejections("Goals passed over", explanation.rejected_goals)
	_write_rejections("Actions passed over", explanation.rejected_actions)


func _write_heading(heading: String, items: Array) -> void:
	if not items.is_empty():
		_reasons.newline()
		_reasons.add_line(heading, PlainText.GOLD)


func _write_belief(belief: Dictionary) -> void:
	var source: String = belief.source
	if belief.teller != "":
		source = "told by " + thinker.get_world_node().get_display_name(belief.teller)
	_reasons.add_words(belief.text, PlainText.BRIGHT)
	_reasons.add_line("  " + source, PlainText.BLUE)


## Those that are passed over for the same reason share a line.
func _write_rejections(heading: String, rejections: Array) -> void:
	_write_heading(heading, rejections)
	var brief: Dictionary[String, Array] = {}
	var detailed: Dictionary[Array, Array] = {}
	for rejection: Dictionary in rejections:
		var title: String = rejection.name.replace("_", " ")
		var values: Dictionary = rejection["values"]
		if rejection.reason in BRIEF:
			brief.get_or_add(rejection.reason, []).append("%s (%s)" % [title, values.values()[0]])
		else:
			detailed.get_or_add([rejection.text, _spell(values)], []).append(title)
	for reason in brief:
		_reasons.add_words("• " + BRIEF[reason], PlainText.DIM)
		_reasons.add_line(", ".join(brief[reason]), PlainText.BRIGHT)
	for why in detailed:
		_reasons.add_words("• %s: " % ", ".join(detailed[why]), PlainText.BRIGHT)
		_reasons.add_words(why[0].replace("`", ""), PlainText.DIM)
		_reasons.add_line("  " + why[1], PlainText.BLUE)


func _spell(values: Dictionary) -> String:
	var pairs := PackedStringArray()
	for fact: String in values:
		pairs.append("%s = %s" % [fact, values[fact]])
	return ", ".join(pairs)
