extends "played_test.gd"
## The viewer for any storyworld.


func before_each() -> void:
	await play("res://demo/viewer/viewer.tscn")
	world = scene.world


func test_any_character_can_be_followed() -> void:
	await choose(["Follow someone", "Juno"])
	await frames(120)
	assert_contains(text_of("Thoughts"), world.get_brain("juno").get_explanation().summary)
	assert_near(part("Focus").position, Diorama.on_ground(world.get_position("juno")), 4.0)


func test_an_object_is_moved_and_taken_away() -> void:
	await choose(["Move an object", "Roses", "The kitchen"])
	assert_eq(world.get_fact("roses", "place"), "kitchen")
	var parcel: Node3D = scene.diorama.parcels.roses
	assert_near(parcel.position, Diorama.on_ground(world.get_position("kitchen")), 3.0)
	await choose(["Move an object", "Roses", "Out of the story"])
	assert_eq(world.get_fact("roses", "place"), "")
	assert_false(parcel.visible)


func test_advice_is_put_together_with_a_gamepad() -> void:
	for words in ["Give advice", "likes", "Mira", "Chocolates"]:
		await tap_choice(words)
	assert_contains(text_of("Meddling"), "Theo takes your advice")
	assert_eq(world.get_brain("theo").get_belief("mira", "taste"), "chocolates")


func test_typed_advice_is_heeded_or_gets_suggestions() -> void:
	await choose(["Give advice"])
	part("Typed").text_submitted.emit("be kind to Jupiter")
	assert_contains(text_of("Meddling"), "not understood. Try: be kind to")
	part("Typed").text_submitted.emit("Be kind to Juno!")
	assert_eq(world.get_relation("courtesy", "theo", "juno"), 10.0)


func test_each_built_in_story_runs_to_its_ending() -> void:
	for title in ["Cake", "Red Riding Hood", "Sitcom"]:
		await choose(["Open another", title])
		assert_contains(text_of("Meddling"), title + ", seed 1")
		scene.world.advance(20000)
		await frames(2)
		assert_true(part("Ending").visible, title)
		assert_contains(text_of("Log"), part("Ending").text.get_slice("\n", 1))
	await choose(["Start again"])
	assert_eq([scene.world.seed, part("Ending").visible], [2, false])


func test_a_file_of_the_users_own_is_shown() -> void:
	var path := ProjectSettings.globalize_path("res://tests/fixtures/kitchen.xml")
	part("Files").file_selected.emit(path)
	await frames(10)
	assert_true(scene.world.is_loaded())
	assert_eq(scene.diorama.puppets.keys(), Array(scene.world.get_ids()))


func test_a_faulty_file_shows_its_mistakes_and_another_can_be_opened() -> void:
	expect_error("glod")
	part("Files").file_selected.emit("res://tests/fixtures/misspelt_storyworld.xml")
	await frames(5)
	assert_contains(text_of("Log"), "did you mean `gold`")
	await choose(["Open another", "Cake"])
	assert_contains(text_of("Thoughts"), "baker")


func choose(choices: Array[String]) -> void:
	for words in choices:
		await pick("Meddling", words)
