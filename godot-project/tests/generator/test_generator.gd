extends "res://tests/farm_test.gd"
## NpcGenerator.

var generator := NpcGenerator.new()


func test_a_brain_loads_a_generated_character_as_it_was_described() -> void:
	generator.stereotype = "rogue"
	var made := generator.generate(3)[2]
	assert_eq([made.orientation, made.abilities.size()], ["bad", 5])
	assert_near(made.ability_sum, 145.0, 8.0)
	var folder := DirAccess.create_temp("wagtongue")
	var path := folder.get_current_dir().path_join("rogue.xml")
	FileAccess.open(path, FileAccess.WRITE).store_string(made.xml)
	var brain := add_brain({"character_file": path, "world": add_world("village")})
	assert_eq([brain.get_display_name(), brain.get_looks()], [made.name, made.looks])
	assert_eq(brain.get_fact("greed"), made.traits.greed)
	assert_eq(brain.get_fact("gold"), made.possessions.gold)


func test_looks_are_bred_from_picks() -> void:
	var pick: Dictionary = generator.generate(1)[0].looks
	generator.seed = 2
	generator.stereotype = "farmer"
	var is_alike := func(it: Dictionary) -> bool: return it.looks.skin == pick.skin
	assert_true(generator.generate(100).filter(is_alike).size() < 35)
	generator.picks = [pick]
	assert_true(generator.generate(100).filter(is_alike).size() > 70)


func test_picks_are_written_as_the_storyworld_reads_them() -> void:
	generator.stereotype = "drunk"
	generator.picks = [{"skin": generator.get_genes().skin.choices[1], "height": 1}]
	assert_eq(generator.picks_to_xml(), '<look for="drunk" skin="#e8b98f" height="1"/>\n')


func test_a_mistaken_setting_is_named() -> void:
	var mistakes := {
		"did you mean `farmer`?": ["stereotype", "famer"],
		"unknown orientation `evil`": ["orientation", "evil"],
		"from 0 to 100, not -1": ["generations", -1],
		"picks[0]: unknown hat `stra`; did you mean `straw`?": ["picks", [{"hat": "stra"}]],
		"expected a dictionary": ["picks", [3]],
		"cannot read": ["storyworld", "res://nowhere.xml"],
	}
	for message: String in mistakes:
		generator = NpcGenerator.new()
		generator.callv("set", mistakes[message])
		assert_contains(generator.get_problems()[0], message)
		expect_error(message)
		assert_eq(generator.generate(1).size(), 0)
