//! What fights are made of: amounts, cooldowns, interruptions, factions and calls for help.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

const TOWN: &str = r#"
    <type name="guard" is="character"/> <type name="faction" is="object"/> <link name="faction" to="faction"/>
    <relation name="bounty" of="faction" default="0" max="10000"/> <number name="shock"/>
    <number name="health" default="30" min="0" clamp="true"/> <place id="square"/>
    <object id="watch" type="faction"/> <object id="guild" type="faction"/>
    <character id="ann" name="Ann" place="square"/> <character id="bob" name="Bob" place="square"/>
    <action name="strike" amount="3" at="foe">
      <role name="foe"/><does>foe.health -= amount</does><says>{actor} hit {foe} for {amount}.</says>
    </action>
    <news name="assault" about="strike"><importance>amount</importance><says>{actor} dealt {target} a blow of {amount}</says></news>
    <reaction to="strike" who="target"><does>self.shock += amount / 2</does></reaction>
    <reaction on="believed" to="assault" once-for="self.faction">
      <when>self is guard</when><does>bounty(self.faction, actor) += 10 * amount</does>
    </reaction>"#;

fn strike(stage: &mut Stage, amount: Option<Value>) {
    let [ann, bob] = ["ann", "bob"].map(|it| stage.id(it));
    stage.report_amount(ann, "strike", &[("foe", bob)], true, amount).unwrap();
    stage.run(1);
}

#[test]
fn a_reported_amount_reaches_effects_reactions_news_and_text() {
    let mut stage = Stage::new(TOWN);
    strike(&mut stage, Some(12 * ONE));
    assert_eq!(
        (&stage.story()[0][..], &stage.events()[0]["amount"]),
        ("Ann hit Bob for 12.", &12.into())
    );
    let mut stage = reloaded(&stage);
    assert_eq!(stage.beliefs("bob"), ["Ann dealt Bob a blow of 12"]);
    strike(&mut stage, None);
    assert!(stage.holds("bob.health == 15 and bob.shock == 7.5"));
}

#[test]
fn a_planner_counts_on_the_actions_own_amount() {
    let mut stage = Stage::new(&format!(
        r#"{TOWN}<goal name="win"><when>actor == ann</when><wants>bob.health &lt;= 21</wants></goal>"#
    ));
    assert_eq!(stage.run(5).plan("ann"), ["strike"; 3]);
}

#[test]
fn ten_guards_make_one_bounty_for_each_faction_and_each_crime() {
    let guard = |n| {
        format!(
            r#"<character id="g{n}" type="guard" place="square" faction="{}"/>"#,
            if n < 10 { "watch" } else { "guild" }
        )
    };
    let mut stage = Stage::new(&format!("{TOWN}{}", String::from_iter((0..12).map(guard))));
    strike(&mut stage, Some(12 * ONE));
    assert!(stage.holds("bounty(watch, ann) == 120 and bounty(guild, ann) == 120"));
    let mut stage = reloaded(&stage);
    strike(&mut stage, None);
    assert_eq!(stage.run(DAY / 4).number("bounty(watch, ann)"), 150.0);
}

#[test]
fn a_step_waits_out_its_cooldown_unless_another_will_do() {
    let heavy = r#"<character id="ann"/><good name="harm"/>
        <action name="smash" seconds="1" cooldown="4"><does>actor.harm += 1</does></action>
        <goal name="fight"><wants>actor.harm > now(actor.harm)</wants></goal>"#;
    let mut stage = Stage::new(heavy);
    let ann = stage.run(2 * SECOND).id("ann");
    assert_eq!(
        stage.perform(ann, "smash", &[]),
        Err(Rejected::NotNow("it was too soon to do it again".into()))
    );
    let mut stage = reloaded(&stage);
    assert_eq!((stage.run(20 * SECOND).did("smash").len(), stage.count(EventKind::Failed)), (4, 0));

    let mut stage = Stage::new(&format!(
        r#"{heavy}<action name="jab" seconds="1.5"><does>actor.harm += 1</does></action>"#
    ));
    stage.run(22 * SECOND);
    assert_eq!((stage.did("smash").len(), stage.did("jab").len()), (4, 11));
}

#[test]
fn a_hit_breaks_off_only_the_steps_that_say_so() {
    let mut stage = Stage::new(&format!(
        r#"{TOWN}<action name="aim" seconds="5" interrupted-by="strike"/><action name="brace" seconds="5"/>"#
    ));
    for (action, outlasts) in [("aim", false), ("brace", true)] {
        let step = stage.begin("bob", "square", action, &[]).unwrap();
        strike(&mut stage, None);
        assert_eq!(stage.step(step).is_some(), outlasts);
    }
}

#[test]
fn a_call_brings_allies_in_earshot_to_where_the_caller_believes_the_foe_is() {
    let mut stage = Stage::new(
        r#"<link name="place" of="thing" to="place" private="true" replaces="true"/>
        <type name="bandit" is="character"/> <link name="foe" to="character"/>
        <place id="ford"/> <place id="camp" x="40"/> <place id="cave" x="90"/> <place id="inn" y="200"/>
        <character id="scout" type="bandit" place="ford"/> <character id="near" type="bandit" place="camp"/>
        <character id="far" type="bandit" place="cave"/> <character id="monk" place="camp"/>
        <character id="hero" home="inn" place="ford"/>
        <action name="shout"><role name="foe"/><calls within="50" to="bandit" about="foe"><does>self.foe = foe</does></calls></action>
        <action name="strike" at="foe"><role name="foe" is="actor.foe"/></action>
        <goal name="fight" action="strike" interrupts="true"><when>actor.foe != nobody</when></goal>"#,
    );
    let [scout, hero, near, ford] = ["scout", "hero", "near", "ford"].map(|it| stage.id(it));
    stage.run(SECOND).set("hero.place", "inn");
    stage.report(scout, "shout", &[("foe", hero)], true).unwrap();
    assert!(stage.run(6).holds("near.foe == hero and far.foe == nobody and monk.foe == nobody"));
    assert_eq!(stage.step_of(near).unwrap().destination.unwrap().place, ford);
}
