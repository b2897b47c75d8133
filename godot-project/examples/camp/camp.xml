<!-- Bandits guard a camp. The game reports the player's blows, and all else happens here. -->
<storyworld name="camp" format="1">
  <type name="bandit" is="character"/>
  <type name="brute" is="bandit"/>
  <type name="archer" is="bandit"/>

  <!-- Nobody knows where the intruder is without seeing or being told. -->
  <link name="place" of="thing" to="place" private="true" replaces="true"/>
  <number name="sight" default="11" min="0" max="1000" replaces="true"/>
  <number name="health" default="20" min="0" clamp="true"/>
  <link name="foe" to="character"/>
  <flag name="is_alerted"/>
  <flag name="has_warned"/>

  <define name="is_hurt" takes="who: character">who.health &lt;= 8</define>

  <place id="gate" name="the gate" x="-4" y="0" radius="2"/>
  <place id="fire" name="the fire" x="13" y="2" radius="2"/>
  <place id="tents" name="the tents" x="15" y="-6" radius="2"/>

  <character id="gorse" name="Gorse" type="brute" home="gate"/>
  <character id="flint" name="Flint" type="brute" home="fire"/>
  <character id="mabb" name="Mabb" type="brute" home="fire"/>
  <character id="wren" name="Wren" type="archer" home="tents" pronoun="she"/>
  <character id="hero" name="the stranger" type="player" health="120"/>

  <!-- Keeping watch -->

  <action name="stand_watch" by="bandit" seconds="20" at="actor.home" quiet="true" idle="true">
    <label>keep watch</label>
  </action>
  <goal name="watch" by="bandit" action="stand_watch"/>

  <reaction on="spotted">
    <when>self is bandit and target is player</when>
    <does>self.foe = target</does>
  </reaction>

  <action name="shout" by="bandit" seconds="0.5">
    <role name="foe" is="actor.foe"/>
    <does>actor.is_alerted = true</does>
    <calls within="30" to="bandit" about="foe">
      <does>self.foe = foe; self.is_alerted = true</does>
    </calls>
    <label>call for help</label>
    <says>{actor} called for help.</says>
  </action>
  <goal name="raise_alarm" by="bandit" priority="6" interrupts="true">
    <when>actor.foe.alive</when>
    <wants>actor.is_alerted</wants>
  </goal>

  <!-- Fighting -->

  <action name="attack" abstract="true" tags="blow" at="foe" amount="1">
    <role name="foe"/>
    <does>foe.health -= amount</does>
    <does when="foe.health &lt;= amount">foe.alive = false</does>
  </action>

  <action name="slash" refines="attack" by="brute" amount="2" seconds="0.5" within="2" cooldown="1">
    <label>slash</label>
    <says>{actor} slashed {foe} for {amount}.</says>
  </action>

  <action name="shoot" refines="attack" by="archer" amount="3" seconds="1" within="10" keep-away="5"
          needs-sight="true" cooldown="1" interrupted-by="blow">
    <label>shoot</label>
    <says>{actor} shot {foe} for {amount}.</says>
  </action>

  <action name="strike" refines="attack" by="player">
    <says>{actor} struck {foe} for {amount}.</says>
  </action>

  <goal name="fight" by="bandit" priority="5" interrupts="true">
    <role name="foe" is="actor.foe"/>
    <when>not is_hurt(actor)</when>
    <wants>not foe.alive</wants>
  </goal>

  <!-- Running away, and telling the others -->

  <news name="assault" about="strike"><says>{actor} dealt {target} a blow of {amount}</says></news>

  <reaction on="believed" to="assault">
    <when>self is bandit and actor != nobody</when>
    <does>self.foe = actor</does>
  </reaction>

  <action name="flee" by="bandit" seconds="0.5" at="foe" keep-away="12">
    <role name="foe" is="actor.foe"/>
    <label>catch breath</label>
    <says>{actor} fled.</says>
  </action>
  <goal name="survive" by="bandit" action="flee" priority="9" interrupts="true">
    <when>is_hurt(actor) and actor.foe.alive and distance(actor, actor.foe) &lt; 5</when>
  </goal>

  <action name="warn" by="bandit" at="ally" within="8">
    <role name="ally" type="bandit" prefer="distance(ally, actor.foe)" candidates="1"/>
    <does>actor.has_warned = true</does>
    <tells role="ally" about="assault"/>
    <label>warn {ally}</label>
    <says>{actor} warned {ally}.</says>
  </action>
  <goal name="tell_the_others" by="bandit" priority="7">
    <when>is_hurt(actor)</when>
    <wants>actor.has_warned</wants>
  </goal>

  <action name="hide" by="bandit" seconds="20" at="tents" quiet="true"/>
  <goal name="lie_low" by="bandit" action="hide" priority="2"><when>is_hurt(actor)</when></goal>
</storyworld>
