class_name Palette
## The colours that the demo's models share.

const GRASS := Color("7ba254")
const MOSS := Color("5f8c4c")
const LEAF := Color("4f9440")
const PINE := Color("2f6e4a")
const SAND := Color("bda57c")
const SOIL := Color("6b4a2f")
const WOOD := Color("9a6b3f")
const TIMBER := Color("573a26")
const STRAW := Color("e0bb58")
const STONE := Color("a09c96")
const SLATE := Color("6a6c74")
const IRON := Color("3a3c44")
const STEEL := Color("c3cad2")
const LINEN := Color("f4ecd8")
const RED := Color("c8453a")
const ORANGE := Color("e88a2c")
const GOLD := Color("f4c542")
const WATER := Color("5aa7c9")
const INK := Color("241c1a")
const BLOSSOMS: Array[Color] = [Color("f2e9e4"), Color("f4c542"), Color("e86f8f"), Color("9d8be0")]
## Having no alpha, these light up at night.
const GLASS := Color(0.5, 0.68, 0.78, 0.0)
const FLAME := Color(1.0, 0.6, 0.15, 0.0)
