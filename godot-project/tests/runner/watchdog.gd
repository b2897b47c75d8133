extends RefCounted
## Times the running test. The runner ends a late test between frames. One that never gives the
## main thread back cannot be ended, so a second thread names it and kills the process.

const USUAL_SECONDS := 60.0
const GRACE_SECONDS := 3.0
const POLL_MSEC := 50

var _thread := Thread.new()
var _mutex := Mutex.new()
var _is_watching := true
var _subject := "the runner"
var _deadline := _now() + USUAL_SECONDS


func start() -> void:
	_thread.start(_watch)


func stop() -> void:
	_mutex.lock()
	_is_watching = false
	_mutex.unlock()
	_thread.wait_to_finish()


## Starts the clock for [param subject].
func begin(subject: String) -> void:
	_mutex.lock()
	_subject = subject
	_deadline = _now() + USUAL_SECONDS
	_mutex.unlock()


func allow(seconds: float) -> void:
	_mutex.lock()
	_deadline = _now() + seconds
	_mutex.unlock()


func extend(seconds: float) -> void:
	allow(seconds_left() + seconds)


func seconds_left() -> float:
	_mutex.lock()
	var seconds := _deadline - _now()
	_mutex.unlock()
	return seconds


func _watch() -> void:
	var is_watching := true
	while is_watching:
		OS.delay_msec(POLL_MSEC)
		_mutex.lock()
		is_watching = _is_watching
		if is_watching and _now() > _deadline + GRACE_SECONDS:
			print("FAIL %s\n     it hangs without awaiting, so the run ends here" % _subject)
			OS.kill(OS.get_process_id())
		_mutex.unlock()


static func _now() -> float:
	return Time.get_ticks_msec() / 1000.0
