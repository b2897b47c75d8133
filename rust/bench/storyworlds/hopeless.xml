<!-- Everyone wants an odd number of things that come only in pairs. No range of values rules that
     out, and a search never runs out of states. -->
<storyworld name="hopeless">
  <include storyworld="village"/>
  <good name="boots"/>
  <good name="gloves"/>

  <action name="sew_boots" at="lodge"><does>actor.boots += 2</does></action>
  <action name="buy_gloves" at="shop" destroys="gold"><does>actor.gold -= 5; actor.gloves += 2</does></action>
  <action name="swap_boots" at="square"><does>actor.boots -= 4; actor.gloves += 2</does></action>

  <goal name="measured" priority="50"><wants>actor.boots + actor.gloves == 21</wants></goal>
</storyworld>
