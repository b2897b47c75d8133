class_name Diorama
extends Node3D
## Shows any world: its places as paved circles, its objects as parcels, its cast as puppets.
##
## A storyworld need not say how its places connect, so a path appears once someone has taken it.

const PLACE_RADIUS := 3.4
const PLACE_RINGS := 5

var world: NpcWorld
var puppets: Dictionary[String, Puppet] = {}
var parcels: Dictionary[String, Node3D] = {}

var _last_places: Dictionary[String, String] = {}
var _paths: Array[Array] = []


static func on_ground(spot: Vector2) -> Vector3:
	return Vector3(spot.x, 0.0, spot.y)


static func caption(text: String, height: float) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.position.y = height
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.fixed_size = true
	label.pixel_size = 0.0006
	label.font_size = 30
	label.outline_size = 12
	label.outline_modulate = Palette.INK
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	return label


func _init(shown: NpcWorld = null) -> void:
	world = shown


func _ready() -> void:
	_lay_out_places()
	for id in world.get_ids("object"):
		_add_parcel(id)
	for id in world.get_ids():
		puppets[id] = Puppet.new(id, puppets.size())
		puppets[id].brain.world = world
		add_child(puppets[id])
		_last_places[id] = world.get_fact(id, "place")
	world.fact_changed.connect(_on_fact_changed)


func _lay_out_places() -> void:
	var ground := Sculpt.new()
	var spots: Array[Vector3] = []
	for id in world.get_ids("place"):
		var spot := on_ground(world.get_position(id))
		var stone := Color.from_hsv(fposmod(spots.size() * 0.382, 1.0), 0.16, 0.68)
		GroundModels.paving(ground, spot, PLACE_RINGS, stone)
		var label := caption(PlainText.sentence(world.get_display_name(id)), 0.0)
		label.position = spot + Vector3.BACK * (PLACE_RADIUS + 0.5)
		add_child(label)
		spots.append(spot)
	ground.drum(Vector3.DOWN, 2000.0, 1.0, Palette.GRASS.lerp(Palette.MOSS, 0.6))
	Sculpt.mount(self, ground.finish())
	for model: Callable in [PlantModels.bush, PlantModels.tuft, PlantModels.rock]:
		_plant(model, spots)
	for colour in Palette.BLOSSOMS:
		_plant(PlantModels.flowers.bind(colour), spots)


func _plant(model: Callable, places: Array[Vector3]) -> void:
	var plant := Sculpt.new(get_child_count())
	model.call(plant)
	var spots: Array[Transform3D] = []
	for index in places.size() * 3:
		var out := Vector3.RIGHT.rotated(Vector3.UP, plant.dice.randf() * TAU)
		var spot := places[index % places.size()] + out * plant.dice.randf_range(5.0, 14.0)
		if places.all(func(place: Vector3) -> bool: return place.distance_to(spot) > 5.0):
			spots.append(Transform3D(Basis(Vector3.UP, index), spot))
	Sculpt.scatter(self, plant.finish(), spots)


func _add_parcel(id: String) -> void:
	var parcel := Sculpt.new()
	var paper := Color.from_hsv(fposmod(0.1 + parcels.size() * 0.382, 1.0), 0.55, 0.9)
	parcel.box(Vector3.UP * 0.4, Vector3(0.7, 0.6, 0.7), paper)
	parcel.box(Vector3.UP * 0.41, Vector3(0.74, 0.62, 0.14), Palette.LINEN)
	parcel.box(Vector3.UP * 0.41, Vector3(0.14, 0.62, 0.74), Palette.LINEN)
	parcels[id] = Sculpt.mount(self, parcel.finish())
	parcels[id].add_child(caption(world.get_display_name(id), 1.2))
	_place_parcel(id, world.get_fact(id, "place"))


func _place_parcel(id: String, place: String) -> void:
	parcels[id].visible = place != ""
	if place != "":
		var out := Vector3.RIGHT.rotated(Vector3.UP, parcels.keys().find(id) * 2.4 + 0.4)
		parcels[id].position = on_ground(world.get_position(place)) + out * (PLACE_RADIUS - 0.6)


func _on_fact_changed(id: String, fact: String, place: Variant) -> void:
	if fact != "place":
		return
	if id in parcels:
		_place_parcel(id, place)
	elif id in puppets and place != "":
		if _last_places[id] not in ["", place]:
			_tread(_last_places[id], place)
		_last_places[id] = place


func _tread(from: String, to: String) -> void:
	if [from, to] in _paths or [to, from] in _paths:
		return
	_paths.append([from, to])
	var start := on_ground(world.get_position(from))
	var end := on_ground(world.get_position(to))
	var stones := Sculpt.new()
	for step in int(start.distance_to(end) / 1.1):
		stones.drum(start.move_toward(end, step * 1.1), 0.4, 0.04, stones.vary(Palette.SAND), 6)
	Sculpt.mount(self, stones.finish())
