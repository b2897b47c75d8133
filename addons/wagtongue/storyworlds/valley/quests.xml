<!-- Three quests, one after another. Only the game supplies fish, by setting `stock`. -->
<storyworld>
  <reply name="quest" priority="2" offers-quest="true"/>

  <quest name="soup" giver="nell" hours="never" again="never">
    <objective has="stock(player, leek)" of="4">Bring leeks</objective>
    <objective has="stock(player, egg)" of="2">Bring eggs</objective>
    <does>stock(player, leek) -= 4; stock(player, egg) -= 2; stock(player, pie) += 1; friendship(giver, player) += 2</does>
    <title>Soup for the inn</title>
    <says>I'm short of four leeks and two eggs. There's a pie in it for you.</says>
  </quest>

  <quest name="catch" giver="will" after="soup" hours="never" again="never">
    <objective has="sum(k in fish where stock(player, k) > 0, stock(player, k))" of="3">Catch fish</objective>
    <does>friendship(giver, player) += 2</does>
    <title>The first catch</title>
    <says>Nell says that you can shop. Can you fish? Show me three.</says>
  </quest>

  <quest name="one_of_us" giver="edda" after="catch" hours="never" again="never">
    <objective has="count(v in villager where friendship(v, player) >= 6)" of="5">Make friends</objective>
    <does>player.gold += 500</does>
    <title>One of us</title>
    <says>Find five who will call you a friend, and the valley will see you right.</says>
  </quest>
</storyworld>
