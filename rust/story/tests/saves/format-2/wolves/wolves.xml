<!-- Ann wants two pelts. The other quests are there to be left in each state. -->
<storyworld>
  <good name="gold"/>
  <good name="pelts"/>
  <number name="wolves" of="world" default="9"/>
  <place id="inn"/>
  <character id="ann" place="inn" gold="50"/>
  <character id="bob" place="inn"/>
  <character id="cid" place="inn"/>
  <character id="dot" place="inn"/>
  <character id="eve" place="inn"/>
  <character id="fay" place="inn"/>
  <character id="gus" place="inn"/>
  <character id="hal" place="inn"/>
  <character id="ivy" place="inn"/>
  <character id="player" type="player" place="inn"/>
  <action name="hunt" by="player" seconds="2"><does>world.wolves -= 1; actor.pelts += 1</does></action>
  <action name="slay" by="player, character"><role name="victim"/><does>victim.alive = false</does></action>
  <quest name="pelts" giver="ann">
    <does>player.pelts -= 2; giver.pelts += 2</does>
    <reward good="gold">20</reward>
  </quest>
  <quest name="cull"><needs>world.wolves &lt; now(world.wolves)</needs></quest>
  <quest name="hit">
    <role name="victim"/>
    <needs>not victim.alive</needs>
  </quest>
</storyworld>
