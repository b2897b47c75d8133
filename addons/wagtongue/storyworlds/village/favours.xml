<!-- Quests that come of what a villager believes, rightly or not, and of care for others. -->
<storyworld>
  <quest name="find_the_thief" kind="find" motive="justice" priority="4" hours="48">
    <story about="theft" needs-witness="true">So that's who it was. Here, you have earned this.</story>
    <when>victim == giver and culprit == nobody and friendship(giver, player) >= 3</when>
    <reward good="gold">min(giver.gold, 20)</reward>
    <title>Find out who robbed {giver}</title>
    <says>I've been robbed, and I never saw by whom. Someone must have. Would you ask around?</says>
    <reason>{giver} was robbed, and saw nobody.</reason>
    <reminder>Have you heard who robbed me? Ask about it, and then tell me.</reminder>
  </quest>

  <quest name="help_the_inquiry" by="lawman" kind="find" motive="duty" priority="4" hours="48">
    <story about="crime" needs-witness="true">That is the name I needed.</story>
    <when>culprit == nobody and victim != giver and not player.wanted</when>
    <reward good="gold">min(giver.gold, 25)</reward>
    <title>Find out who wronged {victim}</title>
    <says>Someone has wronged {victim}, and folk go quiet when they see my badge. They might talk to you.</says>
    <reminder>I still need a name for what was done to {victim}.</reminder>
  </quest>

  <quest name="clear_a_name" kind="clear" motive="loyalty" priority="6" hours="48">
    <story about="crime" needs-witness="true" judge="officer">I knew it! Take this, with my thanks.</story>
    <role name="officer" type="lawman" candidates="1"/>
    <when>is_jailed(culprit) and victim != giver and friendship(giver, culprit) >= 5 and culprit.integrity >= 3</when>
    <reward good="gold">min(giver.gold, 40)</reward>
    <title>Clear the name of {culprit}</title>
    <says>{culprit} is in jail for wronging {victim}, and I can't believe it. Find out what happened, and tell {officer}.</says>
    <reason>{giver} is fond of {culprit}, who is blamed for wronging {victim}.</reason>
    <reminder>{officer} still thinks that {culprit} did it.</reminder>
  </quest>

  <!-- Revenge ends just as well if the player shows the story to be false. -->

  <quest name="settle_a_score" kind="beat" motive="revenge" priority="5" hours="48">
    <story about="crime" needs-witness="true">Not {culprit}, then? You have saved me from a shameful thing.</story>
    <when>victim == giver and culprit.alive and giver.aggressiveness >= 4 and friendship(giver, culprit) &lt; 5</when>
    <needs>blows(player, culprit) > now(blows(player, culprit))</needs>
    <reward good="gold">min(giver.gold, 70)</reward>
    <title>Give {culprit} a beating</title>
    <says>{culprit} wronged me, and I want it paid back in bruises. One good blow will do.</says>
    <reason>{giver} blames {culprit} for a wrong.</reason>
    <reminder>{culprit} is still walking about without a scratch.</reminder>
    <thanks>Good. {culprit} will think twice now.</thanks>
  </quest>

  <quest name="steal_it_back" kind="steal" motive="revenge" priority="3" hours="48">
    <story about="theft" needs-witness="true">Not {culprit}, then? I am glad that you checked.</story>
    <when>victim == giver and culprit.alive and giver.integrity &lt;= 7</when>
    <needs>pickings(player, culprit) > now(pickings(player, culprit))</needs>
    <does>player.gold -= 10; giver.gold += 10</does>
    <title>Pick the pocket of {culprit}</title>
    <says>{culprit} robbed me. Return the favour, give me 10 gold of it, and keep the rest.</says>
    <reason>{giver} blames {culprit} for a theft.</reason>
    <reminder>{culprit} still has a full purse.</reminder>
    <thanks>Now we are even.</thanks>
  </quest>

  <quest name="feed_a_prisoner" kind="deliver" motive="care" receiver="prisoner" priority="2">
    <role name="prisoner" where="is_jailed(prisoner) and friendship(giver, prisoner) >= 6"/>
    <starts>giver.product -= 10; player.product += 10</starts>
    <does>player.product -= 10; prisoner.product += 10</does>
    <reward good="gold">10</reward>
    <title>Take some food to {prisoner}</title>
    <says>They feed {prisoner} next to nothing in that jail. Would you take this over?</says>
    <reason>{giver} is worried about {prisoner}, who is in jail.</reason>
    <reminder>{prisoner} must be hungry by now.</reminder>
    <thanks>From {giver}? So I have one friend left.</thanks>
  </quest>

  <action name="collect_for" by="player" seconds="3" at="payer">
    <role name="payer" where="payer.tax_due > 0" else="nothing was due"/>
    <needs else="{actor} had no right to it">actor.collects_from == payer</needs>
    <let name="taken">min(payer.tax_due, payer.gold)</let>
    <consent>friendship(payer, actor) + payer.integrity >= 7</consent>
    <does>payer.gold -= taken; actor.gold += taken; actor.collected = taken; payer.tax_due = 0</does>
    <label>collect the tax from {payer}</label>
    <says>{actor} collected {taken} gold in tax from {payer}.</says>
  </action>
</storyworld>
