@tool
class_name Looks
extends RefCounted
## What a person is born with, as opposed to what they wear.

enum Hair { SHORT, LONG, BUN, BRAIDS, BALD }

var skin := Color("e8b890")
var hair_colour := Color("5a3a22")
var eye_colour := Palette.INK
var hair := Hair.SHORT
var has_beard := false
## Each of these is a multiple of the usual size.
var height := 1.0
var girth := 1.0
var nose := 1.0


## For someone with no genes. The same [param id] always gives the same looks.
static func by_chance(id: String) -> Looks:
	var rolls := id.md5_buffer()
	var looks := Looks.new()
	looks.skin = Color("f2cfae").lerp(Color("7a4e32"), rolls[0] / 255.0)
	looks.hair_colour = Color("e0b458").lerp(Color("2a1c16"), rolls[1] / 255.0)
	looks.hair = Hair.BUN if rolls[2] % 3 == 0 else Hair.SHORT
	looks.height = lerpf(0.92, 1.08, rolls[3] / 255.0)
	return looks
