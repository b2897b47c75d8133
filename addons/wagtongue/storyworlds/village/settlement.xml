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
    Abel (he), Agnes (she), Alwin (he), Annis (she), Bede (he), Bess (she), Cai (he), Cecily (she),
    Col (he), Davy (he), Edda (she), Elric (he), Emmet (he), Enid (she), Faye (she), Fenn (he),
    Garth (he), Greta (she), Hamon (he), Hester (she), Ida (she), Ivo (he), Joan (she), Jude (they),
    Kit (they), Lettice (she), Lowen (they), Mabel (she), Milo (he), Nell (she), Noll (he), Odo (he),
    Orla (she), Perrin (he), Petra (she), Quill (they), Rafe (he), Rosa (she), Sib (she), Silas (he),
    Tam (they), Tilda (she), Ulric (he), Una (she), Wat (he), Wren (they), Yara (she), Zeke (he)
  </names>
  <names name="family">
    Ashdown, Barley, Birch, Bramble, Brook, Chalk, Cobb, Croft, Dunn, Fallow, Fern, Flint, Furrow, Gorse,
    Harrow, Hazel, Heath, Holt, Lark, Marsh, Moss, Nettle, Oakes, Pike, Reed, Rook, Sedge, Sorrel, Stile,
    Thatch, Thorn, Wick
  </names>
</storyworld>
