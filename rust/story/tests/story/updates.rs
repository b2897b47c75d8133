//! Loading a save after the storyworld has been updated.

use std::sync::Arc;

use wagtongue_story::*;

use crate::invariants::play;
use crate::sample_saves::{Folder, storyworlds, summary};
use crate::saves::{FARMER, save};
use crate::stage::*;

fn load_into(old: &Stage, rules: Rules) -> (Stage, Vec<String>) {
    let mut loaded = Simulation::load(&save(old), Arc::new(rules)).unwrap();
    loaded.simulation.join_added(&loaded.added).unwrap();
    (Stage::of(loaded.simulation), loaded.report)
}

pub fn update(old: &Stage, declarations: &str) -> (Stage, Vec<String>) {
    load_into(old, load(declarations).unwrap_or_else(|problems| panic!("{problems}")))
}

fn farm() -> String {
    format!("{FARM}{FARMER}")
}

#[test]
fn a_save_loads_after_a_character_is_added_and_an_action_renamed() {
    let mut old = Stage::new(&farm());
    old.join(&Newcomer::new(TypeId::CHARACTER, Some("guest"))).unwrap();
    old.set("guest.gold", "40").await_step("ann", "sell");
    let renamed = farm().replace(r#"name="sell""#, r#"name="vend""#);
    let (mut new, report) = update(&old, &format!(r#"<character id="abe" gold="31"/>{renamed}"#));
    assert_eq!(
        report,
        [
            "the action `sell` is gone",
            "`abe` is new",
            "the plan of `ann` was dropped, since the action `sell` is gone",
            "the step under way of `ann` was dropped, since the action `sell` is gone",
        ]
    );
    assert!(new.holds("ann.crops == 3 and ann.place == shop and abe.gold == 31"));
    assert_eq!(new.evaluate("self.gold", new.id("guest")).unwrap().0, 40 * ONE);
    assert_eq!(new.run(DAY).did("vend").len(), 3);
}

#[test]
fn the_chronicle_keeps_its_words_when_their_rule_is_gone_or_reworded() {
    let says =
        |line: &str| farm().replace("+= 10</does>", &format!("+= 10</does><says>{line}</says>"));
    let mut old = Stage::new(&says("{actor} sold at {market}, yes, {actor}."));
    old.run(DAY);
    let sales = |stage: &Stage| -> Vec<_> {
        let told = stage.recent_events().map(|event| stage.world().record(event).text);
        told.filter(|text| text.contains(" sold ") || text.contains(" vended")).collect()
    };
    for changed in [says("{market} paid {actor}."), farm().replace(r#""sell""#, r#""vend""#)] {
        let (new, _) = update(&old, &changed);
        assert_eq!(sales(&new), ["Ann sold at shop, yes, ann."; 3]);
        assert_eq!(sales(&update(&new, &farm()).0), sales(&new));
    }
    assert_eq!(sales(&update(&old, &says("{actor} vended.")).0), ["Ann vended."; 3]);
}

#[test]
fn a_plan_is_dropped_when_its_action_gains_a_role_but_not_when_its_numbers_change() {
    let mut old = Stage::new(&farm());
    old.await_step("ann", "work");
    let (new, report) = update(&old, &farm().replace("+= 10", "+= 15"));
    assert_eq!((new.plan("ann"), report), (old.plan("ann"), vec![]));
    let helped = farm().replace("<needs else", r#"<role name="till" is="market"/><needs else"#);
    let (mut new, report) = update(&old, &helped);
    assert_eq!(report[1], "the plan of `ann` was dropped, since the action `sell` has changed");
    assert_eq!((new.plan("ann").len(), new.doing("ann")), (0, Some("work")));
    assert_eq!(new.run(DAY).number("ann.gold"), 30.0);
}

#[test]
fn properties_are_matched_by_name_and_kept_within_their_new_ranges() {
    let mut old = Stage::new(
        r#"<trait name="pride"/><flag name="odd"/><good name="gold"/><good name="wool"/>
        <character id="ann" pride="8" odd="true" gold="6" wool="2"/>"#,
    );
    old.set("ann.pride", "9").set("ann.gold", "7");
    let (new, report) = update(
        &old,
        r#"<good name="hay"/><good name="gold"/><number name="odd" default="4"/>
        <trait name="pride" max="6"/><character id="ann" hay="3" gold="100"/>"#,
    );
    assert!(new.holds("ann.hay == 3 and ann.gold == 7 and ann.odd == 4 and ann.pride == 6"));
    assert_eq!(
        report,
        [
            "the property `odd` is gone",
            "the property `wool` is gone",
            "`ann.pride` cannot be 9 any more, and is now 6",
        ]
    );
}

#[test]
fn characters_keep_their_lives_when_they_leave_or_enter_the_storyworlds_cast() {
    let rules = r#"<good name="gold"/><link name="friend" to="character"/>"#;
    let mut old =
        Stage::new(&format!(r#"{rules}<character id="ann" gold="1"/><character id="cy"/>"#));
    let bob = old.join(&Newcomer::new(TypeId::CHARACTER, Some("bob"))).unwrap();
    let (friend, cy) = (old.fact_named(old.id("ann"), "friend", None).unwrap(), old.id("cy"));
    old.set_fact(friend, bob.value()).unwrap();
    old.set("bob.friend", "ann").set("bob.gold", "2").remove(cy).unwrap();
    let (new, _) =
        update(&old, &format!(r#"{rules}<character id="cy"/><character id="bob" gold="9"/>"#));
    assert!(new.holds("bob.gold == 2 and bob.friend.gold == 1 and bob.friend.friend == bob"));
    assert_eq!(new.world().find("cy"), None, "one who was removed stays away");
}

/// Any id that a save wrote as a bare number would come back as something else here.
#[test]
fn nothing_changes_when_every_table_gains_a_first_row() {
    const FIRST: &str = r#"<type name="aa" is="object"/><number name="aa_n"/><place id="aa_p" x="9000"/>
        <character id="aa_c"/><action name="aa_a" by="player"><says>Aa.</says></action>
        <task name="aa_t"><method name="aa_m"><do action="aa_a"/></method></task>
        <goal name="aa_g" by="player" action="aa_a"/><stereotype name="aa_s"/>"#;
    for name in built_in_storyworlds() {
        let mut old = Stage::with_cast(Arc::new(Rules::load(name, &NoFiles).unwrap()), 5);
        if name == "village" {
            old.add_player();
            play(&mut old, DAY + 5 * HOUR);
        }
        old.run(45).notices.clear();
        let shifted = format!(
            r#"<storyworld name="{name}">{FIRST}<include file="{name}/{name}.xml"/></storyworld>"#
        );
        let files = Folder(storyworlds(), Some(shifted));
        let rules =
            Arc::new(Rules::load("shifted.xml", &files).unwrap_or_else(|why| panic!("{why}")));
        let new = Simulation::load(&save(&old), rules).unwrap().simulation;
        let unshifted: Vec<_> =
            summary(&new).into_iter().filter(|line| !line.contains("aa_")).collect();
        assert_eq!(unshifted, summary(&old), "{name}");
        Stage::of(new).run(HOUR);
    }
}

#[test]
fn a_place_that_is_added_is_copied_into_every_settlement() {
    let hamlet = format!(
        r#"{FARM} <stereotype name="hand" share="1" home="cottage"/> <settlement size="1"/>"#
    );
    let mut old = Stage::new(&hamlet);
    old.populate(3).unwrap();
    let (new, _) = update(&old, &format!(r#"<place id="well" x="5"/>{hamlet}"#));
    assert_eq!(new.world().all(TypeId::PLACE).len(), 12);
    for &hand in new.world().all(TypeId::CHARACTER) {
        assert_eq!(new.evaluate("distance(self.home, well)", hand).unwrap().0, 5 * ONE);
    }
}
