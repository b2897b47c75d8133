<!-- Tim's mainframe is broken. Six simple actions and one pattern make four ways to mend it.
     es.po has it in Spanish. -->
<storyworld name="mainframe" format="1">
  <include library="items"/>

  <type name="computer" is="object"/>
  <type name="mainframe" is="computer">
    <flag name="malfunctioning"/>
  </type>
  <type name="book" is="item"/>
  <type name="handbook" is="book"/>
  <type name="circuit_board" is="item"/>

  <flag name="trustworthy"/>
  <flag name="grateful"/>
  <relation name="owns" flag="true"/>
  <relation name="likes" flag="true" opposite="dislikes"/>

  <place id="yard" name="the yard" x="0" y="0"/>
  <place id="lab" name="the lab" x="0" y="-12" radius="4"/>
  <place id="workshop" name="the workshop" x="13" y="2"/>
  <place id="shed" name="the shed" x="-13" y="2"/>

  <object id="old_mainframe" name="the mainframe" type="mainframe" place="lab" malfunctioning="true"/>
  <object id="chest" name="the wooden chest" type="container" place="shed"/>
  <object id="manual" name="the handbook" type="handbook" holder="chest"/>
  <object id="board" name="the circuit board" type="circuit_board" holder="john"/>

  <character id="tim" name="Tim" pronoun="he" home="lab">
    <owns with="old_mainframe">true</owns>
  </character>
  <character id="john" name="John" pronoun="he" home="workshop"/>
  <character id="player" name="the visitor" type="player" place="yard"/>

  <!-- The game's own atomic actions. A scene claims their steps, and says whether they went well. -->

  <action name="solve_code" abstract="true" by="player" seconds="5" at="computer">
    <role name="computer" type="computer"/>
  </action>

  <action name="answer_question" abstract="true" by="player" seconds="3" at="asker" holds="true">
    <role name="asker"/>
  </action>

  <!-- The six simple actions -->

  <action name="reprogram" refines="solve_code">
    <role name="computer" type="mainframe"/>
    <needs else="there was nothing wrong with it">computer.malfunctioning</needs>
    <does>computer.malfunctioning = false</does>
    <label>reprogram {computer}</label>
    <says>{actor} reprogrammed {computer}.</says>
  </action>

  <action name="repair" refines="use" by="player" seconds="2">
    <role name="item" type="circuit_board"/>
    <role name="on" type="mainframe"/>
    <needs else="there was nothing wrong with it">on.malfunctioning</needs>
    <does>item.holder = on; on.malfunctioning = false</does>
    <label>repair {on} with {item}</label>
    <says>{actor} repaired {on} with {item}.</says>
  </action>

  <action name="steal" refines="take" by="player">
    <role name="from" type="character"/>
    <does>dislikes(from, actor) = true</does>
    <label>steal {item} from {from}</label>
    <says>{actor} stole {item} from {from}.</says>
  </action>

  <action name="give_circuit_board" refines="give">
    <role name="item" type="circuit_board"/>
    <role name="to" type="player"/>
    <needs else="{to} had not earned it">to.trustworthy</needs>
    <label>hand over {item}</label>
    <says>{actor} gave {item} to {to}.</says>
  </action>

  <action name="become_trustworthy" refines="answer_question">
    <role name="asker" where="asker == john" else="{asker} had no question"/>
    <needs else="{actor} was already trusted">not actor.trustworthy</needs>
    <does>actor.trustworthy = true</does>
    <label>answer {asker}'s question</label>
    <says>{actor} answered {asker}'s question.</says>
  </action>

  <action name="read" refines="equip" by="player" seconds="3">
    <role name="item" type="handbook"/>
    <does>actor.trustworthy = true</does>
    <label>read {item}</label>
    <says>{actor} read {item}.</says>
  </action>

  <cannot action="take" item="board" else="it was not there for the taking"/>
  <cannot action="give" item="board" else="it was too precious to give away"/>

  <pattern name="broken_mainframe">
    <role name="machine" type="mainframe" where="machine.malfunctioning"/>
    <role name="scientist" where="owns(scientist, machine)"/>
    <goal name="mend_the_mainframe" for="scientist">
      <wants>not machine.malfunctioning</wants>
      <label>have {machine} working again</label>
      <quest name="mend_the_mainframe" kind="repair" hours="1000" again="0">
        <title>Get {machine} working</title>
        <says>My mainframe has broken down. It needs new code or a new circuit board, and John has the only spare. Will you help?</says>
        <reminder>It is still broken. New code or a new board would do it.</reminder>
        <thanks>Listen to it hum! Thank you.</thanks>
      </quest>
    </goal>
  </pattern>

  <reaction on="quest_completed">
    <does>self.grateful = true; likes(self, target) = true</does>
  </reaction>

  <ending name="mended">
    <when>tim.grateful</when>
    <says>The mainframe was running again.</says>
  </ending>

  <reply name="robbed" kind="annoyed" priority="3">
    <when>dislikes(self, player)</when>
    <says>I have nothing to say to a thief.</says>
  </reply>

  <reply name="won_over" kind="information" priority="2">
    <when>board.holder == self and player.trustworthy</when>
    <says>You seem to know your way round a mainframe. The board is yours, if Tim needs it.</says>
  </reply>

  <reply name="wary" kind="information" priority="1.5">
    <when>board.holder == self</when>
    <says>My spare board goes only to someone who knows mainframes. Answer my question, or read up on them.</says>
  </reply>

  <reply name="idle" kind="information">
    <says>They don't build them like that old machine any more.</says>
  </reply>

  <bark name="ask_for_help" on="quest_offered">
    <let name="hours">24 * (day - 1) + floor(hour) - 5</let>
    <says>It has been down for {hours: one=an hour | other={hours} hours}, and I am at my wits' end.</says>
  </bark>

  <bark name="cheer" on="quest_completed" priority="1">
    <says>{listener:they} is a real expert!</says>
  </bark>
</storyworld>
