extends "res://tests/farm_test.gd"

var ann: NpcBrain
var player: NpcBrain
var post: NpcMessageManager


func before_each() -> void:
	super()
	ann = add_brain({"character_id": "ann", "goals": ["make_a_nail"]})
	player = add_player(Vector3.ZERO, {"character_id": "me"})
	post = world.get_message_manager()


func test_a_message_arrives_when_the_next_tick_runs() -> void:
	var received := record(ann.message_received)
	var delivered := record(post.message_delivered)
	assert_true(post.send(player, "ann", "Meet me", "store"))
	assert_eq(received, [])
	world.advance(1)
	var message := {"sender": "me", "receiver": "ann", "kind": "custom", "contents": "Meet me"}
	message.merge({"place": "store", "tick": 0})
	assert_eq([received, delivered, post.get_log()], [[[message]], [[message]], [message]])


func test_a_reply_comes_on_the_tick_after_its_request() -> void:
	player.perform("borrow", {"lender": ann})
	world.advance(5)
	var gist := func(it: Dictionary) -> Array: return [it.kind, it.contents, it.tick]
	assert_eq(post.get_log().map(gist), [["request", "borrow", 0], ["accept", "borrow", 1]])


func test_the_log_keeps_only_the_latest_messages() -> void:
	post.log_size = 2
	for words: String in ["one", "two", "three"]:
		post.send(ann, player, words)
	world.advance(1)
	assert_eq(
		post.get_log().map(func(it: Dictionary) -> String: return it.contents), ["two", "three"]
	)


func test_a_reported_action_is_reacted_to_and_applied_only_if_asked() -> void:
	assert_true(post.report("borrow", player, {"lender": ann}))
	assert_eq([ann.get_relation("friendship", player), player.get_fact("nails")], [4.0, 0])
	assert_true(post.report("borrow", player, {"lender": ann}, true))
	assert_eq(player.get_fact("nails"), 1)


func test_a_reported_death_stops_the_character_and_names_the_killer() -> void:
	var farmer := add_walker()
	var step := advance_to(farmer, "go")
	var deaths := record(farmer.died)
	assert_true(post.report_death(farmer, player))
	post.report_death(farmer)
	world.advance(100)
	assert_eq(deaths, [["me"]])
	assert_false(step.is_running() or farmer.get_fact("alive"))
	assert_eq(farmer.get_step(), null)
