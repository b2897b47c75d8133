extends EngineTest
## The base of tests that run on the farm storyworld. Its world stands still until it is advanced.

const FIXTURES := "res://tests/fixtures/"
const FIELD := Vector3(20, 0, 0)
const STORE := Vector3(0, 0, 20)
## Long enough for a farmer to earn his 30 gold.
const A_GOOD_WHILE := 1000

var world: NpcWorld


func before_each() -> void:
	world = add_world()


func add_world(storyworld: String = FIXTURES + "farm.xml") -> NpcWorld:
	var made := NpcWorld.new()
	made.storyworld = storyworld
	made.running = false
	add_child(made)
	return made


## Adds a brain under a body of its own, which goes under the world unless it has a parent.
func add_brain(properties: Dictionary = {}, body: Node = Node3D.new()) -> NpcBrain:
	return _add(NpcBrain.new(), properties, body)


func add_player(at: Vector3 = Vector3.ZERO, properties: Dictionary = {}) -> NpcBrain:
	return add_brain(properties.merged({"is_player": true}), body_at(at))


func add_entity(at: Vector3, properties: Dictionary = {}) -> NpcEntity:
	return _add(NpcEntity.new(), properties, body_at(at))


## Adds a body with a brain and a mover, and returns the brain.
func add_walker(body: Node = Node3D.new(), properties: Dictionary = {}) -> NpcBrain:
	var mover: Node = NpcMover2D.new() if body is Node2D else NpcMover3D.new()
	mover.name = "Mover"
	body.add_child(mover)
	return add_brain(properties, body)


func body_at(at: Vector3) -> Node3D:
	var body := Node3D.new()
	body.position = at
	return body


## Returns an array that gains the arguments of each emission.
func record(emitted: Signal) -> Array:
	var calls := []
	emitted.connect(func(...arguments: Array) -> void: calls.append(arguments))
	return calls


## Returns an array that gains the action of each step that succeeds, walks aside.
func record_deeds(brain: NpcBrain) -> Array:
	var deeds := []
	brain.action_finished.connect(
		func(step: NpcStep, succeeded: bool) -> void:
			if succeeded and step.action != "go":
				deeds.append(step.action)
	)
	return deeds


## Advances the world until the brain is doing the action, and returns that step.
func advance_to(brain: NpcBrain, action: String) -> NpcStep:
	for _tick in A_GOOD_WHILE:
		var step := brain.get_step()
		if step != null and step.action == action:
			return step
		world.advance(1)
	assert_true(false, "it never began to %s" % action)
	return null


func _add(node: Node, properties: Dictionary, body: Node) -> Node:
	for property: String in properties:
		node.set(property, properties[property])
	body.add_child(node)
	if body.get_parent() == null:
		world.add_child(body)
	return node
