extends "level_test.gd"
## Spawns, frees, changes scene, saves and loads at random, and holds everyone to a ledger. Each
## life has an amount of gold that no other has ever had.

const SEEDS := 12
const MOVES := 150
const RESIDENTS: Array[String] = ["Ann", "Folk/Bob", "Cal"]
const REMOVED := -1

var random := RandomNumberGenerator.new()
var files: Array[String] = []
var level: Node
## Each life's gold, by a key: `FILE:BODY`, `id:ID`, `name:NAME` or `node:NUMBER`.
var ledger := {}
## The brains that are in the tree, by the same keys.
var brains := {}
## The lives that a save holds, and that no node can be matched with any more.
var strays := []
## Each has the `bytes`, and the `ledger` and `strays` as they were.
var saves := []
var serial := 0


func test_nobody_loses_or_swaps_a_life() -> void:
	set_time_limit(300)
	expect_error("no node is certainly its own")
	for file: String in ["street", "inn", "farm"]:
		files.append(level_file(file, {"Ann": {}, "Folk/Bob": {}, "Cal": {"character_id": file}}))
	var moves: Array[Callable] = [
		_change_scene, _spawn, _spawn, _free, _earn, _remove, _save, _load, _relaunch_and_load
	]
	for story_seed in SEEDS:
		random.seed = story_seed
		_relaunch()
		for list: Variant in [ledger, strays, saves]:
			list.clear()
		for index in MOVES:
			var move: Callable = _pick(moves)
			await move.call()
			if not _is_as_the_ledger_says("seed %d, move %d, %s" % [story_seed, index, move]):
				return
			world.advance(random.randi_range(0, 2))


func _is_as_the_ledger_says(note: String) -> bool:
	var found := {}
	var expected := {}
	for key: String in brains:
		found[key] = REMOVED if brains[key].is_removed() else brains[key].get_fact("gold")
		expected[key] = ledger.get(key, 0)
	if not assert_eq(found, expected, note):
		return false
	for key: String in brains.keys().filter(func(it: String) -> bool: return it not in ledger):
		_pay(key)
	var purses := Array(world.get_ids()).map(world.get_fact.bind("gold"))
	var owed := (ledger.values() + strays).filter(func(it: int) -> bool: return it != REMOVED)
	purses.sort()
	owed.sort()
	return assert_eq(purses, owed, note)


func _change_scene() -> void:
	var file: String = _pick(files)
	for key: String in brains.keys().filter(func(it: String) -> bool: return ".tscn:" in it):
		brains.erase(key)
	if level != null:
		level.call(_pick(["free", "queue_free"]))
	level = enter(file)
	for body in RESIDENTS:
		brains["%s:%s" % [file, body]] = npc(level, body)
	await frames(2)


func _spawn() -> void:
	serial += 1
	var word := "Guest%s" % _pick(["A", "B", "C"])
	var key: String = _pick(["id:" + word, "name:" + word, "node:%d" % serial])
	if key in brains:
		return
	if ledger.get(key) == REMOVED:
		ledger.erase(key)
	var properties := {"character_id": word} if key.begins_with("id:") else {}
	brains[key] = spawn(word if key.begins_with("name:") else "", properties)


func _free() -> void:
	var key := _someone()
	if key == "":
		return
	brains[key].get_parent().free()
	brains.erase(key)
	if key.begins_with("name:") or key.begins_with("node:"):
		ledger.erase(key)


func _earn() -> void:
	var key := _someone()
	if key != "" and ledger[key] != REMOVED:
		_pay(key)


func _remove() -> void:
	var key := _someone()
	if key != "" and ledger[key] != REMOVED and not key.begins_with("name:"):
		world.remove_entity(brains[key])
		ledger[key] = REMOVED


func _save() -> void:
	var save := {"ledger": ledger.duplicate(), "strays": strays.duplicate()}
	saves.append(save.merged({"bytes": world.save_state()}))


func _load() -> void:
	if saves.is_empty():
		return
	var save: Dictionary = _pick(saves)
	assert_eq(world.load_state(save.bytes), OK)
	ledger = save.ledger.duplicate()
	strays = save.strays.duplicate()
	var report := "\n".join(world.get_load_report())
	for key: String in ledger.keys():
		if key.begins_with("node:") and key not in brains:
			strays.append(ledger[key])
			ledger.erase(key)
	for id in world.get_ids():
		if world.get_fact(id, "gold") in strays:
			assert_contains(report, "`%s`" % id)


func _relaunch_and_load() -> void:
	if saves.is_empty():
		return
	_relaunch()
	for _count in random.randi_range(0, 3):
		_spawn()
	if random.randf() < 0.5:
		await _change_scene()
	_load()


func _relaunch() -> void:
	relaunch()
	brains.clear()
	level = null


func _pay(key: String) -> void:
	serial += 1
	ledger[key] = serial
	brains[key].set_fact("gold", serial)


func _someone() -> String:
	return "" if brains.is_empty() else _pick(brains.keys())


func _pick(choices: Array) -> Variant:
	return choices[random.randi_range(0, choices.size() - 1)]
