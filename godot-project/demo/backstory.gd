extends Node
## Gives the village something to talk about from the first minute.
##
## Each deed is reported as one that the game played out, with no effects but what its witnesses
## make of it.

const DEEDS: Array[Dictionary] = [
	{
		"action": "intimidate",
		"actor": "land_baron",
		"roles": {"payer": "farmer2"},
		"witnesses": ["farmer2", "shopkeeper", "blacksmith", "hunter"],
	},
	{
		"action": "steal_seeds",
		"actor": "farmer3",
		"roles": {"victim": "farmer1"},
		"witnesses": ["drunk"],
	},
]

@export var world: NpcWorld


func _ready() -> void:
	# The villagers join the world at the end of this frame.
	_report.call_deferred()


func _report() -> void:
	for deed in DEEDS:
		world.get_message_manager().report(
			deed.action, deed.actor, deed.roles, false, deed.witnesses
		)
