class_name CrowdVillager
extends Sprite2D
## A dot in the colour of its trade, which lights up when it passes on a rumour.

const COLOURS: Dictionary[String, Color] = {
	"farmer": Color("f2d16b"),
	"merchant": Color("f29e4c"),
	"lawman": Color("6fb1ff"),
	"baron": Color("c792ea"),
}
const ANYONE_ELSE: Color = Color("e8e4d8")
const GOSSIPING: Color = Color("ff4f7b")


func play(id: String, world: NpcWorld) -> void:
	$Brain.character_id = id
	$Brain.world = world
	self_modulate = ANYONE_ELSE
	for trade: String in COLOURS:
		if world.is_type(id, trade):
			self_modulate = COLOURS[trade]


func _on_told(_listener: String, _rumour: Dictionary) -> void:
	var halo: Sprite2D = $Halo
	halo.self_modulate = GOSSIPING
	halo.show()
	var fading: Tween = create_tween()
	fading.tween_property(halo, "self_modulate:a", 0.0, 4.0)
	fading.tween_callback(halo.hide)


func _on_died(_killer: String) -> void:
	self_modulate = Color.BLACK
