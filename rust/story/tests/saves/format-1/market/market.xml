<!-- Lazy Lou would rather send Fay to sell his crop to Sam. -->
<storyworld>
  <trait name="zeal"/>
  <relation name="liking" private="true"/>
  <good name="crops" conserved="true"/>
  <good name="gold" conserved="true"/>
  <type name="trader" is="character"/>
  <place id="yard"/>
  <place id="shop" x="40"/>
  <character id="lou" place="yard" zeal="0" crops="1"/>
  <character id="fay" place="yard" goals=""/>
  <character id="sam" type="trader" place="shop" gold="10" goals=""/>
  <action name="ask" at="friend" sends="friend">
    <role name="friend" where="friend is not trader"/>
    <consent>liking(friend, actor) >= 5</consent>
  </action>
  <action name="sell" at="buyer" delegable="true">
    <gate in-person="true">actor.zeal >= 1</gate>
    <role name="buyer" type="trader"/>
    <consent>liking(buyer, actor) >= 5</consent>
    <does>actor.crops -= 1; buyer.crops += 1; buyer.gold -= 10; actor.gold += 10</does>
  </action>
  <goal name="earn"><wants>actor.gold >= 10</wants></goal>
</storyworld>
