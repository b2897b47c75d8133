<!-- The stories to look for in what happens. The narrator gives these the most room, and names chapters after them. -->
<storyworld>
  <arc name="revenge" importance="7">
    <role name="avenger"/>
    <role name="wrongdoer"/>
    <event to="theft, attack, intimidate" patron="wrongdoer" target="avenger"/>
    <event to="theft, attack" patron="avenger" target="wrongdoer" caused="true"/>
    <title>The revenge of {avenger}</title>
    <says>{avenger} had now paid {wrongdoer} back.</says>
  </arc>

  <arc name="framing" importance="8" hours="96">
    <role name="liar"/>
    <role name="innocent"/>
    <event on="lied" to="crime" actor="liar" culprit="innocent"/>
    <event to="arrest" target="innocent" caused="true"/>
    <title>{innocent} is framed</title>
    <says>{innocent} was jailed on the strength of a lie that {liar} told.</says>
  </arc>

  <arc name="vindication" importance="6">
    <role name="prisoner"/>
    <event to="arrest" target="prisoner"/>
    <event to="release" target="prisoner"/>
    <title>{prisoner} walks free</title>
    <says>The case against {prisoner} had fallen apart.</says>
  </arc>

  <arc name="comeuppance" importance="3" hours="96">
    <role name="thief"/>
    <role name="victim"/>
    <event to="theft" actor="thief" target="victim"/>
    <event to="arrest" target="thief" caused="true"/>
    <title>{thief} is caught</title>
    <says>{thief} robbed {victim}, was found out, and went to jail for it.</says>
  </arc>

  <arc name="ruin" importance="6" hours="360">
    <role name="farmer" type="farmer"/>
    <event to="sell" patron="farmer">farmer.gold >= 150</event>
    <event to="theft, arrest, intimidate" target="farmer">farmer.gold &lt; 25</event>
    <title>Hard times for {farmer}</title>
    <says>{farmer}, once well off, was left with next to nothing.</says>
  </arc>

  <arc name="reconciliation" importance="2" hours="600">
    <role name="wronged"/>
    <role name="other"/>
    <event to="theft, attack, intimidate, arrest" patron="other" target="wronged">friendship(wronged, other) &lt; 3.5</event>
    <event to="make_peace" actor="wronged" target="other"/>
    <title>{wronged} makes peace</title>
    <says>{wronged} and {other} put their quarrel behind them.</says>
  </arc>

  <arc name="cold_shoulder" importance="5" hours="192">
    <role name="wronged"/>
    <role name="wrongdoer"/>
    <event to="theft, attack" actor="wrongdoer" target="wronged"/>
    <event on="refused" to="deal, favour" actor="wrongdoer" target="wronged">bears_grudge(wronged, wrongdoer)</event>
    <title>{wronged} bears a grudge</title>
    <says>{wronged} had not forgiven {wrongdoer}.</says>
  </arc>

  <arc name="amends" importance="4" hours="360">
    <role name="thief"/>
    <role name="victim"/>
    <event to="theft" actor="thief" target="victim"/>
    <event to="make_amends" actor="thief" target="victim"/>
    <title>{thief} makes amends</title>
    <says>{thief} was square with {victim} again.</says>
  </arc>

  <!-- Lives changed for good. -->

  <arc name="household" importance="4">
    <role name="one"/>
    <role name="other"/>
    <event to="move_in" actor="one" target="other"/>
    <title>{one} and {other}</title>
    <says>{one} and {other} were a household now.</says>
  </arc>

  <arc name="parting" importance="9">
    <role name="one"/>
    <role name="other"/>
    <event to="move_out" actor="one" target="other"/>
    <title>{one} and {other} part</title>
    <says>From then on {one} and {other} lived apart.</says>
  </arc>

  <arc name="reform" importance="9">
    <role name="thief"/>
    <event to="go_straight" actor="thief"/>
    <title>{thief} turns honest</title>
    <says>The village had one thief fewer.</says>
  </arc>

  <arc name="eviction" importance="9">
    <role name="farmer"/>
    <event to="evict" target="farmer"/>
    <title>{farmer} loses the farm</title>
    <says>{farmer}'s farming days were over.</says>
  </arc>

  <arc name="departure" importance="10" hours="2400">
    <role name="farmer"/>
    <event to="evict" target="farmer"/>
    <event to="leave_the_village" actor="farmer"/>
    <title>The last of {farmer}</title>
    <says>With the farm gone, there had been nothing to keep {farmer}.</says>
  </arc>

  <arc name="newcomer" importance="4">
    <role name="landlord"/>
    <event to="let_a_farm" actor="landlord"/>
    <title>A new face</title>
    <says>The village had a new farmer.</says>
  </arc>

  <arc name="murder" importance="12">
    <role name="victim"/>
    <role name="killer"/>
    <event on="died" actor="victim" target="killer"/>
    <title>The death of {victim}</title>
    <says>{killer} had a death to answer for.</says>
  </arc>
</storyworld>
