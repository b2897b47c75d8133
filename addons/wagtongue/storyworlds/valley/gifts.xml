<!-- Gifts please or offend, and word of them gets home. -->
<storyworld>
  <!-- Someone at home whom a player has offended, and with what. -->
  <link name="slighted" to="character"/>
  <link name="bad_gift" to="kind"/>

  <reaction to="give" who="target">
    <does>friendship(self, actor) += 0.25 + taste(self, item) / 2</does>
  </reaction>

  <news name="gift" about="give">
    <importance>2 + abs(taste(target, item))</importance>
    <says>{actor} gave {target} {item}</says>
  </news>

  <hearsay pause="1">
    <confides>self.home == listener.home or friendship(self, listener) >= 6</confides>
  </hearsay>

  <reaction on="believed" to="gift">
    <when>actor is player and target != self and target.home == self.home and taste(target, item) &lt; 0</when>
    <does>friendship(self, actor) -= 0.5; self.slighted = target; self.bad_gift = item</does>
  </reaction>

  <reply name="scold" priority="3">
    <when>self.slighted != nobody</when>
    <says>You gave {self.slighted} {self.bad_gift}? Nothing could please {self.slighted:them} less.</says>
  </reply>
  <reaction on="talked" to="scold"><does>self.slighted = nobody</does></reaction>

  <reply name="hint" priority="0.5">
    <role name="kin" where="kin.home == self.home"/>
    <role name="treat" type="kind" where="taste(kin, treat) == 2"/>
    <says>If you want to please {kin}, try {treat}.</says>
  </reply>

  <reply name="greeting" priority="0.5">
    <says>{world.raining: A wet | A fine} {weekday}, isn't it?</says>
  </reply>
</storyworld>
