extends EngineTest
## Testimony, evidence and disguise from a script.

const RULES := """<storyworld name="lab">
	<link name="wearing" to="thing"/> <object id="hood" name="a hooded figure" x="900" y="0"/>
	<hearsay><confides>false</confides><guise>self.wearing</guise></hearsay>
	<place id="lab" name="the lab" x="0" y="0"/> <place id="yard" name="the yard" x="90" y="0"/>
	<object id="door" name="the door" place="lab"/>
	<character id="vale" name="Vale" home="lab"/> <character id="okoro" name="Okoro" home="lab"/>
	<character id="you" name="You" home="yard"/>
	<action name="enter"><role name="way" type="object"/>
		<trace on="way" news="entry" shows="way"/></action>
	<news name="entry" about="enter"><says>{actor} came in at {floor(hour)}</says></news>
	<news name="presence" on="present"><says>{actor} was in {place}</says></news>
	<news name="unmasking" on="unmasked"><says>{target} was {actor}</says></news>
	<lie name="alibi" about="presence"><when>self == vale and culprit == self and pressed == 0</when>
		<instead of="place">yard</instead></lie>
	<inference name="liar"><role name="other"/><when>believes(self, lie, lie.actor == other)</when>
		<says>{other} is not to be trusted</says></inference>
</storyworld>"""

var world: NpcWorld
var vale: NpcBrain
var okoro: NpcBrain
var you: NpcBrain
var folder: DirAccess


func before_each() -> void:
	folder = DirAccess.create_temp("testimony")
	world = NpcWorld.new()
	world.storyworld = folder.get_current_dir().path_join("lab.xml")
	FileAccess.open(world.storyworld, FileAccess.WRITE).store_string(RULES)
	world.running = false
	add_child(world)
	for id: String in ["vale", "okoro", "you"]:
		var brain := NpcBrain.new()
		brain.character_id = id
		world.add_child(brain)
		set(id, brain)
	world.advance(20)


func test_testimony_keeps_its_hour() -> void:
	enter()
	world.advance(1000)
	var rumour := entries_of(okoro)[0]
	assert_eq(
		[rumour.text, rumour.time, rumour.roles], ["Vale came in at 6", "06:06", {"way": "door"}]
	)


func test_asking_again_brings_the_rest() -> void:
	for _time in 6:
		enter()
	for known in [3, 6]:
		okoro.ask(you, "vale")
		assert_eq(entries_of(you).size(), known)


func test_a_false_alibi_is_contradicted_and_confessed() -> void:
	world.advance(400)
	assert_eq(vale.ask_where(you, 7.0)[0].rumour.place, "yard")
	assert_eq(okoro.ask_who(you, 6.5, 7.5)[0].rumour.place, "lab")
	assert_false(you.get_contradictions().is_empty())
	assert_eq(vale.confront(you)[0].rumour.place, "lab")
	assert_eq(you.get_conclusions()[0].text, "You concluded that Vale is not to be trusted.")
	expect_error("an hour is from 0 to 24")
	assert_eq(vale.ask_where(you, 25.0), [])


func test_a_trace_is_examined_and_shown() -> void:
	assert_eq(you.examine("door"), [])
	enter()
	var found := okoro.show_evidence(you, "door")
	assert_eq([found[0].actor, found[0].witness, found[0].source], ["", "door", "inferred"])
	assert_eq(you.examine("lab")[0].text, "Someone came in at 6")


func test_unmasking_carries_a_deed_over() -> void:
	assert_false(vale.unmask())
	vale.set_fact("wearing", "hood")
	enter()
	assert_eq([vale.get_guise(), entries_of(okoro)[0].actor], ["hood", "hood"])
	assert_true(vale.unmask())
	assert_eq(entries_of(okoro).map(func(it: Dictionary) -> String: return it.actor), ["vale"])


func enter() -> void:
	world.get_message_manager().report("enter", "vale", {"way": "door"}, true)


func entries_of(brain: NpcBrain) -> Array[Dictionary]:
	return brain.get_rumours().filter(func(it: Dictionary) -> bool: return it.news == "entry")
