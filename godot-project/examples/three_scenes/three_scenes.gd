extends Node
## Starts the story, which must outlive each scene. In your own game, make the world an autoload.


func _ready() -> void:
	var world := NpcWorld.new()
	world.storyworld = "res://examples/three_scenes/town.xml"
	world.include_cast = true
	world.units_per_metre = 16.0
	world.add_child(preload("hud.tscn").instantiate())
	get_tree().root.add_child.call_deferred(world)
	get_tree().change_scene_to_file.call_deferred("res://examples/three_scenes/house.tscn")
