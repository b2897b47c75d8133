extends "res://tests/editor/editor_test.gd"
## Some calls write files, so they run in a project that is deleted with the test.

const COPIES := {
	"calls.gd": "res://tests/robustness/fixtures/hostile_calls.gd",
	"farm.xml": "res://tests/fixtures/farm.xml",
}


func test_no_argument_from_a_script_panics_the_library() -> void:
	for file: String in COPIES:
		write(file, FileAccess.get_file_as_string(COPIES[file]))
	write("project.godot", "[debug]\nfile_logging/enable_file_logging.pc=false\n")
	var headless := ["--path", project.get_current_dir(), "--headless", "--fixed-fps", "60"]
	var run := EditorRun.new("", [], 2 * SECONDS, headless + ["--script", "res://calls.gd"])
	var lines := Array(run.output.split("\n"))
	var tried := lines.filter(func(it: String) -> bool: return it.begins_with("trying "))
	assert_eq(run.exit_code, 0, "while %s" % [tried.slice(-1)])
	assert_eq(run.errors.filter(_is_fault).slice(0, 10), [])
	assert_eq(lines.filter(func(it: String) -> bool: return it.begins_with("there is no way")), [])
	assert_contains(run.output, " calls to ")
	assert_contains(tried, "trying NpcQuest.accept")


func _is_fault(error: String) -> bool:
	return "panic" in error or "leaked" in error or error.begins_with("SCRIPT ERROR")
