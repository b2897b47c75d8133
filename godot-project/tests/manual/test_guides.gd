extends EngineTest
## The manual as a whole: its index, its links, and the example that each task guide opens with.

const Page := preload("page.gd")
const OpeningExample := preload("opening_example.gd")

var readme := Page.new("README.md")


func test_each_guide_opens_with_its_task_and_an_example_that_gives_what_it_says() -> void:
	set_time_limit(180.0)
	var guides := pages_under("Task guides")
	assert_false(guides.is_empty())
	for path in guides:
		var opening := Page.new(path).opening
		var task := opening.get_slice("\n\n", 1)
		var names_a_task := task.begins_with("Use this guide ") or task.begins_with("You want ")
		assert_true(names_a_task, path + " must begin `Use this guide` or `You want`")
		var example := OpeningExample.new(opening)
		if assert_eq(example.get_fault(), "", path):
			assert_eq(await run(example), example.promised, path)
		example.free()


func test_an_opening_with_no_whole_example_is_found_out() -> void:
	var faults := {
		"Only words.": "no xml or gdscript",
		"```gdscript\nprint(1)\n```\n```text\n1\n```": "script is not whole",
		"```xml\n<good/>\n```\n```text\n1\n```": "storyworld is not whole",
		"```gdscript\nextends Node\n```": "no text block",
	}
	for opening: String in faults:
		var example := OpeningExample.new(opening)
		assert_contains(example.get_fault(), faults[opening])
		example.free()


func test_the_index_lists_every_page_once() -> void:
	var listed: Array[String] = []
	for heading: String in ["Start", "Task guides", "Reference", "Contributing"]:
		listed += pages_under(heading)
	for path in all_pages():
		assert_eq(listed.count(path), 1, path)


func test_every_link_leads_to_a_file_and_a_heading() -> void:
	for path: String in all_pages() + ["README.md", "CONTRIBUTING.md", "CHANGELOG.md"]:
		for link in Page.new(path).get_links():
			var file := link.get_slice("#", 0)
			var whole := Page.root().path_join(file)
			var exists := FileAccess.file_exists(whole) or DirAccess.dir_exists_absolute(whole)
			if assert_true(exists, "%s links to %s" % [path, link]) and "#" in link:
				var is_there := link.get_slice("#", 1) in Page.new(file).get_anchors()
				assert_true(is_there, "%s links to %s" % [path, link])


func run(example: OpeningExample) -> PackedStringArray:
	if example.check == "mistake":
		expect_error(example.promised[0])
	add_child(example)
	for _second in 60:
		if example.get_lines().size() < example.promised.size():
			await frames(60)
	return example.get_lines()


## The pages in the first column of one of the README's tables.
func pages_under(heading: String) -> Array[String]:
	var pages: Array[String] = []
	for row in readme.get_section(heading).split("\n| [").slice(1):
		pages.append(row.get_slice("](", 1).get_slice(")", 0))
	return pages


func all_pages() -> Array:
	var files := Array(DirAccess.get_files_at(Page.root().path_join("docs")))
	return files.map(func(file: String) -> String: return "docs/" + file)
