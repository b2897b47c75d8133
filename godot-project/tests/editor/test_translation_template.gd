extends "editor_test.gd"
## The editor's own POT generation.


func test_it_reads_a_storyworld_and_what_that_includes() -> void:
	write("bells.xml", '<storyworld><include file="ring.xml"/></storyworld>')
	var says := '<says>{actor} rang "it", 100% \\ é.</says>'
	write("ring.xml", '<storyworld><action name="ring">' + says + "</action></storyworld>")
	drive("translation_acts.gd", ["generate_template"])
	var entry := 'msgctxt "action.ring.says"\nmsgid "{actor} rang \\"it\\", 100% \\\\ é."\n'
	assert_contains(read("bells.pot"), entry)
	assert_contains(read("bells.pot"), "It may use {actor}.")
