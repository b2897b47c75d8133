<!-- How villagers look. No rule reads these: a game asks for them with NpcBrain.get_looks(). -->
<storyworld>
  <gene name="skin" choices="#f6d9c0, #e8b98f, #d49a6a, #b97a4e, #8a5636, #5c3a24"/>
  <gene name="hair_colour" choices="#2b211c, #553623, #8a4b24, #b5442a, #d9b457, #b8b4ac"/>
  <gene name="hair_style" choices="short, long, bun, curly, bald"/>
  <!-- Both scale a body of average build. -->
  <gene name="height" min="0.9" max="1.1"/>
  <gene name="girth" min="0.85" max="1.2"/>
  <gene name="clothes_colour" choices="#4f8a4b, #7a5a3c, #c9a23f, #c9733f, #a63d3d, #6d3f8c, #3f629c, #3d3a45, #d8d0bc"/>
  <gene name="hat" choices="none, straw, cap, hood, wide"/>

  <!-- The picks that others are bred from. A gene that no pick mentions is left to chance. -->
  <look for="farmer" clothes_colour="#4f8a4b" hat="straw"/>
  <look for="farmer" clothes_colour="#c9a23f" hat="none"/>
  <look for="farmer" clothes_colour="#7a5a3c" hat="straw"/>
  <look for="rogue" clothes_colour="#3d3a45" hat="hood" girth="0.9"/>
  <look for="rogue" clothes_colour="#a63d3d" hat="none" girth="1"/>
  <look for="shopkeeper" clothes_colour="#d8d0bc" hat="cap" girth="1.1"/>
  <look for="blacksmith" clothes_colour="#7a5a3c" hat="none" height="1.08" girth="1.15"/>
  <look for="sheriff" clothes_colour="#3f629c" height="1.05"/>
  <look for="hunter" clothes_colour="#4f8a4b" hat="hood" girth="0.9"/>
  <look for="drunk" clothes_colour="#a63d3d" hat="none"/>
  <look for="baron" clothes_colour="#6d3f8c" hat="cap" girth="1.2"/>
</storyworld>
