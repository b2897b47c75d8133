<!-- Kinds of item that are counted, such as turnips, with one action to give any of them. -->
<storyworld>
  <type name="kind" is="object">
    <number name="price" min="0" whole="true"/>
  </type>

  <!-- stock(who, kind) is how many a character has. The game may set it too. -->
  <good name="stock" per="kind" external="true"/>
  <!-- taste(who, kind) runs from -2, for what it hates, to 2, for what it loves. -->
  <relation name="taste" min="-2" max="2" default="0"/>

  <action name="give" at="to" holds="true" amount="1">
    <role name="item" type="kind" where="stock(actor, item) > 0" else="{actor} had none"/>
    <role name="to"/>
    <needs else="there was nothing to give">amount > 0</needs>
    <does>stock(actor, item) -= amount; stock(to, item) += amount</does>
    <label>give {item} to {to}</label>
    <says>{actor} gave {amount: 1={item:a} | other={item} ({amount})} to {to}.</says>
  </action>
</storyworld>
