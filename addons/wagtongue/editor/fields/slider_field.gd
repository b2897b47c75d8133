@tool
extends "name_field.gd"
## A trait: a slider, beside text that may also be a range such as `3..7`.

var _slider := HSlider.new()
var _usual: float


## `fact` is one of the `facts` of `NpcWorkbench.get_names`.
func _init(fact: Dictionary) -> void:
	super(fact.default)
	_usual = float(fact.default)
	_slider.min_value = fact.min
	_slider.max_value = fact.max
	_slider.step = 1.0 if fact.whole else 0.1
	_slider.scrollable = false
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.size_flags_stretch_ratio = 4.0
	_slider.value_changed.connect(_on_slid)
	_line.add_sibling(_Look.wide(_slider))
	_line.text_changed.connect(_follow)


func show_value(value: String) -> void:
	super(value)
	_follow(value)


func lock() -> void:
	super()
	_slider.editable = false


func _on_slid(value: float) -> void:
	_enter(String.num(value, 3).trim_suffix(".0"))


func _follow(value: String) -> void:
	var ends := value.split_floats("..", false)
	_slider.set_value_no_signal(_usual if ends.is_empty() else (ends[0] + ends[-1]) / 2.0)
