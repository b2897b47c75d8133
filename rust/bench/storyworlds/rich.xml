<!-- The farmers want twenty times their purse, through the village's whole economy. -->
<storyworld name="rich">
  <include storyworld="village"/>
  <goal name="measured" by="farmer" priority="50"><wants>actor.gold >= 2000</wants></goal>
</storyworld>
