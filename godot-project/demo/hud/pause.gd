extends PanelContainer
## Stops the story while the player reads, and says so whenever it is stopped, as by the debugger.

@export var world: NpcWorld
@export var player: PlayerBody
@export var pace: Pace
## The story waits while any of these is open.
@export var books: Array[Control] = []

var _stopped_for_reading := false
var _sign := Label.new()


func _ready() -> void:
	_sign.theme_type_variation = &"Heading"
	add_child(_sign)
	hide()
	for book in books:
		book.visibility_changed.connect(_on_book_toggled)


func _process(_delta: float) -> void:
	visible = not world.running
	pace.visible = world.running
	if player.is_reading:
		_sign.text = "Paused while you read"
	else:
		_sign.text = Controls.spell("Paused. Press {speed_up} to go on.")


func _unhandled_input(event: InputEvent) -> void:
	if visible and not player.is_reading and Controls.is_shortcut(event, &"speed_up", self):
		world.running = true


## Closing a book does not end a pause that the debugger began.
func _on_book_toggled() -> void:
	player.is_reading = books.any(func(book: Control) -> bool: return book.visible)
	if player.is_reading and world.running:
		_stopped_for_reading = true
		world.running = false
	elif not player.is_reading and _stopped_for_reading:
		_stopped_for_reading = false
		world.running = true
