extends RefCounted
## One character, place or object, as the overlay draws it.

enum _Kind { PLACE, OBJECT, CHARACTER, PLAYER }

const ART: Array[String] = [
	"Sprite2D",
	"AnimatedSprite2D",
	"Polygon2D",
	"TileMapLayer",
	"MeshInstance2D",
	"TextureRect",
	"ColorRect",
	"GeometryInstance3D",
]

var kind: _Kind
var id: String
var title: String
## What it is doing.
var note: String
## In metres.
var radius := 0.0
## Where it is if it has no body, in metres on the ground.
var spot: Vector2
## Whether its body shows something already, and so needs no token.
var has_art := false

## Untyped, since it may be freed at any time.
var _body: Variant


func _init(of_kind: _Kind, with_id: String, called: String) -> void:
	kind = of_kind
	id = with_id
	title = called


## Makes it follow the body that holds a brain or an entity node, if there is one.
func attach(node: Node) -> void:
	var body := node.get_parent() if node != null else null
	_body = body if body is Node2D or body is Node3D else null
	has_art = _body != null and _shows_art(_body)


## The 2D or 3D node that shows it, or null.
func get_body() -> Node:
	return _body if is_instance_valid(_body) and _body.is_inside_tree() else null


func is_hidden() -> bool:
	return get_body() != null and not _body.is_visible_in_tree()


func is_person() -> bool:
	return kind in [_Kind.CHARACTER, _Kind.PLAYER]


## The same name has the same colour in the editor and in the game.
func get_colour() -> Color:
	if kind == _Kind.PLAYER:
		return Color.WHITE
	return Color.from_hsv(title.md5_buffer()[0] / 256.0, 0.55, 0.98)


## What is under a [CanvasLayer] or a plain node does not move with the body, so it does not count.
func _shows_art(node: Node) -> bool:
	if (node is not CanvasItem and node is not Node3D) or not node.visible:
		return false
	return ART.any(node.is_class) or node.get_children().any(_shows_art)
