class_name Lessons
## The puzzles of the game's own atomic actions, and the handbook that has their answers.
##
## A puzzle has gaps to fill. Each answer to a gap comes with why it is right or wrong.

const PUZZLES: Dictionary[String, Array] = {"solve_code": PROGRAMS, "answer_question": QUESTIONS}

const PROGRAMS: Array[Dictionary] = [
	{
		"title": "The mainframe's console",
		"words": "This program should add up the numbers on a deck of cards.",
		"code": "total = [A]\nfor card in deck:\n    total [B] card\nprint(total)",
		"gaps":
		[
			{
				"right": ["0", "A sum starts at 0, since adding 0 changes nothing."],
				"wrong":
				[
					["1", "Starting at 1 makes every total one too many: cards 2 and 3 give 6."],
					["card", "There is no card yet. The loop picks the first on the next line."],
				],
			},
			{
				"right": ["+=", "+= adds each card to what is already there."],
				"wrong":
				[
					["=", "= throws the old total away, so only the last card is left."],
					["==", "== only compares two things, so the total never changes."],
				],
			},
		],
	},
	{
		"title": "The mainframe's console",
		"words": "This program should wind the tape back until it is at the start, position 0.",
		"code": 'while position [A] 0:\n    position [B] 1\nprint("rewound")',
		"gaps":
		[
			{
				"right": [">", "The loop must go on for as long as there is tape to wind."],
				"wrong":
				[
					["<", "A position is never below 0, so the loop would never run."],
					[">=", "That winds once more at 0, and pulls the tape off its reel."],
				],
			},
			{
				"right": ["-=", "Each turn must bring the position one nearer to 0."],
				"wrong":
				[
					["+=", "That winds forward, so the position never reaches 0."],
					["=", "That sets the position to 1 each time, so the loop never ends."],
				],
			},
		],
	},
]

const QUESTIONS: Array[Dictionary] = [
	{
		"title": "John's question",
		"words": "What did a hole in a punched card stand for?",
		"gaps":
		[
			{
				"right":
				["Part of a character", "The holes in a column spelt one letter or digit."],
				"wrong":
				[
					["A mistake", "A card with a mistake was thrown away, and punched again."],
					["A whole program", "A card held about one line. A program took a whole deck."],
				],
			},
		],
	},
	{
		"title": "John's question",
		"words": "Why was it slow to fetch one record from a magnetic tape?",
		"gaps":
		[
			{
				"right": ["It had to be wound there", "A tape can be read only in order."],
				"wrong":
				[
					["It had to warm up", "Valves had to warm up. Tape is only coated plastic."],
					["Reading erased it", "That is true of core memory. Tape can be read again."],
				],
			},
		],
	},
]

const HANDBOOK := {
	"title": "The mainframe handbook",
	"words":
	(
		"A program comes in on a deck of punched cards, about a line to a card. The holes in each"
		+ " column spell one character.\n\nRecords are kept on magnetic tape, which must be wound"
		+ " to the right spot before it is read.\n\nIf the lamps burn red, mend the program or fit"
		+ " a new circuit board."
	),
	"gaps": [],
}
