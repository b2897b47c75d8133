<!-- What `wagtongue sweep` holds the village to, over 30 days with no player. -->
<storyworld>
  <measure name="survivors" label="Villagers alive at the end" figure="survivors" min="7" share="0.9"/>
  <measure name="killings" label="Villagers killed" on="died" min="1" share="0.1">target != nobody</measure>
  <measure name="days_without_trade" label="Days with no trade, of the last ten"
           on="did" to="deal" take="days_without" last-days="10" max="0" share="0.95"/>
  <measure name="pinned_friendships" label="Share of friendships at 0 or 10"
           each="character" toward="character" where="self.alive and other.alive" take="mean" max="0.2">
    friendship(self, other) &lt; 0.5 or friendship(self, other) > 9.5
  </measure>
  <!-- Serving time counts as something, so only the free can have an empty day. -->
  <measure name="empty_days" label="Days on which someone only walked, loafed and slept"
           on="did" except="go, loaf, sleep" take="days_without" each="character" max="0"/>
  <measure name="unused_actions" label="Actions that nobody did in any run" figure="unused_actions" max="0"/>
  <measure name="arcs" label="Arcs" figure="arcs" min="1" share="0.9"/>
  <measure name="tension" label="Tension" each="character" where="self.alive">
    max(5 - self.happiness, 0) + if(self.wanted or is_jailed(self), 3, 0)
  </measure>
</storyworld>
