class_name JournalPage
extends PlainText
## The rival accounts of one event, each with its source, its standing and its trail.
## For a lie of the player's, it shows how far the lie has gone.

const TITLE_SIZE := 18


func write(accounts: Array[Account], world: NpcWorld) -> void:
	clear()
	var is_known := accounts.any(func(one: Account) -> bool: return one.rumour.believed)
	for account in accounts:
		push_font_size(TITLE_SIZE)
		add_words(account.rumour.text + ".  ", BRIGHT)
		pop()
		_write_standing(account, is_known)
		add_line(account.describe_source(world) + _sureness(account), BRIGHT)
		if account.is_my_lie():
			_write_spread(account.rumour, world)
		else:
			_write_trail(account)
		newline()


func _write_trail(account: Account) -> void:
	add_line("How you came to know it:", BLUE)
	for event in account.trail:
		add_line("Day %d, %s  %s" % [event.day, event.time, event.text], DIM, event.depth + 1)


func _write_spread(lie: Dictionary, world: NpcWorld) -> void:
	add_line("Who has heard it (author's view: your character cannot know this)", BLUE)
	var accounts := LieSpread.trace(lie, world)
	for held in accounts:
		var verdict := "believes it" if held.believed else "does not believe it"
		var teller := "you" if held.teller == lie.witness else world.get_display_name(held.teller)
		add_words("\t".repeat(held.depth + 1), DIM)
		var holder := world.get_display_name(held.holder)
		add_words("%s %s." % [holder, verdict], GREEN if held.believed else RED)
		add_line("  Heard from %s." % teller, DIM)
	if accounts.is_empty():
		add_line("Nobody remembers it.", DIM, 1)
	var accused := world.get_display_name(lie.actor)
	if world.evaluate("is_jailed(self)", lie.actor):
		add_line("%s is in jail. Ask the sheriff why." % accused, GOLD)
	elif world.get_fact(lie.actor, "wanted"):
		add_line("%s is wanted. Ask the sheriff why." % accused, GOLD)


func _write_standing(account: Account, is_known: bool) -> void:
	if account.is_my_lie():
		add_line("YOUR LIE", GOLD)
	elif account.rumour.believed:
		add_line("BELIEVED", GREEN)
	elif account.rumour.actor == "" and is_known:
		add_line("YOU KNOW MORE NOW", DIM)
	else:
		add_line("DISBELIEVED", RED)


func _sureness(account: Account) -> String:
	var sureness := " %d%% sure." % roundi(100.0 * account.rumour.confidence)
	var fading := " It has faded from your memory." if account.is_faded else ""
	return fading if account.is_my_lie() else sureness + fading
