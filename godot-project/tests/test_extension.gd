extends EngineTest

const EXTENSION := "res://addons/wagtongue/wagtongue.gdextension"


func test_the_extension_is_loaded() -> void:
	assert_contains(GDExtensionManager.get_loaded_extensions(), EXTENSION)
