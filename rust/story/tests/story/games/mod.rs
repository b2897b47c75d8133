//! Two whole games, written from the manual alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

/// Everyone must do some work on each of thirty days. Walking, eating and sleeping are not work.
fn nobody_stalls_in(storyworld: &str) {
    let rules = Rules::load("game.xml", &BTreeMap::from([("game.xml", storyworld.to_owned())]));
    let mut game = Stage::with_cast(Arc::new(rules.unwrap()), 1);
    for day in 1..=30 {
        game.notices.clear();
        let events = game.run(DAY).events();
        let is_work = |event: &&serde_json::Value| {
            let action = event["action"].as_str().unwrap_or("go");
            event["kind"] == "did"
                && !["go", "eat", "sleep"].iter().any(|it| action.starts_with(it))
        };
        for &who in game.world().all(TypeId::CHARACTER) {
            let key = game.world().key(who);
            let work = events.iter().filter(is_work).filter(|event| event["actor"] == key);
            assert!(work.count() >= 3, "{key} on day {day}: {:?}", game.explain(who));
        }
    }
}

#[test]
fn crafters_with_small_bags_and_big_dreams_work_every_day() {
    nobody_stalls_in(include_str!("crafting.xml"));
}

#[test]
fn couriers_who_share_a_depot_work_every_day() {
    nobody_stalls_in(include_str!("courier.xml"));
}

#[test]
fn an_order_for_five_more_makes_five_though_a_step_fails() {
    let mut shop = Stage::new(
        r#"<good name="made"/><character id="ann" goals=""/>
        <action name="make" seconds="2" retry="1"><does>actor.made += 1</does></action>
        <goal name="five" by=""><wants>actor.made >= now(actor.made) + 5</wants></goal>"#,
    );
    let ann = shop.id("ann");
    shop.pursue(ann, "five").unwrap();
    shop.run_until(DAY, |shop| shop.number("ann.made") == 3.0);
    let step = shop.await_step("ann", "make");
    shop.finish(step, false);
    assert_eq!(shop.run(DAY).number("ann.made"), 5.0);
    shop.pursue(ann, "five").unwrap();
    assert_eq!(shop.run(DAY).number("ann.made"), 10.0);
}
