class_name Gestures
## How a [Figure] moves while it does something.
##
## A joint swings forward about an angle, in radians: the first number, give or take the second.
## [code]beats[/code] is swings a second, and [code]sinks[/code] is metres that the hips drop.

const ALL: Dictionary[String, Dictionary] = {
	"stand": {"beats": 0.3, "left": [0.0, 0.05], "right": [0.0, -0.05], "head": [0.0, 0.03]},
	"talk": {"beats": 1.1, "left": [0.5, 0.3], "right": [1.0, -0.45], "head": [0.0, 0.12]},
	"listen": {"beats": 0.5, "left": [-0.3, 0.0], "right": [-0.3, 0.0], "head": [0.0, 0.1]},
	"hoe":
	{"beats": 1, "left": [1.2, 0.7], "right": [1.2, 0.8], "back": [0.2, -0.25], "holds": "hoe"},
	"hammer": {"beats": 1.6, "right": [1.4, 0.9], "back": [0.2, -0.1], "holds": "hammer"},
	"aim": {"beats": 0.5, "left": [1.2, 0.35], "right": [1.55, 0.0], "holds": "bow"},
	"strike": {"beats": 1.8, "right": [1.5, 1.2], "back": [0.1, -0.25], "holds": "blade"},
	"trade": {"beats": 0.7, "left": [0.9, -0.25], "right": [1.1, 0.3], "holds": "sack"},
	"sneak": {"beats": 1.5, "right": [1.5, 0.4], "left": [-0.6, 0.0], "back": [0.55, 0.05]},
	"threaten": {"beats": 3.0, "right": [2.5, 0.3], "back": [0.2, 0.03]},
	"drink": {"beats": 0.35, "right": [1.5, 0.6], "head": [-0.1, -0.25], "holds": "mug"},
	"sweep": {"beats": 0.9, "left": [0.6, 0.25], "right": [0.4, 0.35], "holds": "broom"},
	"read":
	{"beats": 0.3, "left": [1.1, 0], "right": [1.2, 0], "head": [0.3, 0.05], "holds": "paper"},
	"tinker": {"beats": 3.0, "left": [1.3, 0.15], "right": [1.3, -0.15], "head": [0.2, 0.0]},
	"flinch": {"beats": 4.0, "left": [2.3, 0.2], "right": [2.3, -0.2], "back": [-0.35, 0.05]},
	"cheer": {"beats": 2.0, "left": [2.8, 0.25], "right": [2.8, -0.25], "head": [-0.25, 0.0]},
	"lie": {"beats": 0.0, "all": [1.57, 0.0], "sinks": -0.35},
	"sit": {"beats": 0.2, "legs": [1.5, 0], "back": [0.2, 0.03], "head": [0.3, 0], "sinks": 0.4},
}

## The first word here that is part of an action's name gives its gesture.
const BY_WORD: Dictionary[String, String] = {
	"work": "hoe",
	"forge": "hammer",
	"repair": "hammer",
	"hunt": "aim",
	"attack": "strike",
	"kill": "strike",
	"train": "strike",
	"steal": "sneak",
	"snatch": "sneak",
	"take": "sneak",
	"pick": "sneak",
	"buy": "trade",
	"sell": "trade",
	"give": "trade",
	"hand_over": "trade",
	"pay": "trade",
	"tax": "read",
	"notice": "read",
	"read": "read",
	"intimidate": "threaten",
	"arrest": "threaten",
	"quarrel": "threaten",
	"alms": "trade",
	"meal": "trade",
	"lend_a_hand": "hoe",
	"cheer": "cheer",
	"boast": "cheer",
	"dice": "tinker",
	"fume": "threaten",
	"drink": "drink",
	"coffee": "drink",
	"eat": "drink",
	"mind_shop": "sweep",
	"sweep": "sweep",
	"potter": "sweep",
	"bake": "tinker",
	"water": "tinker",
	"program": "tinker",
	"serve_time": "sit",
	"hide": "sit",
	"sulk": "sit",
	"loaf": "stand",
	"patrol": "listen",
}


## Whatever is not listed is taken to be done by talking.
static func for_step(step: NpcStep) -> String:
	if step == null or step.action in ["go", "move", "sleep"]:
		return "stand"
	for word in BY_WORD:
		if word in step.action:
			return BY_WORD[word]
	return "talk"
