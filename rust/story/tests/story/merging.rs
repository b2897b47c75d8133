//! What play has changed is kept through an update, and what it never touched follows the storyworld.

use std::sync::Arc;

use wagtongue_story::*;

use crate::saves::{FARMER, reloaded, save};
use crate::stage::*;
use crate::updates::update;

#[test]
fn an_authored_relation_outlasts_a_change_of_the_default_that_it_equalled() {
    let version = |default| {
        format!(
            r#"<relation name="trust" default="{default}"/><character id="bob"/>
            <character id="ann"><trust with="bob">6</trust></character>"#
        )
    };
    let (new, _) = update(&Stage::new(&version(6)), &version(2));
    assert!(new.holds("trust(ann, bob) == 6 and trust(bob, ann) == 2"));
}

#[test]
fn authored_relations_toward_a_new_thing_arrive_with_it() {
    let old = Stage::new(r#"<relation name="taste" default="0"/><character id="ann"/>"#);
    let (new, _) = update(
        &old,
        r#"<relation name="taste" default="0"/><object id="pearl"/>
        <character id="ann"><taste with="pearl">2</taste></character>"#,
    );
    assert!(new.holds("taste(ann, pearl) == 2"));
}

#[test]
fn a_moved_place_takes_along_what_is_there_in_every_settlement() {
    let version = |x| {
        format!(
            r#"<place id="hut"/><place id="shop" x="{x}"/><object id="till" place="shop"/>
            <stereotype name="hand" share="1" home="hut"/><settlement size="1" gap="500"/>"#
        )
    };
    let mut old = Stage::new(&version(20));
    old.populate(2).unwrap();
    let (new, _) = update(&old, &version(60));
    for &hand in new.world().all(TypeId::CHARACTER) {
        let test = "distance(self.home, shop) == 60 and distance(shop, till) == 0";
        assert_eq!(new.evaluate(test, hand).unwrap().0, 1);
    }
}

#[test]
fn a_drawn_value_is_drawn_again_only_if_its_range_changes() {
    let version = |range| {
        format!(
            r#"<number name="luck"/><number name="age"/><character id="ann" luck="1..900" age="{range}"/>"#
        )
    };
    let old = Stage::new(&version("20..30"));
    let (new, _) = update(&old, &version("60..70"));
    assert_eq!(new.number("ann.luck"), old.number("ann.luck"));
    assert!(new.holds("ann.age >= 60"));
}

#[test]
fn what_a_sheet_gave_is_not_the_storyworlds_to_change() {
    let version = |gold| format!(r#"<good name="gold"/><character id="ann" gold="{gold}"/>"#);
    let files = std::collections::BTreeMap::from([("a.xml", &br#"<character gold="7"/>"#[..])]);
    let Ok(Document::Character(sheet)) = Document::read("a.xml", &files) else { panic!() };
    let mut amended = load(&version(1)).unwrap();
    amended.amend(amended.declared.find("ann").unwrap(), &sheet).unwrap();
    let mut joined = Stage::of(Simulation::new(Arc::new(load(&version(1)).unwrap()), 1).unwrap());
    joined
        .join(&Newcomer { sheet: *sheet, ..Newcomer::new(TypeId::CHARACTER, Some("ann")) })
        .unwrap();
    for old in [Stage::with_cast(Arc::new(amended), 1), joined] {
        assert!([1, 2].iter().all(|&gold| update(&old, &version(gold)).0.holds("ann.gold == 7")));
    }
}

#[test]
fn holdings_follow_unless_they_have_changed_hands() {
    let version = |land| {
        format!(
            r#"<type name="plot" is="place"/><link name="owner" of="plot" to="character"/>
            <tally name="land" counts="owner"/><place id="p1" types="plot"/>
            <place id="p2" types="plot" x="9"/><place id="p3" types="plot" x="19"/>
            <character id="ann" land="{land}"/><character id="bob"/>"#
        )
    };
    let mut old = Stage::new(&version(1));
    old.set("p2.owner", "bob");
    assert!(update(&old, &version(3)).0.holds("ann.land == 2 and p2.owner == bob"));
    assert!(update(&old, &version(0)).0.holds("ann.land == 0 and p2.owner == bob"));
}

#[test]
fn a_step_ends_at_the_same_hour_on_another_clock() {
    const SLEEPER: &str = r#"<action name="sleep" until="18"/><goal name="rest" action="sleep"/><character id="ann"/>"#;
    let mut old = Stage::new(SLEEPER);
    old.run(2 * DAY + 3 * HOUR);
    for clock in [r#"day-seconds="1200""#, r#"ticks-per-second="5""#, r#"start-hour="8""#] {
        let (new, report) = update(&old, &format!("<clock {clock}/>{SLEEPER}"));
        let (clock, ends) = (new.rules().clock, new.step_of(new.id("ann")).unwrap().ends);
        assert_eq!((new.number("day"), new.number("hour"), report), (3.0, 9.0, vec![]));
        assert_eq!((clock.day(ends), clock.time_of_day(ends)), (3, "18:00".into()));
    }
}

#[test]
fn a_plan_ends_when_its_action_is_taken_from_the_characters_type() {
    let farm = format!("{FARM}{FARMER}");
    let mut old = Stage::new(&farm);
    old.await_step("ann", "work");
    let (new, _) = update(&old, &farm.replace(r#"name="work""#, r#"name="work" by="player""#));
    assert_eq!((new.doing("ann"), new.plan("ann").len()), (None, 0));
}

#[test]
fn a_save_made_after_an_errand_with_many_goods_loads() {
    let each = |part: fn(usize) -> String| (0..400).map(part).collect::<String>();
    let mut stage = Stage::new(&format!(
        r#"{}<trait name="zeal"/><place id="yard"/><place id="shop" x="40"/>
        <character id="lou" place="yard" zeal="0"/><character id="fay" place="yard" goals=""/>
        <action name="ask" at="friend" sends="friend"><role name="friend"/><consent>true</consent></action>
        <action name="loot" at="shop" delegable="true"><gate in-person="true">actor.zeal >= 1</gate>{}</action>
        <goal name="earn"><wants>actor.g0 >= 1</wants></goal>"#,
        each(|n| format!(r#"<good name="g{n}"/>"#)),
        each(|n| format!("<does>actor.g{n} += 1</does>")),
    ));
    stage.run_until(DAY, |stage| stage.holds("lou.g399 == 1"));
    assert!(reloaded(&stage).holds("lou.g0 == 1"));
}

#[test]
fn keeping_every_event_is_no_part_of_a_save() {
    let mut stage = Stage::village(1);
    stage.set_keep_every_event(true);
    let mut loaded = reloaded(stage.run(6 * DAY));
    let count = |stage: &Stage| {
        (stage.kept_events().count() as u64, stage.recent_events().last().unwrap().id.0)
    };
    let (kept, all) = count(&loaded);
    assert_eq!(kept, all);
    let (kept, all) = count(loaded.run(6 * DAY));
    assert!(kept < all, "{kept} of {all}");
}

#[test]
fn a_snapshot_saves_the_story_as_it_was_whatever_happens_after() {
    let mut stage = Stage::village(2);
    let (saved, snapshot) = (save(stage.run(DAY / 2)), stage.snapshot());
    stage.run(DAY / 2);
    assert!(snapshot.save(&Scene::default()).unwrap() == saved);
}
