extends PanelContainer
## Lists the events that the player knows of, and opens the page of any one.

## The page of one of the player's own lies is showing.
signal lie_opened

@export var player: PlayerBody

var _open_event := 0

@onready var _notebook: Notebook = $Notebook
@onready var _entries: NpcChoiceList = %Entries
@onready var _page: JournalPage = %Page


func _ready() -> void:
	_notebook.follow(player.brain)
	_notebook.changed.connect(_list_entries)


func _unhandled_input(event: InputEvent) -> void:
	if Controls.closes(self, event, &"journal"):
		close()
	elif event.is_action_pressed("journal"):
		_open_event = 0
		show()
		_notebook.catch_up()


func close() -> void:
	hide()


func _list_entries() -> void:
	if not visible:
		return
	var known := _notebook.get_events()
	# The player's own lies come first, since they are what the player wants to follow.
	var events := known.filter(_has_my_lie)
	events += known.filter(func(event: int) -> bool: return event not in events)
	var entries: Array[Array] = []
	for event: int in events:
		entries.append([_title(_notebook.get_accounts(event)), _open.bind(event)])
	_entries.offer(entries)
	%Blank.visible = events.is_empty()
	if not events.is_empty():
		_open(_open_event if _open_event in events else events[0])


func _open(event: int) -> void:
	_open_event = event
	_page.write(_notebook.get_accounts(event), player.brain.get_world_node())
	if _has_my_lie(event):
		lie_opened.emit()


func _has_my_lie(event: int) -> bool:
	return _notebook.get_accounts(event).any(func(one: Account) -> bool: return one.is_my_lie())


func _title(accounts: Array[Account]) -> String:
	var stories := accounts.filter(func(one: Account) -> bool: return one.rumour.news != "lie")
	var lead: Account = stories[0] if not stories.is_empty() else accounts[0]
	if accounts.size() > 1:
		return "%s (%d accounts)" % [lead.rumour.text, accounts.size()]
	return lead.rumour.text + (" (your lie)" if lead.is_my_lie() else "")
