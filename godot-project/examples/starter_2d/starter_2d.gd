extends Node2D
## Shows the latest line of the story.

@onready var _story: Label = $Hud/Story


func _enter_tree() -> void:
	var world: NpcWorld = $World
	# Godot does not update a path that is kept as text when this folder is moved.
	if not FileAccess.file_exists(world.storyworld):
		world.storyworld = scene_file_path.get_base_dir().path_join(world.storyworld.get_file())


func _ready() -> void:
	$World.event_happened.connect(_tell)


func _tell(event: Dictionary) -> void:
	if not event.quiet:
		_story.text = "Day %d, %s   %s" % [event.day, event.time, event.text]
