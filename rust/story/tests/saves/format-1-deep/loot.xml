<storyworld format="1" name="loot">
  <good name="g0"/><good name="g1"/><good name="g2"/><good name="g3"/><good name="g4"/>
  <good name="g5"/><good name="g6"/><good name="g7"/><good name="g8"/><good name="g9"/>
  <good name="g10"/><good name="g11"/><good name="g12"/><good name="g13"/><good name="g14"/>
  <good name="g15"/><good name="g16"/><good name="g17"/><good name="g18"/><good name="g19"/>
  <good name="g20"/><good name="g21"/><good name="g22"/><good name="g23"/><good name="g24"/>
  <good name="g25"/><good name="g26"/><good name="g27"/><good name="g28"/><good name="g29"/>
  <good name="g30"/><good name="g31"/><good name="g32"/><good name="g33"/><good name="g34"/>
  <good name="g35"/><good name="g36"/><good name="g37"/><good name="g38"/><good name="g39"/>
  <good name="g40"/><good name="g41"/><good name="g42"/><good name="g43"/><good name="g44"/>
  <good name="g45"/><good name="g46"/><good name="g47"/><good name="g48"/><good name="g49"/>
  <good name="g50"/><good name="g51"/><good name="g52"/><good name="g53"/><good name="g54"/>
  <good name="g55"/><good name="g56"/><good name="g57"/><good name="g58"/><good name="g59"/>
  <good name="g60"/><good name="g61"/><good name="g62"/><good name="g63"/><good name="g64"/>
  <good name="g65"/><good name="g66"/><good name="g67"/><good name="g68"/><good name="g69"/>
  <good name="g70"/><good name="g71"/><good name="g72"/><good name="g73"/><good name="g74"/>
  <good name="g75"/><good name="g76"/><good name="g77"/><good name="g78"/><good name="g79"/>
  <good name="g80"/><good name="g81"/><good name="g82"/><good name="g83"/><good name="g84"/>
  <good name="g85"/><good name="g86"/><good name="g87"/><good name="g88"/><good name="g89"/>
  <good name="g90"/><good name="g91"/><good name="g92"/><good name="g93"/><good name="g94"/>
  <good name="g95"/><good name="g96"/><good name="g97"/><good name="g98"/><good name="g99"/>
  <trait name="zeal"/>
  <place id="yard"/>
  <place id="shop" x="40"/>
  <character id="lou" place="yard" zeal="0"/>
  <character id="fay" place="yard" goals=""/>
  <action name="ask" at="friend" sends="friend"><role name="friend"/><consent>true</consent></action>
  <action name="loot" at="shop" delegable="true">
    <gate in-person="true">actor.zeal >= 1</gate>
    <does>actor.g0 += 1; actor.g1 += 1; actor.g2 += 1; actor.g3 += 1; actor.g4 += 1</does>
    <does>actor.g5 += 1; actor.g6 += 1; actor.g7 += 1; actor.g8 += 1; actor.g9 += 1</does>
    <does>actor.g10 += 1; actor.g11 += 1; actor.g12 += 1; actor.g13 += 1; actor.g14 += 1</does>
    <does>actor.g15 += 1; actor.g16 += 1; actor.g17 += 1; actor.g18 += 1; actor.g19 += 1</does>
    <does>actor.g20 += 1; actor.g21 += 1; actor.g22 += 1; actor.g23 += 1; actor.g24 += 1</does>
    <does>actor.g25 += 1; actor.g26 += 1; actor.g27 += 1; actor.g28 += 1; actor.g29 += 1</does>
    <does>actor.g30 += 1; actor.g31 += 1; actor.g32 += 1; actor.g33 += 1; actor.g34 += 1</does>
    <does>actor.g35 += 1; actor.g36 += 1; actor.g37 += 1; actor.g38 += 1; actor.g39 += 1</does>
    <does>actor.g40 += 1; actor.g41 += 1; actor.g42 += 1; actor.g43 += 1; actor.g44 += 1</does>
    <does>actor.g45 += 1; actor.g46 += 1; actor.g47 += 1; actor.g48 += 1; actor.g49 += 1</does>
    <does>actor.g50 += 1; actor.g51 += 1; actor.g52 += 1; actor.g53 += 1; actor.g54 += 1</does>
    <does>actor.g55 += 1; actor.g56 += 1; actor.g57 += 1; actor.g58 += 1; actor.g59 += 1</does>
    <does>actor.g60 += 1; actor.g61 += 1; actor.g62 += 1; actor.g63 += 1; actor.g64 += 1</does>
    <does>actor.g65 += 1; actor.g66 += 1; actor.g67 += 1; actor.g68 += 1; actor.g69 += 1</does>
    <does>actor.g70 += 1; actor.g71 += 1; actor.g72 += 1; actor.g73 += 1; actor.g74 += 1</does>
    <does>actor.g75 += 1; actor.g76 += 1; actor.g77 += 1; actor.g78 += 1; actor.g79 += 1</does>
    <does>actor.g80 += 1; actor.g81 += 1; actor.g82 += 1; actor.g83 += 1; actor.g84 += 1</does>
    <does>actor.g85 += 1; actor.g86 += 1; actor.g87 += 1; actor.g88 += 1; actor.g89 += 1</does>
    <does>actor.g90 += 1; actor.g91 += 1; actor.g92 += 1; actor.g93 += 1; actor.g94 += 1</does>
    <does>actor.g95 += 1; actor.g96 += 1; actor.g97 += 1; actor.g98 += 1; actor.g99 += 1</does>
  </action>
  <goal name="earn"><wants>actor.g0 >= 1</wants></goal>
</storyworld>
