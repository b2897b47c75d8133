<!-- What `wagtongue sweep valley` holds the valley to, over 56 days. -->
<storyworld>
  <measure name="punctuality" label="Share of timetable rows kept on time" figure="punctuality" min="0.95"/>
  <measure name="attendance" label="Share of the two fairs attended" each="villager" take="mean" min="0.95">self.fairs / 2</measure>
  <measure name="couples" label="Couples formed" on="did" to="propose" min="1" max="4" share="0.95"/>
  <measure name="weddings" label="Weddings" on="did" to="marry" min="1" share="0.9"/>
  <measure name="presents" label="Presents given" on="did" to="give" min="5" share="0.95"/>
  <measure name="stood_up" label="Outings that fell through" on="failed" to="walk_out, propose, marry" max="2" share="0.95"/>
</storyworld>
