extends EngineTest

## The first half lets the heap reach the size that the largest search needs.
const DAYS := 60
const KIB := 1024
## Left to themselves, glibc and mimalloc keep and return memory by the megabyte, hiding any trend.
const ALLOCATOR := {
	"MALLOC_MMAP_THRESHOLD_": "16384",
	"MALLOC_TRIM_THRESHOLD_": "16384",
	"MALLOC_ARENA_MAX": "1",
	"MIMALLOC_ALLOW_THP": "0",
	"MIMALLOC_PURGE_DELAY": "0"
}


func test_a_long_run_with_characters_coming_and_going_neither_leaks_nor_grows() -> void:
	set_time_limit(600.0)
	for setting: String in ALLOCATOR:
		OS.set_environment(setting, ALLOCATOR[setting])
	var run := run_godot("res://tests/robustness/fixtures/long_run.gd", [str(DAYS)], 590.0)
	for setting: String in ALLOCATOR:
		OS.unset_environment(setting)
	assert_eq([run.exit_code, run.errors], [0, []])
	var days := Array(run.output.strip_edges().split("\n")).map(JSON.parse_string)
	var settled: Dictionary = days[DAYS / 2 - 1]
	var last: Dictionary = days[DAYS - 1]
	assert_true(last.arrivals > 2000 and last.steps > last.arrivals)
	assert_eq([last.objects, last.characters], [days[0].objects, days[0].characters])
	assert_true(last.godot_bytes - settled.godot_bytes < 16 * KIB, run.output)
	assert_true(last.process_bytes - settled.process_bytes < 512 * KIB, run.output)
