<!-- The scene's nodes give every position, and the door is an NpcPassage there. -->
<storyworld name="night_watch" format="1">
  <type name="guard" is="character"/>
  <type name="door" is="object"><flag name="locked"/></type>
  <flag name="key"/>
  <flag name="caught"/>
  <link name="alarm" to="place"/>
  <link name="foe" to="character"/>

  <place id="post" name="the guard's post"/>
  <place id="hook" name="the key hook" radius="1"/>
  <place id="study" name="the study" zone="study" radius="1.5"/>
  <object id="study_door" name="the study door" type="door" locked="true"/>
  <character id="guard" name="The guard" pronoun="he" type="guard" home="post" speed="3.5" reach="1.4"/>

  <action name="smash" by="player" seconds="0.2" loudness="30">
    <says>{actor} smashed the display case.</says>
  </action>

  <reaction on="heard"><does>self.alarm = target</does></reaction>
  <reaction on="spotted">
    <when>self is guard and target is player and not target.caught</when>
    <does>self.foe = target; self.alarm = nobody</does>
  </reaction>

  <action name="take_key" by="guard" at="hook">
    <does>actor.key = true</does>
    <label>fetch the key</label>
    <says>{actor} took the key from its hook.</says>
  </action>
  <action name="unlock" by="guard" at="door">
    <role name="door" type="door"/>
    <needs>actor.key</needs>
    <does>door.locked = false</does>
    <label>unlock {door}</label>
    <says>{actor} unlocked {door}.</says>
  </action>
  <action name="search" by="guard" seconds="3" at="actor.alarm">
    <does>actor.alarm = nobody</does>
    <says>{actor} found nothing.</says>
  </action>
  <action name="seize" by="guard" seconds="0.2" at="thief">
    <role name="thief" is="actor.foe"/>
    <does>thief.caught = true; actor.foe = nobody</does>
    <label>seize {thief}</label>
    <says>{actor} caught {thief}.</says>
  </action>

  <goal name="keep_watch" by="guard"><wants>actor.place == actor.home</wants></goal>
  <goal name="investigate" by="guard" priority="5" interrupts="true" action="search">
    <when>actor.alarm != nobody</when>
  </goal>
  <goal name="give_chase" by="guard" priority="9" interrupts="true" action="seize">
    <when>actor.foe != nobody</when>
  </goal>
</storyworld>
