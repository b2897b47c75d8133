<!-- The director keeps the evening moving. It makes an occasion, and leaves the deed to a mind. -->
<storyworld>
  <flag name="will_in_doubt" of="world"/>

  <director every="0.1">
    <tension>if(world.will_in_doubt, 3, 0) + if(host.alive, 0, 3) + if(world.alarm, 2, 0)</tension>
    <target>2 * time</target>
  </director>

  <beat name="new_will" raises="3">
    <role name="heir" type="guest" prefer="heir.grudge + whim(heir)"/>
    <when>time >= 1.8 + host.patience / 7</when>
    <does>world.will_in_doubt = true; heir.is_desperate = true</does>
    <label>word of a new will</label>
    <says>Word went round that {host} would see his lawyer in the morning. For {heir}, that was too much.</says>
  </beat>

  <beat name="music" raises="3">
    <when>time >= 4.5 and host.alive</when>
    <does>world.music = true</does>
    <label>draw the guests away</label>
    <says>Someone wound up the gramophone in the drawing room.</says>
  </beat>

  <beat name="unanswered_bell" raises="2">
    <role name="finder" type="guest" where="finder != world.culprit" prefer="whim(finder)"/>
    <when>not host.alive and not world.alarm and time >= world.culprit.struck_at + 0.6</when>
    <gives goal="look_for_him" to="finder"/>
    <label>have the body found</label>
    <says>{finder} began to wonder what was keeping {host}.</says>
  </beat>

  <beat name="police" raises="1">
    <role name="officer" type="detective" where="officer.place == station"/>
    <when>world.alarm and time >= world.culprit.struck_at + 1.5</when>
    <does>officer.place = hall</does>
    <label>bring in the police</label>
    <says>{officer} arrived, knowing nothing.</says>
  </beat>
</storyworld>
