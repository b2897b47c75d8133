<!-- The four kinds of advice. A player's words are matched against the phrases, where `|` parts words that will each do. -->
<storyworld>
  <advice name="likes" kind="information">
    <role name="person"/>
    <role name="gift" type="gift"/>
    <phrase>{person} likes|loves|adores|enjoys|prefers|wants|fancies {gift}</phrase>
    <phrase>{person} would like|love|prefer|enjoy {gift}</phrase>
    <phrase>{person} is fond|keen|mad|crazy of|on|about|for {gift}</phrase>
    <phrase>{person} favourite|favorite is|are {gift}</phrase>
    <phrase>{gift} are|is {person} favourite|favorite</phrase>
    <phrase>buy|get|give|bring {person} {gift}</phrase>
    <phrase>buy|get|give|bring {gift} for|to {person}</phrase>
    <informs>person.taste = gift</informs>
    <label>{person} likes {gift}</label>
  </advice>

  <advice name="be_kind" kind="conduct">
    <role name="person"/>
    <phrase>be|being kind|nice|polite|friendly|gentle|good|sweet|courteous to|with|towards {person}</phrase>
    <phrase>treat|ask {person} kindly|nicely|politely|gently|well</phrase>
    <phrase>don't|stop be|being rude|mean|nasty|unkind to|with {person}</phrase>
    <phrase>go easy on {person}</phrase>
    <does>courtesy(self, person) = 10</does>
    <label>be kind to {person}</label>
  </advice>

  <advice name="calm_down" kind="mood">
    <phrase>calm|settle|slow|cool down</phrase>
    <phrase>take it|things easy|slowly</phrase>
    <phrase>relax|chill|breathe</phrase>
    <phrase>chill out</phrase>
    <phrase>keep|stay|be calm|cool|patient</phrase>
    <phrase>don't|stop panic|panicking|worry|rush</phrase>
    <phrase>take your time</phrase>
    <does>self.patience += 4; self.annoyance = 0</does>
  </advice>

  <advice name="hurry_up" kind="mood">
    <phrase>hurry|speed up</phrase>
    <phrase>hurry|quick|faster</phrase>
    <phrase>be|go|move quick|fast</phrase>
    <phrase>get a move on</phrase>
    <phrase>get going|moving</phrase>
    <phrase>don't|stop dawdle|dawdling</phrase>
    <does>self.patience -= 4</does>
  </advice>

  <advice name="go_to" kind="action" goal="go_somewhere">
    <role name="spot" type="place"/>
    <phrase>go|going|walk|run|head|get|move|come|return to|into|in|towards|for {spot}</phrase>
    <phrase>go|walk|run|head|get|come back|over|down|up|out|off to|into {spot}</phrase>
    <phrase>visit|try|check {spot}</phrase>
    <phrase>wait|look in|at {spot}</phrase>
    <label>go to {spot}</label>
  </advice>

  <goal name="go_somewhere">
    <role name="spot" type="place"/>
    <wants>actor.place == spot</wants>
    <label>go to {spot}</label>
  </goal>
</storyworld>
