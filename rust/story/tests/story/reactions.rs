//! Reactions and upkeep do as much as they can, once, and say when they cannot.

use crate::gossip::town;
use crate::stage::*;

#[test]
fn a_reaction_does_what_it_can_when_the_culprit_is_unknown() {
    let mut stage = town(
        r#"<trait name="happiness"/>
        <reaction to="rob" who="target"><does>self.happiness -= 2; liking(self, actor) -= 3</does>
          <does>self.gold += 4; actor.gold -= 4</does></reaction>"#,
    );
    stage.robbery(&[]);
    assert_eq!([stage.number("vic.happiness"), stage.number("vic.gold")], [3.0, 8.0]);
}

#[test]
fn a_number_reaches_its_bounds() {
    let mut stage = Stage::new(
        r#"<number name="air" of="world" default="10" min="0"/><number name="heat" of="world" max="10"/>
        <number name="alarm" max="5"/><character id="ann"/>
        <upkeep name="leak" every="1"><does>world.air -= 3; world.heat += 3</does></upkeep>
        <upkeep name="siren" each="character" every="1"/>
        <reaction on="happened" to="siren"><does>self.alarm += 2</does></reaction>
        <ending name="dead"><when>world.air &lt;= 0</when><says>No air.</says></ending>"#,
    );
    assert_eq!(stage.run(DAY).story(), ["No air."]);
    assert_eq!([stage.number("world.heat"), stage.number("ann.alarm")], [10.0, 5.0]);
}

#[test]
fn an_upkeep_that_cannot_pay_fails_and_can_be_reacted_to() {
    for purse in [r#"<good name="gold"/>"#, r#"<number name="gold" min="0" clamp="false"/>"#] {
        let mut stage = Stage::new(&format!(
            r#"{purse}<flag name="evicted"/><number name="paid"/><character id="ann" name="Ann" gold="5"/>
            <upkeep name="rent" each="character" at="7"><does>self.gold -= 3; self.paid += 1</does></upkeep>
            <reaction on="failed" to="rent"><does>self.evicted = true</does></reaction>"#
        ));
        assert_eq!(
            stage.run(2 * DAY).story(),
            ["Ann: rent failed, since they did not have enough gold."]
        );
        assert!(stage.holds("ann.evicted and ann.gold == 2 and ann.paid == 1"));
    }
}

#[test]
fn a_reaction_that_cannot_pay_says_so() {
    let mut stage = town(r#"<reaction to="rob"><does>self.gold -= 50</does></reaction>"#);
    stage.robbery(&[]);
    let failure = "A reaction of Thief failed, since they did not have enough gold.";
    assert!(stage.story().iter().any(|line| line == failure), "{:?}", stage.story());
}

const LAW: &str = r#"<number name="bounty" min="0"/><flag name="wanted"/><flag name="hunted"/>
    <number name="alerts"/>
    <reaction on="believed" to="theft"><when>self == gus</when>
      <does>actor.bounty += 40; actor.wanted = true; self.gold += 1; self.alerts += 1</does></reaction>
    <reaction on="believed" to="theft"><when>self == gus and confidence > 0.9</when>
      <does>actor.hunted = true</does></reaction>"#;

#[test]
fn a_second_witness_does_not_bring_back_a_bounty_that_was_paid() {
    let mut stage = town(LAW);
    stage.robbery(&["wit", "law"]);
    stage.meet("wit", "gus");
    assert!(stage.holds("thief.bounty == 40 and thief.wanted and not thief.hunted"));
    stage.set("thief.bounty", "0").set("thief.wanted", "false").meet("law", "gus");
    assert!(stage.holds("thief.bounty == 0 and not thief.wanted and thief.hunted"));
    assert_eq!([stage.number("gus.gold"), stage.number("gus.alerts")], [10.0, 1.0]);
}

#[test]
fn a_new_culprit_takes_over_the_bounty_and_the_rest_is_not_done_again() {
    let mut stage = town(LAW);
    let theft = stage.robbery(&["wit", "law"]);
    assert!(stage.meet("wit", "hal").blame("hal", "gus", theft, "patsy"));
    assert_eq!(stage.number("patsy.bounty"), 40.0);
    stage.meet("wit", "gus").meet("law", "gus");
    assert_eq!([stage.number("patsy.bounty"), stage.number("thief.bounty")], [0.0, 40.0]);
    assert_eq!([stage.number("gus.gold"), stage.number("gus.alerts")], [10.0, 1.0]);
}
