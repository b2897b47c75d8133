extends "editor_test.gd"
## The Story screen, in the real editor.

const ADDED := """
	<goal name="tune_up">
		<role name="it" type="lute"/>
		<wants>it.tuned</wants>
	</goal>

	<type name="lute" is="object">
		<flag name="tuned"/>
		<action name="tune">
			<does>item.tuned = true</does>
		</action>
	</type>
</storyworld>"""


## Scenario 24. The files have comments, tabs, odd spacing and Windows line ends.
func test_nothing_changes_that_the_designer_did_not_change() -> void:
	var farm := FileAccess.get_file_as_string(FIXTURES + "farm.xml")
	var bob := FileAccess.get_file_as_string(FIXTURES + "bob.xml")
	write("farm.xml", farm.replace("\n", "\r\n"))
	write("bob.xml", bob)
	var acts := ["open_farm", "visit_everything_and_save", "mistype_undo_and_redo"]
	acts += ["plan_with_unsaved_rules", "add_an_item_and_a_goal"]
	acts += ["slide_a_trait_and_delete_then_undo", "add_move_and_remove_a_row"]
	drive("story_acts.gd", acts + ["save"])
	farm = farm.replace("gold += 10", "gold += 20").replace("</storyworld>", ADDED)
	assert_eq(read("farm.xml"), farm.replace("\n", "\r\n"))
	assert_eq(read("bob.xml"), bob.replace(">2<", ">3.5<"))

	acts = ["find_the_edits_after_reopening", "meet_another_programs_changes"]
	acts += ["build_on_the_village", "add_a_pattern", "use_it_in_a_scene"]
	drive("story_acts.gd", acts + ["visit_the_built_in_storyworlds", "edit_then_save_and_quit"])
	assert_contains(read("farm.xml"), 'y="77"')
	assert_contains(read("hamlet.xml"), '"is_night" replaces="true">hour >= 23 or hour &lt; 5<')
