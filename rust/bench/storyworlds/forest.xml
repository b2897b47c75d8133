<!-- Workers fell whichever trees the game has marked. The trees and the workers join from outside. -->
<storyworld name="forest">
  <type name="tree" is="object">
    <flag name="marked" external="true"/>
    <flag name="felled"/>
  </type>

  <action name="chop" seconds="6" at="tree">
    <role name="tree" type="tree" where="tree.marked" exclusive="true"/>
    <does>tree.felled = true; tree.marked = false</does>
  </action>

  <goal name="work" action="chop"/>
</storyworld>
