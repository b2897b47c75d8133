<!-- What people remember of the evening, what they keep back, and what they say instead. -->
<storyworld>
  <hearsay memories="300" fade="0"><confides>false</confides></hearsay>
  <line name="says_own">{what}.</line>

  <define name="is_damning" takes="who: guest, room: place, from, until">
    room == who.scene and from &lt;= who.struck_at and until >= who.struck_at
  </define>

  <news name="presence" on="present">
    <importance>1</importance>
    <noticed>self is not detective and not world.alarm</noticed>
    <secret>place is hideaway or is_damning(self, place, began, ended)</secret>
    <says>{actor} was in {place}</says>
  </news>

  <news name="killing" about="strike">
    <importance>9</importance>
    <secret>self == actor</secret>
    <says>{actor} killed {victim} in {place} with {weapon}</says>
  </news>

  <news name="thread" about="strike">
    <says>the killer lost a thread of {cloth}</says>
  </news>

  <news name="smell" about="strike">
    <says>whoever used {weapon} smelt of {scent}</says>
  </news>

  <news name="quarrel" tags="talk" about="quarrel">
    <secret>self == actor</secret>
    <says>{actor} quarrelled with {other} over {matter}</says>
  </news>

  <news name="errand" tags="talk" about="call_away" timed="true">
    <secret>self == actor</secret>
    <says>{actor} called {other} away from {place}, to a telephone that had not rung,</says>
  </news>

  <!-- The killer has a second story ready, and never owns up. The innocent own up at once. -->

  <lie name="false_alibi" about="presence">
    <role name="elsewhere" type="parlour" where="elsewhere != place" prefer="-distance(elsewhere, self.home)"/>
    <when>culprit == self and is_damning(self, place, began, ended)</when>
    <instead of="place">elsewhere</instead>
    <instead of="alone">true</instead>
  </lie>

  <lie name="save_face" about="presence">
    <role name="elsewhere" type="parlour" where="elsewhere != host.home" prefer="-distance(elsewhere, self.home)"/>
    <when>culprit == self and place is hideaway and pressed == 0</when>
    <instead of="place">elsewhere</instead>
    <instead of="alone">true</instead>
  </lie>
</storyworld>
