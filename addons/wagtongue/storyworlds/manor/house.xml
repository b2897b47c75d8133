<!-- The rooms, the people and the things. Nobody sees from one room into another. -->
<storyworld>
  <type name="room" is="place"/>
  <type name="parlour" is="room"/>
  <type name="den" is="parlour"/>
  <type name="hideaway" is="room"/>
  <type name="guest" is="character"/>
  <type name="detective" is="character"/>
  <type name="weapon" is="object"/>
  <type name="cloth" is="object"/>
  <type name="scent" is="object"/>
  <type name="matter" is="object"/>

  <number name="speed" replaces="true" default="15" min="0"/>
  <number name="sight" replaces="true" default="4" min="0"/>
  <link name="wears" of="guest" to="cloth"/>
  <link name="smells_of" of="guest" to="scent"/>
  <link name="grievance" of="guest" to="matter" private="true"/>
  <trait name="patience"/>
  <trait name="grudge" of="guest" private="true"/>
  <trait name="vice" of="guest" private="true"/>
  <trait name="cunning" of="guest" private="true"/>

  <place id="hall" name="the hall" type="parlour" x="20" y="20"/>
  <place id="drawing_room" name="the drawing room" type="parlour" x="0" y="20"/>
  <place id="billiard_room" name="the billiard room" type="parlour" x="40" y="20"/>
  <place id="library" name="the library" type="den" x="0" y="0"/>
  <place id="study" name="the study" type="den" x="20" y="0"/>
  <place id="conservatory" name="the conservatory" type="den" x="40" y="0"/>
  <place id="cellar" name="the cellar" type="hideaway" x="10" y="40"/>
  <place id="attic" name="the attic" type="hideaway" x="30" y="40"/>
  <place id="station" name="the police station" x="20" y="90"/>

  <object id="poker" name="the poker" type="weapon" place="hall"/>
  <object id="cue" name="a billiard cue" type="weapon" place="billiard_room"/>
  <object id="bookend" name="a brass bookend" type="weapon" place="library"/>
  <object id="spade" name="a spade" type="weapon" place="conservatory"/>

  <!-- Each cloth and each scent is shared, so that neither names anyone. -->
  <object id="tweed" name="tweed" type="cloth" x="20" y="90"/>
  <object id="velvet" name="velvet" type="cloth" x="20" y="90"/>
  <object id="serge" name="black serge" type="cloth" x="20" y="90"/>
  <object id="tobacco" name="tobacco" type="scent" x="20" y="90"/>
  <object id="lavender" name="lavender" type="scent" x="20" y="90"/>
  <object id="peppermint" name="peppermint" type="scent" x="20" y="90"/>

  <object id="debt" name="an old debt" type="matter" x="20" y="90"/>
  <object id="legacy" name="a promised legacy" type="matter" x="20" y="90"/>
  <object id="letters" name="some compromising letters" type="matter" x="20" y="90"/>
  <object id="mine" name="a worthless tin mine" type="matter" x="20" y="90"/>
  <object id="engagement" name="a broken engagement" type="matter" x="20" y="90"/>

  <stereotype name="guest" type="guest" place="drawing_room" home="random parlour"
              grievance="random matter" grudge="0..10" vice="0..10" cunning="0..10"/>

  <character id="host" name="Lord Harrow" pronoun="he" place="drawing_room" home="random den" patience="0..10"/>
  <character id="lady" name="Lady Harrow" pronoun="she" stereotype="guest" wears="velvet" smells_of="lavender"/>
  <character id="nephew" name="Felix" pronoun="he" stereotype="guest" wears="velvet" smells_of="tobacco"/>
  <character id="major" name="Major Thorne" pronoun="he" stereotype="guest" wears="tweed" smells_of="tobacco"/>
  <character id="doctor" name="Dr Quill" pronoun="she" stereotype="guest" wears="tweed" smells_of="peppermint"/>
  <character id="widow" name="Mrs Lacey" pronoun="she" stereotype="guest" wears="tweed" smells_of="lavender"/>
  <character id="vicar" name="Canon Pell" pronoun="he" stereotype="guest" wears="serge" smells_of="peppermint"/>
  <character id="secretary" name="Miss Wren" pronoun="she" stereotype="guest" wears="serge" smells_of="lavender"/>

  <character id="inspector" name="Inspector Gale" pronoun="she" type="detective" place="station"/>
</storyworld>
