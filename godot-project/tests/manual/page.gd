extends RefCounted
## One Markdown file of the repository, in the parts that tests need.

## From the root of the repository.
var path: String
var text: String
## All that comes before the first second-level heading, or the second if that has no code.
var opening: String


func _init(from_root: String) -> void:
	path = from_root
	text = FileAccess.get_file_as_string(root().path_join(path))
	opening = text.get_slice("\n## ", 0)
	if "```" not in opening:
		opening = "\n## ".join(text.split("\n## ").slice(0, 2))


static func root() -> String:
	return ProjectSettings.globalize_path("res://").path_join("..").simplify_path()


static func blocks_in(markdown: String, language: String) -> Array[String]:
	var blocks: Array[String] = []
	for rest in markdown.split("```%s\n" % language).slice(1):
		blocks.append(rest.get_slice("```", 0))
	return blocks


## The GDScript blocks that follow the opening.
func get_later_scripts() -> Array[String]:
	return blocks_in(text.substr(opening.length()), "gdscript")


## What is under a second-level heading.
func get_section(heading: String) -> String:
	var parts := text.split("\n## %s\n" % heading)
	return parts[1].get_slice("\n## ", 0) if parts.size() > 1 else ""


## The names that a link may put after [code]#[/code], made from the headings as GitHub makes them.
func get_anchors() -> Array[String]:
	var anchors: Array[String] = []
	var punctuation := RegEx.create_from_string("[^\\w -]")
	for heading in RegEx.create_from_string("(?m)^#+ (.*)$").search_all(_prose()):
		anchors.append(
			punctuation.sub(heading.get_string(1).to_lower(), "", true).replace(" ", "-")
		)
	return anchors


## Where its links and pictures lead within the repository, from the root.
func get_links() -> Array[String]:
	var links: Array[String] = []
	for link in RegEx.create_from_string("\\]\\(([^):]+)\\)").search_all(_prose()):
		var target := link.get_string(1)
		var is_within := target.begins_with("#")
		links.append(
			path + target if is_within else path.get_base_dir().path_join(target).simplify_path()
		)
	return links


func _prose() -> String:
	return RegEx.create_from_string("(?s)```.*?```").sub(text, "", true)
