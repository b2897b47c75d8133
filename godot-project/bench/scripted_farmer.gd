extends Node2D
## The hand-written state machine that minds are measured against.

enum State { TO_FIELD, WORKING, TO_MARKET, SELLING }

const SPEED: float = 64.0

var field: Vector2
var market: Vector2
var crops: int = 0
var gold: int = 0

var _state: State = State.TO_FIELD
var _seconds_left: float = 0.0


func _physics_process(delta: float) -> void:
	match _state:
		State.TO_FIELD:
			position = position.move_toward(field, SPEED * delta)
			if position == field:
				_state = State.WORKING
				_seconds_left = 6.0
		State.WORKING:
			_seconds_left -= delta
			if _seconds_left <= 0.0:
				crops += 1
				_state = State.TO_MARKET
		State.TO_MARKET:
			position = position.move_toward(market, SPEED * delta)
			if position == market:
				_state = State.SELLING
				_seconds_left = 3.0
		State.SELLING:
			_seconds_left -= delta
			if _seconds_left <= 0.0:
				crops -= 1
				gold += 10
				_state = State.TO_FIELD
