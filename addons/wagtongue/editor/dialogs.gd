@tool
extends RefCounted
## Dialogs that free themselves.


static func complain(message: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.dialog_text = message
	_open(dialog)
	dialog.popup_centered()


static func confirm(question: String, verb: String, on_confirmed: Callable) -> void:
	var dialog := ConfirmationDialog.new()
	dialog.dialog_text = question
	dialog.ok_button_text = verb
	dialog.confirmed.connect(on_confirmed)
	_open(dialog)
	dialog.popup_centered()


## Asks for an XML file to open or, given a path to suggest, for one to write.
static func pick_file(title: String, on_picked: Callable, suggestion: String = "") -> void:
	var dialog := EditorFileDialog.new()
	dialog.add_filter("*.xml")
	if suggestion.is_empty():
		dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	else:
		dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE
		dialog.current_path = suggestion
	dialog.title = title
	# Deferred, so that this dialog is gone before another opens.
	dialog.file_selected.connect(on_picked, CONNECT_DEFERRED)
	_open(dialog)
	dialog.popup_file_dialog()


static func _open(dialog: AcceptDialog) -> void:
	var base := EditorInterface.get_base_control()
	base.get_last_exclusive_window().add_child(dialog)
	dialog.canceled.connect(dialog.queue_free)
	if dialog.has_signal("file_selected"):
		dialog.connect("file_selected", dialog.queue_free.unbind(1), CONNECT_DEFERRED)
	else:
		dialog.confirmed.connect(dialog.queue_free)
