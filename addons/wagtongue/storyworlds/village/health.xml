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
  <!-- Consequences -->
  <measure name="favours_to_wrongdoers" label="Errands taken on for someone blamed for a wrong in the last two days"
           on="did" to="send_friend" max="0">is_smarting(target, actor)</measure>
  <measure name="cold_shoulders" label="Refusals by someone with a grudge" on="refused" min="1" share="0.8">bears_grudge(target, actor)</measure>
  <measure name="warnings" label="Warnings to friends" on="did" to="warn" min="1" share="0.9"/>
  <measure name="amends" label="Amends made" on="did" to="make_amends" min="1" share="0.5"/>
  <measure name="complaints" label="Complaints to the sheriff" on="did" to="report" max="30" share="0.95"/>
  <measure name="questionings" label="Questionings by the sheriff" on="did" to="question" max="100" share="0.95"/>
  <measure name="arrests" label="Arrests" on="did" to="arrest" min="3" max="18" share="0.95"/>
  <measure name="lives_changed" label="Partings, reforms, evictions, departures and newcomers"
           on="did" to="move_out, go_straight, evict, leave_the_village, let_a_farm" min="1" share="0.6"/>

  <measure name="tension" label="Tension" each="character" where="self.alive">
    max(5 - self.happiness, 0) + if(self.wanted or is_jailed(self), 3, 0)
  </measure>
</storyworld>
