extends EngineTest
## Saving a storyworld's files.

const FARM := '<storyworld>\n  <good name="gold"/>\n</storyworld>\n'

var folder := DirAccess.create_temp("wagtongue")
var path := folder.get_current_dir().path_join("farm.xml")
var draft := NpcDraft.new()


func before_each() -> void:
	assert_eq(draft.create_file(path, FARM), "")
	draft.open(path)
	draft.set_attribute(path, "good:0", "max", "9")


func test_saving_replaces_the_file_whole_and_leaves_nothing_beside_it() -> void:
	var reader := FileAccess.open(path, FileAccess.READ) if OS.get_name() != "Windows" else null
	assert_eq(draft.save_file(path), "")
	assert_eq(FileAccess.get_file_as_string(path), FARM.replace('"/>', '" max="9"/>'))
	if reader != null:
		assert_eq(reader.get_as_text(), FARM, "the old file was never written to")
	folder.include_hidden = true
	assert_eq(folder.get_files(), PackedStringArray(["farm.xml"]))


func test_a_failed_save_keeps_the_file_and_the_edit() -> void:
	if FileAccess.set_read_only_attribute(path, true) != OK:
		FileAccess.set_unix_permissions(path, FileAccess.UNIX_READ_OWNER)
	assert_contains(draft.save_file(path), "read-only")
	assert_eq(FileAccess.get_file_as_string(path), FARM)
	assert_eq(draft.get_edited_files(), PackedStringArray([path]))
	FileAccess.set_read_only_attribute(path, false)


func test_a_built_in_storyworld_cannot_be_edited() -> void:
	var village := draft.open("village")[0]
	assert_contains(draft.set_attribute(village, "", "name", "mine").error, "built-in")
	assert_eq(draft.get_edited_files(), PackedStringArray([path]), "the other edit is kept")


func test_a_malformed_file_is_reported_and_left_closed() -> void:
	draft.create_file(path, "<storyworld>\n<good></storyworld>")
	assert_eq(draft.open(path), PackedStringArray())
	assert_eq(draft.check()[0].line, 2)


func test_a_goal_with_no_plan_is_a_warning_at_the_goal() -> void:
	var lines := [
		'<storyworld><good name="gold"/><good name="crops"/><character id="ann" crops="1"/>',
		'<action name="sell"><does>actor.crops -= 1; actor.gold += 1</does></action>',
		'<goal name="save"><wants>actor.gold >= 5</wants></goal></storyworld>',
	]
	draft.create_file(path, "\n".join(lines))
	draft.open(path)
	var found := draft.check()[0]
	assert_contains(found.message, "as for sell, it runs out of `crops`")
	assert_eq([found.is_warning, found.address], [true, "goal:0"])
