@tool
extends EditorPlugin
## Lets Project Settings > Localization make a POT file from storyworlds.


class _Parser:
	extends EditorTranslationParserPlugin

	func _get_recognized_extensions() -> PackedStringArray:
		return PackedStringArray(["xml"])

	func _parse_file(path: String) -> Array[PackedStringArray]:
		return NpcTranslationSource.read(path)


var _parser := _Parser.new()


func _enter_tree() -> void:
	add_translation_parser_plugin(_parser)


func _exit_tree() -> void:
	remove_translation_parser_plugin(_parser)
