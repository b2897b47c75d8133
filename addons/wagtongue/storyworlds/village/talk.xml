<!-- Talking to a villager. The first reply that fits is given, by priority and then by chance. -->
<storyworld>
  <!-- 0 for a middling value, 0.5 for one a little high, 1 for one well above; the same below. -->
  <define name="lean" takes="level">
    if(level >= 8.5, 1, if(level > 6, 0.5, if(level &lt;= 1.5, -1, if(level &lt; 4, -0.5, 0))))
  </define>

  <mood>
    lean(self.friendliness) + lean(self.happiness) + lean(self.integrity) + lean(friendship(self, player))
    - lean(self.greed) - lean(self.aggressiveness) - lean(self.activeness) - lean(self.emotional_instability)
  </mood>

  <reply name="woken" kind="annoyed" priority="5">
    <when>is_night and self.place == self.home</when>
    <says>Do you know what hour it is? Go away!</says>
  </reply>

  <reply name="in_jail" kind="information" priority="5">
    <when>is_jailed(self)</when>
    <says>I'm locked up for another {floor(self.jailed_until - time) + 1} hours. Come to gloat?</says>
  </reply>

  <!-- Someone with murder in mind is never too busy for a stranger who might do it. -->
  <reply name="dark_errand" kind="quest" priority="4.5" offers-quest="true">
    <when>is_murderous(self)</when>
  </reply>

  <reply name="annoyed" priority="4">
    <when>busy and mood &lt; -0.5</when>
    <says>Can't you see that I'm busy?</says>
  </reply>

  <!-- The drunk has no work to give. -->
  <reply name="quest" priority="3" offers-quest="true">
    <when>
      self is not drinker and
      if(busy, mood > 0.5, self.activeness &lt; 4 or self.happiness &lt; 4 or self.friendliness > 6 or self is baron or self is lawman)
    </when>
  </reply>

  <!-- The drunk tells what he knows. -->

  <reply name="drunk_on_news" kind="information" priority="2.5" tells-news="true">
    <when>self is drinker</when>
  </reply>

  <reply name="drunk_on_crime" kind="information" priority="2">
    <role name="rogue" where="rogue.wanted or is_jailed(rogue)" prefer="whim(rogue)"/>
    <when>self is drinker</when>
    <says>{rogue} is in trouble with the law. Everyone's saying so.</says>
  </reply>

  <reply name="drunk_on_taxes" kind="information" priority="2">
    <role name="debtor" where="debtor.tax_due > 0" prefer="debtor.tax_due"/>
    <when>self is drinker</when>
    <says>{debtor} owes {debtor.tax_due} gold in tax. That'll end in tears.</says>
  </reply>

  <reply name="drunk_on_land" kind="information" priority="2">
    <role name="rich" type="farmer" prefer="rich.land"/>
    <when>self is drinker</when>
    <says>No farmer has more land than {rich}. {rich.land} plots! And not a drink for me.</says>
  </reply>

  <reply name="drunk_on_repute" kind="information" priority="2">
    <role name="trainer" type="woodsman"/>
    <when>self is drinker and player.repute &lt; 6</when>
    <says>{trainer} could teach you to fight. Do folk a good turn or two first, though.</says>
  </reply>

  <!-- Small talk -->

  <reply name="news" kind="information" priority="2" tells-news="true">
    <when>friendship(self, player) >= 4</when>
  </reply>

  <reply name="on_training" kind="information" priority="2">
    <when>self is woodsman and player.repute >= 6 and player.trained &lt; 3</when>
    <says>I hear good things of you. For 20 gold, I'll teach you to fight.</says>
  </reply>

  <reply name="on_hours" kind="information">
    <when>self is merchant</when>
    <says>I trade from eight until six. Forty produce fetches 30 gold.</says>
  </reply>

  <reply name="on_a_friend" kind="information">
    <role name="friend" where="friendship(self, friend) >= 7" prefer="whim(friend)"/>
    <says>If you need anything, ask {friend}. There's nobody better.</says>
  </reply>

  <reply name="on_an_enemy" kind="information">
    <role name="enemy" where="friendship(self, enemy) &lt;= 3" prefer="-friendship(self, enemy)"/>
    <says>A word of advice: keep away from {enemy}.</says>
  </reply>

  <reply name="on_the_weather" kind="information" priority="0">
    <says>Fine weather for the time of year.</says>
  </reply>
</storyworld>
