class_name Notebook
extends Node
## Writes down every rumour that the player's character holds, and keeps it when the memory fades.

signal changed

var _player: NpcBrain
## By the event, the news, the culprit and the witness, which together tell accounts apart.
var _accounts: Dictionary[Array, Account] = {}


func follow(player: NpcBrain) -> void:
	_player = player
	player.heard.connect(catch_up.unbind(1))
	# Nobody hears of their own lies and deeds.
	player.told.connect(catch_up.unbind(2))
	player.action_finished.connect(catch_up.unbind(2))


func catch_up() -> void:
	var world := _player.get_world_node()
	for account: Account in _accounts.values():
		account.is_faded = true
	for rumour: Dictionary in _player.get_rumours():
		var key := [rumour.about, rumour.news, rumour.actor, rumour.witness]
		if key not in _accounts or _accounts[key].rumour.cause != rumour.cause:
			_accounts.erase(key)
			_accounts[key] = Account.new(rumour, world)
		var account := _accounts[key]
		account.rumour = rumour
		account.is_faded = false
		# The world forgets an event once no belief rests on it, so the trail is copied now.
		account.trail = world.why(rumour.cause, _player)
	changed.emit()


func save_state() -> Dictionary:
	var state := {}
	for key in _accounts:
		state[key] = [_accounts[key].rumour, _accounts[key].learnt_at, _accounts[key].trail]
	return state


func load_state(state: Dictionary) -> void:
	_accounts.clear()
	for key: Array in state:
		_accounts[key] = Account.new(state[key][0], _player.get_world_node())
		_accounts[key].learnt_at = state[key][1]
		_accounts[key].trail.assign(state[key][2])
	catch_up()


## The numbers of the events that there are accounts of, starting with the one last heard of.
func get_events() -> Array[int]:
	var events: Array[int] = []
	for account: Account in _accounts.values():
		events.erase(account.rumour.about)
		events.push_front(account.rumour.about)
	return events


## The accounts of one event, starting with those that are believed.
func get_accounts(event: int) -> Array[Account]:
	var believed: Array[Account] = []
	var others: Array[Account] = []
	for account: Account in _accounts.values():
		if account.rumour.about == event:
			(believed if account.rumour.believed else others).append(account)
	return believed + others
