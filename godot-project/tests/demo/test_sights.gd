extends "village_test.gd"
## What the village shows of the story: gestures, moods, remarks, crops and nightfall.

const BESIDE_THE_PLAYER := Vector3(1.5, 0, 3.4)
const TICKS_IN_AN_HOUR := 200


func test_a_farmer_hoes_and_the_crop_grows_again_after_the_harvest() -> void:
	await stage()
	var ada := body_of("farmer1")
	ada.brain.goals = ["more_product"]
	ada.brain.set_fact("product", 0)
	ada.brain.release()
	await until(func() -> bool: return ada.figure.gesture == "hoe", 30.0)
	var step := ada.brain.get_step()
	await until(func() -> bool: return step.succeeded)
	ada.brain.hold()
	assert_near(part("Fields").get_growth(step.target), 0.0, 0.05)
	assert_eq(part("Fields").get_tint(step.target), ada.figure.looks.clothes_colour)
	world.advance(10 * TICKS_IN_AN_HOUR)
	assert_eq(part("Fields").get_growth(step.target), 1.0)


func test_a_face_shows_happiness_and_temper() -> void:
	await stage()
	var moods := []
	for feelings in [["farmer1", 9], ["farmer1", 5], ["farmer1", 1], ["farmer3", 1]]:
		world.set_fact(feelings[0], "happiness", feelings[1])
		await frames(3)
		moods.append(body_of(feelings[0]).figure.mood)
	assert_eq(moods, [Figure.Mood.HAPPY, Figure.Mood.CALM, Figure.Mood.SAD, Figure.Mood.ANGRY])


func test_a_victim_flinches_and_cries_out_for_a_moment() -> void:
	await stage({"drunk": BESIDE_THE_PLAYER})
	player.brain.set_fact("weapon", 1)
	await press(KEY_F)
	await choose("attack")
	var drunk := body_of("drunk")
	assert_eq(drunk.figure.gesture, "flinch")
	var barks: NpcBarkBubbles = part("Barks")
	await until(func() -> bool: return "drunk" in barks.get_bubbles(), 1.0)
	var said := barks.find_children("*", "Label", true, false)
	assert_true(said.any(func(label: Label) -> bool: return label.text in ["Help!", "Argh!"]))
	await until(func() -> bool: return "drunk" not in barks.get_bubbles(), 4.0)


func test_at_night_lamps_are_lit_and_villagers_are_indoors_until_morning() -> void:
	var lamp: Lamp = get_tree().get_first_node_in_group(Lamp.GROUP)
	world.advance(6 * TICKS_IN_AN_HOUR)
	await frames(3)
	assert_false(lamp.visible)
	world.advance(14 * TICKS_IN_AN_HOUR)
	await frames(3)
	assert_true(lamp.visible)
	assert_false(body_of("shopkeeper").figure.visible)
	await press(KEY_Z)
	await until(func() -> bool: return text_of("Rest") == "")
	assert_near(world.get_hour(), 6.0, 0.2)
	await until(body_of("shopkeeper").figure.is_visible)


func test_villagers_wear_their_genes_and_no_two_are_dressed_alike() -> void:
	var outfits := {}
	for villager: VillagerBody in part("Villagers").get_children():
		var looks := villager.figure.looks
		var genes := villager.brain.get_looks()
		for gene in genes:
			assert_eq(looks.get(gene), genes[gene], gene)
		outfits[[looks.clothes_colour, looks.hat]] = true
	assert_eq(outfits.size(), 10)


func test_a_prisoner_sits_in_the_cell_can_be_talked_to_and_walks_out_when_free() -> void:
	await stage()
	var corvin := body_of("farmer3")
	corvin.brain.set_fact("jailed_until", world.evaluate("time + 2"))
	corvin.brain.set_fact("place", "jail")
	corvin.brain.release()
	await until(func() -> bool: return corvin.figure.gesture == "sit")
	player.global_position = part("Cell").get_node("Door").global_position
	await press(KEY_SPACE)
	assert_contains(text_of("Conversation"), "locked up")
	assert_near(corvin.figure.global_position, part("Cell").global_position, 0.6)
	await press(KEY_SPACE)
	await until(func() -> bool: return corvin.figure.position == Vector3.ZERO, 40.0)
