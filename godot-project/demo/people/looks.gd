@tool
class_name Looks
extends Resource
## How a person looks. The names are those of the village's genes.

@export var skin := Color("e8b98f")
@export var hair_colour := Color("553623")
@export_enum("short", "long", "bun", "curly", "bald") var hair_style := "short"
@export var clothes_colour := Color("d8d0bc")
@export_enum("none", "straw", "cap", "hood", "wide") var hat := "none"
## This and [member girth] scale a body of average build.
@export_range(0.8, 1.2) var height := 1.0
@export_range(0.8, 1.3) var girth := 1.0


## Takes what [method NpcBrain.get_looks] gives, and passes over genes that mean nothing here.
func inherit(genes: Dictionary) -> Looks:
	for gene: String in genes:
		if typeof(get(gene)) == typeof(genes[gene]):
			set(gene, genes[gene])
	return self


## For someone with no genes. Each [param number] has its own colour, and each id its own face.
static func made_up(id: String, number: int) -> Looks:
	var rolls := id.md5_buffer()
	var looks := Looks.new()
	looks.clothes_colour = Color.from_hsv(fposmod(number * 0.382, 1.0), 0.65, 0.78)
	looks.skin = Color("f2cfae").lerp(Color("7a4e32"), rolls[0] / 255.0)
	looks.hair_colour = Color("e0b458").lerp(Color("2a1c16"), rolls[1] / 255.0)
	looks.hair_style = ["short", "long", "bun", "curly"][number % 4]
	looks.height = lerpf(0.92, 1.08, rolls[3] / 255.0)
	return looks
