extends "village_test.gd"
## A new player's first two minutes, in the village just as it opens.
##
## The player knows only what the screen suggests: they walk up to whoever is nearest, talk,
## offer to help, ask for news, and take their time over reading.

const TWO_MINUTES := 120 * 20
const READING_FRAMES := 4 * 60
const PATIENCE_FRAMES := 8 * 60

var first_quest := -1
var first_rumour := -1


func _init() -> void:
	has_backstory = true


func test_a_newcomer_is_offered_a_quest_and_hears_a_rumour_within_two_minutes() -> void:
	await look_round(10)


func test_so_is_one_who_spends_the_first_minute_looking_round() -> void:
	await look_round(60)


func test_one_who_follows_the_first_tip_sees_the_lie_repeated_within_two_minutes() -> void:
	set_time_limit(180.0)
	await frames(10 * 60)
	await walk_to(player.nearest_villager(INF), 1.8)
	await press(KEY_SPACE)
	await say(["make up a crime", "A theft", "Dilly", "Bram"])
	await press(KEY_SPACE)
	var lie: Dictionary = player.brain.get_rumours().filter(func(it): return it.source == "made_up")[0]
	await until(func() -> bool: return LieSpread.trace(lie, world).size() >= 2, 100.0)
	await frames(30)
	take_picture("village")
	await until(func() -> bool: return LieSpread.trace(lie, world).size() >= 4, 100.0)
	await press(KEY_J)
	assert_contains(text_of("Journal"), "\n\t\t", "someone heard it at second hand")
	take_picture("demo-journal")


func look_round(seconds: int) -> void:
	set_time_limit(180.0)
	player.brain.quest_offered.connect(note_quest.unbind(1))
	player.brain.heard.connect(note_rumour)
	await frames(seconds * 60)
	var met: Array[VillagerBody] = []
	while world.get_tick() < TWO_MINUTES and mini(first_quest, first_rumour) < 0:
		met.append(await meet_someone_new(met if met.size() < 10 else []))
	assert_true(first_quest in range(TWO_MINUTES), "no quest was offered")
	assert_true(first_rumour in range(TWO_MINUTES), "no rumour was heard")
	for tip: Dictionary in part("Guide").TIPS:
		if "have work for you" in tip.says or "Hear a rumour" in tip.says:
			assert_contains(part("Guide").save_state(), tip.id, tip.says)


func meet_someone_new(met: Array) -> VillagerBody:
	var strangers := part("Villagers").get_children().filter(func(one): return one not in met)
	strangers.sort_custom(func(a, b): return player.distance_to(a) < player.distance_to(b))
	for _frame in PATIENCE_FRAMES:
		if _steer_toward(strangers[0], 1.8):
			break
		await frames()
	for key in WALKING_KEYS:
		set_key(key, false)
	await press(KEY_SPACE)
	if part("Conversation").visible:
		await frames(READING_FRAMES)
	if part("Conversation").visible:
		if "Offer to help" in text_of("Conversation"):
			await say(["Offer to help"])
			await frames(READING_FRAMES)
		await say(["Ask for news"])
		await frames(READING_FRAMES)
		await press(KEY_SPACE)
	return strangers[0]


func note_quest() -> void:
	if first_quest < 0:
		first_quest = world.get_tick()


func note_rumour(rumour: Dictionary) -> void:
	if first_rumour < 0 and rumour.source == "told":
		first_rumour = world.get_tick()
