class_name Controls
## Names the key or button for an action, on whichever device was last used.

## Actions that a whole stick or several keys stand for: on the keyboard, then on a gamepad.
const SETS: Dictionary[StringName, Array] = {
	&"move_forward": ["WASD", "L stick"],
	&"turn_left": ["Q E", "R stick"],
	&"ui_cancel": ["Esc", "B"],
	&"ui_accept": ["Enter", "A"],
}
const BUTTONS: Dictionary[int, String] = {
	JOY_BUTTON_A: "A",
	JOY_BUTTON_B: "B",
	JOY_BUTTON_X: "X",
	JOY_BUTTON_Y: "Y",
	JOY_BUTTON_BACK: "Back",
	JOY_BUTTON_START: "Start",
	JOY_BUTTON_LEFT_STICK: "L3",
	JOY_BUTTON_RIGHT_STICK: "R3",
	JOY_BUTTON_LEFT_SHOULDER: "LB",
	JOY_BUTTON_RIGHT_SHOULDER: "RB",
	JOY_BUTTON_DPAD_UP: "Up",
	JOY_BUTTON_DPAD_DOWN: "Down",
	JOY_BUTTON_DPAD_LEFT: "Left",
	JOY_BUTTON_DPAD_RIGHT: "Right",
}
const STICK_DRIFT := 0.5

static var is_gamepad := false


static func notice(event: InputEvent) -> void:
	if event is InputEventKey or event is InputEventMouseButton:
		is_gamepad = false
	elif event is InputEventJoypadButton:
		is_gamepad = true
	elif event is InputEventJoypadMotion and absf(event.axis_value) > STICK_DRIFT:
		is_gamepad = true


## Empty if the device has nothing for it.
static func name_of(action: StringName) -> String:
	if action in SETS:
		return SETS[action][int(is_gamepad)]
	for event in InputMap.action_get_events(action):
		if is_gamepad and event is InputEventJoypadButton:
			return BUTTONS[event.button_index]
		if not is_gamepad and event is InputEventKey:
			return OS.get_keycode_string(event.keycode).replace("Escape", "Esc")
	return ""


## Fills holes such as [code]{talk}[/code] in the demo's own words.
static func spell(words: String) -> String:
	for hole in words.split("{").slice(1):
		var action := hole.get_slice("}", 0)
		words = words.replace("{%s}" % action, name_of(action))
	return words


## Whether [param event] is [param action], and not the same button moving through a list.
static func is_shortcut(event: InputEvent, action: StringName, listener: Node) -> bool:
	var is_choosing := listener.get_viewport().gui_get_focus_owner() != null
	var directions: Array[StringName] = [&"ui_up", &"ui_down", &"ui_left", &"ui_right"]
	if not event.is_action_pressed(action) or (is_choosing and directions.any(event.is_action)):
		return false
	listener.get_viewport().set_input_as_handled()
	return true


## Whether [param event] closes an open [param panel]. If so, it does not open the menu as well.
static func closes(panel: Control, event: InputEvent, toggle: StringName) -> bool:
	return (
		panel.visible
		and (is_shortcut(event, toggle, panel) or is_shortcut(event, &"ui_cancel", panel))
	)
