<!-- How a generated cast is settled. Beyond twenty, it spills into copies of the village. -->
<storyworld>
  <settlement size="20" gap="40">
    <post stereotype="farmer"/>
    <post stereotype="farmer"/>
    <post stereotype="shopkeeper"/>
    <post stereotype="farmer"/>
    <post stereotype="rogue"/>
    <post stereotype="sheriff"/>
    <!-- Where a rule says `land_baron`, each village has its own. -->
    <post stereotype="baron" as="land_baron"/>
    <post stereotype="blacksmith"/>
    <post stereotype="hunter"/>
    <post stereotype="drunk"/>

    <ties relation="friendship" value="7..9" count="3" at-home="true"/>
    <ties relation="friendship" value="6..8" count="1..2"/>
    <ties relation="friendship" value="2..4" count="1..2" for="rogue"/>
  </settlement>

  <!-- A name takes one word from each list that applies. -->
  <names for="sheriff">Sheriff</names>
  <names for="baron">Squire</names>
  <names name="given">
    Abel, Agnes, Alwin, Annis, Bede, Bess, Cai, Cecily, Col, Davy, Edda, Elric, Emmet, Enid, Faye, Fenn,
    Garth, Greta, Hamon, Hester, Ida, Ivo, Joan, Jude, Kit, Lettice, Lowen, Mabel, Milo, Nell, Noll, Odo,
    Orla, Perrin, Petra, Quill, Rafe, Rosa, Sib, Silas, Tam, Tilda, Ulric, Una, Wat, Wren, Yara, Zeke
  </names>
  <names name="family">
    Ashdown, Barley, Birch, Bramble, Brook, Chalk, Cobb, Croft, Dunn, Fallow, Fern, Flint, Furrow, Gorse,
    Harrow, Hazel, Heath, Holt, Lark, Marsh, Moss, Nettle, Oakes, Pike, Reed, Rook, Sedge, Sorrel, Stile,
    Thatch, Thorn, Wick
  </names>
</storyworld>
