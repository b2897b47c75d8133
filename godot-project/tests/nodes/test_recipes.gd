extends EngineTest
## Runs the examples of the manual that stand alone, as they are written there.

const Page := preload("res://tests/manual/page.gd")


func example(page: String, index: int, head: String = "") -> GDScript:
	var script := GDScript.new()
	script.source_code = head + Page.new(page).get_later_scripts()[index]
	assert_eq(script.reload(), OK)
	return script


func add_world(storyworld: String = "village") -> NpcWorld:
	var world := NpcWorld.new()
	world.name = "NpcWorld"
	world.storyworld = storyworld
	add_child(world)
	return world


func test_an_inventory_stays_in_step_both_ways() -> void:
	var brain: NpcBrain = example("docs/recipes.md", 0).new()
	brain.character_id = "farmer1"
	add_world().add_child(brain)
	assert_eq(brain.get("coins"), 150)
	brain.set("coins", 7)
	assert_eq(brain.get_fact("gold"), 7)
	brain.set_fact("gold", 9)
	assert_eq(brain.get("coins"), 9)


func test_a_body_walks_itself_over_a_navigation_mesh() -> void:
	var world := add_world()
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.vertices = [
		Vector3(-60, 0, -60), Vector3(60, 0, -60), Vector3(60, 0, 60), Vector3(-60, 0, 60)
	]
	region.navigation_mesh.add_polygon([0, 1, 2, 3])
	add_child(region)
	await frames(10)
	var body: CharacterBody3D = example("docs/recipes.md", 1).new()
	var brain := NpcBrain.new()
	brain.character_id = "farmer1"
	body.add_child(brain, true)
	body.add_child(NavigationAgent3D.new(), true)
	world.add_child(body)
	var walk: NpcStep = await brain.action_started
	await until(func() -> bool: return not walk.is_running(), 30.0)
	assert_true(walk.action == "go" and walk.succeeded)
	assert_near(Vector2(body.position.x, body.position.z), world.get_position(walk.target), 1.5)


func test_a_2d_villager_walks_in_pixels() -> void:
	var level: Node2D = example("docs/recipes.md", 2).new()
	add_child(level)
	var world: NpcWorld = level.get_child(0)
	var villager: Node2D = world.get_node("Villager")
	await until(func() -> bool: return villager.position.length() > 200.0, 30.0)
	assert_eq(world.get_position("square"), Vector2(320, 180))


## The recipe's script, on a branch of the tree with a network of its own.
func add_machine(peer: ENetMultiplayerPeer) -> Node:
	var branch := Node.new()
	add_child(branch, true)
	var network := SceneMultiplayer.new()
	get_tree().set_multiplayer(network, branch.get_path())
	branch.tree_exited.connect(get_tree().set_multiplayer.bind(null, branch.get_path()))
	network.multiplayer_peer = peer
	var machine: Node = example("docs/recipes.md", 3).new()
	machine.name = "Game"
	branch.add_child(machine)
	return machine


## Packets take real time.
func until_delivered(condition: Callable) -> void:
	await until(
		func() -> bool:
			OS.delay_msec(5)
			return condition.call()
	)


func test_a_server_tells_each_peer_only_what_its_player_hears_and_sees_it_off() -> void:
	var host := ENetMultiplayerPeer.new()
	host.set_bind_ip("127.0.0.1")
	host.create_server(0)
	var world: NpcWorld = add_machine(host).get("world")
	world.running = false
	var peers := [ENetMultiplayerPeer.new(), ENetMultiplayerPeer.new()]
	var ids := []
	var news := []
	for peer: ENetMultiplayerPeer in peers:
		peer.create_client("127.0.0.1", host.host.get_local_port())
		ids.append("peer_%d" % peer.get_unique_id())
		news.append(add_machine(peer).get("news"))
	await until_delivered(func() -> bool: return world.get_ids("player").size() == 2)
	assert_eq(world.get_ids().size(), 12)

	var manager := world.get_message_manager()
	manager.report("steal", "drunk", {"victim": "farmer1"}, false, [])
	manager.report("attack", "hunter", {"victim": "farmer2"}, false, [ids[0]])
	await until_delivered(func() -> bool: return not news[0].is_empty())
	assert_eq(news, [[world.get_brain(ids[0]).get_rumours()[0].text], []])

	var save := world.save_state()
	peers[0].close()
	await until_delivered(func() -> bool: return not world.has_entity(ids[0]))
	await frames(2)
	world.load_state(save)
	assert_eq(world.get_ids("player"), [ids[1]])
	peers[1].close()
	host.close()


func test_the_script_of_the_readme_finds_its_brain_and_signals() -> void:
	var source := example("README.md", 0, "extends Node3D\n")
	var body: Node3D = source.new()
	body.add_child(NpcBrain.new(), true)
	add_world().add_child(body)
	var brain: NpcBrain = body.get("brain")
	assert_true(brain.plan_failed.has_connections() and brain.action_started.has_connections())


func test_a_quest_is_accepted_in_a_few_lines() -> void:
	var lines := Page.new("docs/scripting-quests.md").get_later_scripts()[0]
	var script := GDScript.new()
	script.source_code = "func talk(villager: NpcBrain, player: NpcBrain):\n" + lines.indent("\t")
	assert_eq(script.reload(), OK)
	var world := add_world("mainframe")
	var tim := NpcBrain.new()
	tim.character_id = "tim"
	var player := NpcBrain.new()
	player.is_player = true
	world.add_child(tim)
	world.add_child(player)
	script.new().talk(tim, player)
	assert_eq(player.get_quest_state("mend_the_mainframe"), "active")
