<!-- The stories to look for in what happens. -->
<storyworld>
  <arc name="revenge" importance="7">
    <role name="avenger"/>
    <role name="wrongdoer"/>
    <event to="theft, attack, intimidate" patron="wrongdoer" target="avenger"/>
    <event to="theft, attack" patron="avenger" target="wrongdoer" caused="true"/>
    <says>{avenger} paid {wrongdoer} back for an old wrong.</says>
  </arc>

  <arc name="framing" importance="8" hours="96">
    <role name="liar"/>
    <role name="innocent"/>
    <event on="lied" to="crime" actor="liar" culprit="innocent"/>
    <event to="arrest" target="innocent" caused="true"/>
    <says>{innocent} was jailed on the strength of a lie that {liar} told.</says>
  </arc>

  <arc name="vindication" importance="6">
    <role name="prisoner"/>
    <event to="arrest" target="prisoner"/>
    <event to="release" target="prisoner"/>
    <says>{prisoner} was jailed for nothing, and walked free when the truth came out.</says>
  </arc>

  <arc name="comeuppance" importance="3" hours="96">
    <role name="thief"/>
    <role name="victim"/>
    <event to="theft" actor="thief" target="victim"/>
    <event to="arrest" target="thief" caused="true"/>
    <says>{thief} robbed {victim}, was found out, and went to jail for it.</says>
  </arc>

  <arc name="ruin" importance="6" hours="360">
    <role name="farmer" type="farmer"/>
    <event to="sell" patron="farmer">farmer.gold >= 150</event>
    <event to="theft, arrest, intimidate" target="farmer">farmer.gold &lt; 25</event>
    <says>{farmer}, once well off, was left with next to nothing.</says>
  </arc>

  <arc name="reconciliation" importance="5" hours="600">
    <role name="wronged"/>
    <role name="other"/>
    <event to="theft, attack, intimidate, arrest" patron="other" target="wronged">friendship(wronged, other) &lt; 3.5</event>
    <event to="make_peace" actor="wronged" target="other"/>
    <says>{wronged} and {other} put their quarrel behind them.</says>
  </arc>
</storyworld>
