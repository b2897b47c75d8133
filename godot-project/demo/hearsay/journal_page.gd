class_name JournalPage
extends PlainText
## The rival accounts of one event, each with its source, its standing and its trail.

const TITLE_SIZE := 17


func write(accounts: Array[Account], world: NpcWorld) -> void:
	clear()
	var is_known := accounts.any(func(one: Account) -> bool: return one.rumour.believed)
	for account in accounts:
		push_font_size(TITLE_SIZE)
		add_words(account.rumour.text + ".  ", BRIGHT)
		pop()
		_write_standing(account, is_known)
		add_line(account.describe_source(world) + _sureness(account), BRIGHT)
		add_line("How you came to know it:", BLUE)
		for event in account.trail:
			add_line("Day %d, %s  %s" % [event.day, event.time, event.text], DIM, event.depth + 1)
		newline()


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
