<!-- The four kinds of advice. Typed text is matched against the phrases. -->
<storyworld>
  <advice name="likes" kind="information">
    <role name="person"/>
    <role name="gift" type="gift"/>
    <phrase>{person} likes {gift}</phrase>
    <phrase>{person} loves {gift}</phrase>
    <informs>person.taste = gift</informs>
    <label>{person} likes {gift}</label>
  </advice>

  <advice name="be_kind" kind="conduct">
    <role name="person"/>
    <phrase>be kind to {person}</phrase>
    <phrase>be nice to {person}</phrase>
    <phrase>be polite to {person}</phrase>
    <does>courtesy(self, person) = 10</does>
    <label>be kind to {person}</label>
  </advice>

  <advice name="calm_down" kind="mood">
    <phrase>calm down</phrase>
    <phrase>take it easy</phrase>
    <does>self.patience += 4; self.annoyance = 0</does>
  </advice>

  <advice name="hurry_up" kind="mood">
    <phrase>hurry up</phrase>
    <does>self.patience -= 4</does>
  </advice>

  <advice name="go_to" kind="action" goal="go_somewhere">
    <role name="spot" type="place"/>
    <phrase>go to {spot}</phrase>
    <label>go to {spot}</label>
  </advice>

  <goal name="go_somewhere">
    <role name="spot" type="place"/>
    <wants>actor.place == spot</wants>
    <label>go to {spot}</label>
  </goal>
</storyworld>
