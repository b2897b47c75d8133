extends Node2D
## A thousand villagers in fifty villages, each with a whole mind.

const VILLAGER: PackedScene = preload("villager.tscn")
const PACES: Array[float] = [1.0, 4.0, 16.0]

@export_range(10, 10000) var population: int = 1000

var _pace: int = 0

@onready var _world: NpcWorld = $World


func _ready() -> void:
	for id: String in _world.populate(population):
		var villager: CrowdVillager = VILLAGER.instantiate()
		villager.play(id, _world)
		$Villagers.add_child(villager)
	$Camera.frame($Map.survey(_world))


func _exit_tree() -> void:
	Engine.time_scale = 1.0


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("speed_up"):
		_pace = (_pace + 1) % PACES.size()
		Engine.time_scale = PACES[_pace]
