<storyworld name="post" format="1">
  <type name="courier" is="character"/><type name="parcel" is="object"/><type name="address" is="place"/>
  <good name="gold"/><good name="delivered"/>
  <number name="hunger" min="0" max="100" clamp="true" default="20"/>
  <number name="capacity" default="3"/>
  <flag name="has_pass"/><flag name="inside"/><flag name="tired"/>
  <flag name="walled" of="place"/>
  <link name="dest" of="parcel" to="address"/>
  <link name="carrier" of="parcel" to="character"/>
  <flag name="waiting" of="parcel" default="true"/>
  <flag name="done" of="parcel"/>
  <number name="due" of="parcel"/>
  <tally name="load" counts="carrier"/>
  <place id="depot" name="the depot" x="0" y="0"/>
  <place id="canteen" name="the canteen" x="8" y="-6"/>
  <place id="dorm" name="the dormitory" x="-8" y="-6"/>
  <place id="office" name="the pass office" x="-15" y="20"/>
  <place id="gate" name="the gate" x="0" y="40"/>
  <place id="bakery" name="the bakery" type="address" x="20" y="5" walled="false"/>
  <place id="inn" name="the inn" type="address" x="-18" y="10" walled="false"/>
  <place id="farm" name="the farm" type="address" x="40" y="25" walled="false"/>
  <place id="docks" name="the docks" type="address" x="5" y="-35" walled="false"/>
  <place id="chapel" name="the chapel" type="address" x="-30" y="-15" walled="false"/>
  <place id="school" name="the school" type="address" x="15" y="28" walled="false"/>
  <place id="manor" name="the manor" type="address" x="-10" y="55" walled="true"/>
  <place id="palace" name="the palace" type="address" x="12" y="62" walled="true"/>
  <character id="ada" name="Ada" type="courier" home="dorm" capacity="3" gold="5" has_pass="true"/>
  <character id="bo" name="Bo" type="courier" home="dorm" capacity="2" gold="0" has_pass="false"/>
  <character id="cy" name="Cy" type="courier" home="dorm" capacity="4" gold="10" has_pass="false"/>
  <character id="di" name="Di" type="courier" home="dorm" capacity="3" gold="50" has_pass="false"/>
  <character id="ed" name="Ed" type="courier" home="dorm" capacity="5" gold="0" has_pass="false"/>
  <object id="p1" name="parcel 1" type="parcel" place="depot" dest="bakery" due="6"/>
  <object id="p2" name="parcel 2" type="parcel" place="depot" dest="docks" due="7"/>
  <object id="p3" name="parcel 3" type="parcel" place="depot" dest="manor" due="8"/>
  <object id="p4" name="parcel 4" type="parcel" place="depot" dest="inn" due="9"/>
  <object id="p5" name="parcel 5" type="parcel" place="depot" dest="chapel" due="10"/>
  <object id="p6" name="parcel 6" type="parcel" place="depot" dest="palace" due="11"/>
  <object id="p7" name="parcel 7" type="parcel" place="depot" dest="farm" due="12"/>
  <object id="p8" name="parcel 8" type="parcel" place="depot" dest="school" due="13"/>
  <object id="p9" name="parcel 9" type="parcel" place="depot" dest="bakery" due="14"/>
  <object id="p10" name="parcel 10" type="parcel" place="depot" dest="docks" due="15"/>
  <object id="p11" name="parcel 11" type="parcel" place="depot" dest="manor" due="16"/>
  <object id="p12" name="parcel 12" type="parcel" place="depot" dest="inn" due="17"/>
  <object id="p13" name="parcel 13" type="parcel" place="depot" dest="chapel" due="6"/>
  <object id="p14" name="parcel 14" type="parcel" place="depot" dest="palace" due="7"/>
  <object id="p15" name="parcel 15" type="parcel" place="depot" dest="farm" due="8"/>
  <object id="p16" name="parcel 16" type="parcel" place="depot" dest="school" due="9"/>
  <object id="p17" name="parcel 17" type="parcel" place="depot" dest="bakery" due="10"/>
  <object id="p18" name="parcel 18" type="parcel" place="depot" dest="docks" due="11"/>
  <object id="p19" name="parcel 19" type="parcel" place="depot" dest="manor" due="12"/>
  <object id="p20" name="parcel 20" type="parcel" place="depot" dest="inn" due="13"/>
  <object id="p21" name="parcel 21" type="parcel" place="depot" dest="chapel" due="14"/>
  <object id="p22" name="parcel 22" type="parcel" place="depot" dest="palace" due="15"/>
  <object id="p23" name="parcel 23" type="parcel" place="depot" dest="farm" due="16"/>
  <object id="p24" name="parcel 24" type="parcel" place="depot" dest="school" due="17"/>
  <object id="p25" name="parcel 25" type="parcel" place="depot" dest="bakery" due="6"/>
  <object id="p26" name="parcel 26" type="parcel" place="depot" dest="docks" due="7"/>
  <object id="p27" name="parcel 27" type="parcel" place="depot" dest="manor" due="8"/>
  <object id="p28" name="parcel 28" type="parcel" place="depot" dest="inn" due="9"/>
  <object id="p29" name="parcel 29" type="parcel" place="depot" dest="chapel" due="10"/>
  <object id="p30" name="parcel 30" type="parcel" place="depot" dest="palace" due="11"/>
  <object id="p31" name="parcel 31" type="parcel" place="depot" dest="farm" due="12"/>
  <object id="p32" name="parcel 32" type="parcel" place="depot" dest="school" due="13"/>
  <object id="p33" name="parcel 33" type="parcel" place="depot" dest="bakery" due="14"/>
  <object id="p34" name="parcel 34" type="parcel" place="depot" dest="docks" due="15"/>
  <object id="p35" name="parcel 35" type="parcel" place="depot" dest="manor" due="16"/>
  <object id="p36" name="parcel 36" type="parcel" place="depot" dest="inn" due="17"/>
  <action name="collect" seconds="1" at="depot">
    <role name="parcel" type="parcel" where="parcel.waiting" exclusive="true"/>
    <needs else="the bag was full">actor.load &lt; actor.capacity</needs>
    <needs>not actor.inside</needs>
    <does>parcel.waiting = false; parcel.carrier = actor</does>
    <says>{actor} collected {parcel} for {parcel.dest}.</says>
  </action>
  <action name="deliver" seconds="2" at="parcel.dest">
    <role name="parcel" type="parcel"/>
    <needs>parcel.carrier == actor</needs>
    <needs>parcel.dest.walled == actor.inside</needs>
    <does>parcel.carrier = nobody; parcel.done = true; actor.delivered += 1; actor.gold += if(parcel.dest.walled, 12, 5)</does>
    <says>{actor} delivered {parcel} to {parcel.dest}.</says>
  </action>
  <action name="buy_pass" seconds="2" at="office"><needs>not actor.has_pass and not actor.inside</needs><does>actor.gold -= 30; actor.has_pass = true</does><says>{actor} bought a pass.</says></action>
  <action name="enter" at="gate"><needs>actor.has_pass and not actor.inside</needs><does>actor.inside = true</does><says>{actor} went in by the gate.</says></action>
  <action name="leave" at="gate"><needs>actor.inside</needs><does>actor.inside = false</does><says>{actor} came out by the gate.</says></action>
  <action name="dine" seconds="4" at="canteen"><needs>not actor.inside</needs><does>actor.gold -= 6; actor.hunger -= 60</does><says>{actor} had a meal.</says></action>
  <action name="sleep" until="6" at="actor.home"><needs>not actor.inside</needs><does>actor.tired = false</does><says>{actor} woke.</says></action>
  <upkeep name="appetite" each="character" at="0" every="1"><does>self.hunger += 3</does></upkeep>
  <upkeep name="dusk" each="character" at="22" every="24"><does>self.tired = true</does></upkeep>
  <upkeep name="new_post" each="parcel" at="0" every="1"><when>self.done and floor(hour) == self.due</when><does>self.done = false; self.waiting = true</does><says>{self} came in.</says></upkeep>
  <upkeep name="passes_lapse" each="character" at="5" every="168"><when>self.has_pass</when><does>self.has_pass = false</does><says>{self}'s pass ran out.</says></upkeep>
  <goal name="eat" priority="5"><when>actor.hunger >= 65</when><wants>actor.hunger &lt;= 40</wants></goal>
  <goal name="rest" priority="4"><when>actor.tired</when><wants>not actor.tired</wants></goal>
  <goal name="finish_round" priority="2"><when>actor.load > 0</when><wants>actor.load == 0</wants></goal>
  <goal name="do_round" priority="1"><wants>actor.delivered >= now(actor.delivered) + actor.capacity</wants></goal>
  <goal name="ordered"><when>false</when><wants>actor.delivered >= now(actor.delivered) + 2</wants></goal>
</storyworld>
