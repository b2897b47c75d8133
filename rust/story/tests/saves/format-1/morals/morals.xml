<storyworld name="morals">
  <place id="square"/>
  <character id="ann" place="square"/>
  <action name="help" alignment="good"/>
  <action name="steal" alignment="bad"/>
  <goal name="mischief" action="steal"/>
</storyworld>
