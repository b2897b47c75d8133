<!-- Small kindnesses and meannesses. Each generated villager draws five, and makes time for one a day. -->
<storyworld>
  <type name="neighbour" is="character"/>
  <flag name="has_mingled" of="neighbour"/>

  <!-- Low values are good and high ones bad. Either target can be met with one of the other kind. -->
  <abilities slots="5" good="45" bad="145" tolerance="8">
    <ability action="give_alms" value="2"/>
    <ability action="share_a_meal" value="4"/>
    <ability action="lend_a_hand" value="6"/>
    <ability action="cheer_up" value="9"/>
    <ability action="speak_well" value="11"/>
    <ability action="tell_a_joke" value="13"/>
    <ability action="boast" value="22"/>
    <ability action="cadge_a_meal" value="25"/>
    <ability action="speak_ill" value="28"/>
    <ability action="mock" value="31"/>
    <ability action="cheat_at_dice" value="34"/>
    <ability action="pick_a_quarrel" value="37"/>
  </abilities>

  <define name="is_company" takes="who: character">who is not player and is_about(who)</define>
  <define name="would_see" takes="who: character, other: character">is_company(other) and not bears_grudge(who, other)</define>
  <define name="handiness" takes="who: character, other: character">20 * whim(other) - distance(who, other)</define>

  <goal name="mingle" by="neighbour" priority="0.6">
    <when>hour >= 10 and hour &lt; 21 and not actor.has_mingled</when>
    <wants>actor.has_mingled</wants>
    <label>pass a moment with a neighbour</label>
  </goal>

  <upkeep name="company_is_missed" each="neighbour" at="5">
    <when>self.has_mingled</when>
    <does>self.has_mingled = false</does>
  </upkeep>

  <!-- An empty `by` keeps an action from all but those who draw it. -->

  <action name="give_alms" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(2)</cost>
    <does>actor.has_mingled = true; actor.gold -= 3; other.gold += 3</does>
    <label>give alms to {other}</label>
    <says>{actor} slipped {other} a few coins.</says>
  </action>

  <action name="share_a_meal" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(4)</cost>
    <does>actor.has_mingled = true; actor.product -= 5; other.product += 5</does>
    <label>share a meal with {other}</label>
    <says>{actor} shared a meal with {other}.</says>
  </action>

  <action name="lend_a_hand" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(6)</cost>
    <does>actor.has_mingled = true; friendship(other, actor) += 0.2</does>
    <label>lend {other} a hand</label>
    <says>{actor} lent {other} a hand.</says>
  </action>

  <action name="cheer_up" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(9)</cost>
    <does>actor.has_mingled = true; other.happiness += 0.3</does>
    <label>cheer {other} up</label>
    <says>{actor} cheered {other} up.</says>
  </action>

  <action name="speak_well" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(11)</cost>
    <does>actor.has_mingled = true; other.repute += 0.1</does>
    <label>speak well of {other}</label>
    <says>{actor} spoke well of {other}.</says>
  </action>

  <action name="tell_a_joke" by="" alignment="good" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(13)</cost>
    <does>actor.has_mingled = true; other.happiness += 0.1</does>
    <label>tell {other} a joke</label>
    <says>{actor} told {other} a joke.</says>
  </action>

  <action name="boast" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(22)</cost>
    <does>actor.has_mingled = true; friendship(other, actor) -= 0.1</does>
    <label>boast to {other}</label>
    <says>{actor} bored {other} with boasting.</says>
  </action>

  <action name="cadge_a_meal" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(25)</cost>
    <does>actor.has_mingled = true; other.product -= 5; actor.product += 5</does>
    <label>cadge a meal from {other}</label>
    <says>{actor} cadged a meal from {other}.</says>
  </action>

  <action name="speak_ill" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(28)</cost>
    <does>actor.has_mingled = true; other.repute -= 0.1</does>
    <label>speak ill of {other}</label>
    <says>{actor} spoke ill of {other}.</says>
  </action>

  <action name="mock" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(31)</cost>
    <does>actor.has_mingled = true; other.happiness -= 0.3</does>
    <label>mock {other}</label>
    <says>{actor} mocked {other}.</says>
  </action>

  <action name="cheat_at_dice" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(34)</cost>
    <does>actor.has_mingled = true; other.gold -= 3; actor.gold += 3</does>
    <label>cheat {other} at dice</label>
    <says>{actor} cheated {other} at dice.</says>
  </action>

  <action name="pick_a_quarrel" by="" alignment="bad" seconds="2" at="other" holds="true" idle="true">
    <role name="other" where="would_see(actor, other)" prefer="handiness(actor, other)" candidates="1"/>
    <needs>not actor.has_mingled</needs>
    <cost>1 + 4 * whim(37)</cost>
    <does>actor.has_mingled = true; friendship(other, actor) -= 0.4</does>
    <label>pick a quarrel with {other}</label>
    <says>{actor} picked a quarrel with {other}.</says>
  </action>
</storyworld>
