//! The village, left to itself.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use wagtongue_story::*;

use crate::stage::*;

static TWENTY_SEEDS: LazyLock<Vec<Stage>> = LazyLock::new(|| twenty_seeds(&VILLAGE));

fn twenty_seeds(rules: &Arc<Rules>) -> Vec<Stage> {
    let run = |seed| {
        let mut stage = Stage::with_cast(Arc::clone(rules), seed);
        stage.run(10 * DAY).notices.retain(|notice| match notice {
            Notice::Changed(change) => change.fact.property == PropertyId::HOME,
            other => matches!(other, Notice::Happened(_)),
        });
        stage
    };
    (1..=20).map(run).collect()
}

/// How often the antagonist did one of the actions, or had it done.
fn by_the_antagonist(stages: &[Stage], actions: &[&str]) -> usize {
    let count = |stage: &Stage| {
        let events = actions.iter().flat_map(|action| stage.did(action));
        events.filter(|event| [event.actor, event.patron()].contains(&stage.id("farmer3"))).count()
    };
    stages.iter().map(count).sum()
}

#[test]
fn integrity_ends_the_antagonists_thefts_and_attacks() {
    let mut rules = Rules::load("village", &NoFiles).unwrap();
    let mut sheet = Sheet::default();
    sheet.set("integrity", "10", "test");
    rules.amend(rules.declared.find("farmer3").unwrap(), &sheet).unwrap();
    let reformed = twenty_seeds(&Arc::new(rules));
    for crimes in [&["steal", "steal_seeds", "steal_product"][..], &["attack"]] {
        assert!(by_the_antagonist(&TWENTY_SEEDS, crimes) >= 5);
        assert_eq!(by_the_antagonist(&reformed, crimes), 0);
    }
}

#[test]
fn most_of_the_cast_work_and_trade() {
    for stage in TWENTY_SEEDS.iter() {
        let parties = |actions: &[&str]| {
            let events = actions.iter().flat_map(|action| stage.did(action));
            let all = events.flat_map(|event| [event.actor, event.target]);
            all.filter(|&id| stage.world().is(id, TypeId::CHARACTER)).collect::<BTreeSet<_>>().len()
        };
        assert!(parties(&["work", "hunt", "forge"]) >= 6);
        assert!(parties(&["sell", "buy_seeds", "buy_product", "buy_land"]) >= 8);
    }
}

#[test]
fn every_trade_of_the_village_is_plied() {
    let actions = "buy_land collect_tax ask_nicely intimidate arrest send_friend hand_over serve_time drink patrol";
    for action in actions.split(' ') {
        assert!(TWENTY_SEEDS.iter().any(|stage| !stage.did(action).is_empty()), "{action}");
    }
    for action in ["work", "sell", "buy_seeds", "steal"] {
        let on_errand =
            |stage: &Stage| stage.did(action).iter().any(|event| event.patron() != event.actor);
        assert!(TWENTY_SEEDS.iter().any(on_errand), "{action}");
    }
    for action in ["send_friend", "sell", "buy_land", "ask_nicely"] {
        assert!(
            TWENTY_SEEDS.iter().any(|stage| !stage.all(EventKind::Refused, action).is_empty()),
            "{action}"
        );
    }
}

#[test]
fn people_sleep_at_home_and_shops_keep_hours() {
    for stage in TWENTY_SEEDS.iter() {
        let world = stage.world();
        assert!(stage.did("sleep").len() >= 60);
        // People move house, so this goes back in time from where they live at the end.
        let mut earlier_homes = BTreeMap::new();
        for notice in stage.notices.iter().rev() {
            match notice {
                Notice::Changed(change) => {
                    _ = earlier_homes.insert(change.fact.subject, EntityId::from_value(change.old))
                }
                Notice::Happened(slept)
                    if slept.kind == EventKind::Did
                        && slept.topic
                            == Topic::Action(world.rules().actions.find("sleep").unwrap()) =>
                {
                    let last_home = world.link(slept.actor, PropertyId::HOME);
                    assert_eq!(slept.place, *earlier_homes.get(&slept.actor).unwrap_or(&last_home));
                }
                _ => {}
            }
        }
        for sale in stage.did("sell") {
            assert!((8 * ONE..18 * ONE).contains(&stage.rules().clock.hour(sale.tick)));
            assert_eq!(sale.place, world.link(sale.target, PropertyId::HOME));
        }
    }
}

#[test]
fn nobody_who_gets_home_late_sleeps_the_day_away() {
    let mut stage = Stage::village(1);
    let ada = stage.id("farmer1");
    stage.set_held(ada, true).unwrap();
    stage.run(DAY - SECOND).set("farmer1.place", "forest").set_held(ada, false).unwrap();
    stage.await_step("farmer1", "go");
    assert_ne!(stage.run(4 * HOUR).doing("farmer1"), Some("sleep"));
}

#[test]
fn the_dead_do_nothing_and_every_cause_comes_before_its_effect() {
    for stage in TWENTY_SEEDS.iter() {
        let mut dead = Vec::new();
        for event in stage.happenings() {
            assert!(event.kind != EventKind::Did || !dead.contains(&event.actor));
            assert!(event.causes.iter().all(|cause| *cause < event.id));
            assert!(
                !matches!(event.kind, EventKind::Did | EventKind::Died) || !event.causes.is_empty()
            );
            dead.extend((event.kind == EventKind::Died).then_some(event.actor));
        }
    }
}

#[test]
fn a_harvest_grows_with_the_land() {
    for (land, harvest) in [(1, 10.0), (3, 30.0)] {
        let mut stage = Stage::village(1);
        let player = stage.add_player();
        (1..=land).for_each(|plot| _ = stage.set(&format!("plot{plot}.owner"), "player"));
        stage
            .set("player.seeds", "10")
            .set("player.place", "plot1")
            .perform(player, "work", &[])
            .unwrap();
        assert_eq!(stage.run(7 * SECOND).number("player.product"), harvest);
    }
}

#[test]
fn a_lazy_lawman_sends_a_friend_to_arrest_and_a_lazy_villain_one_to_attack() {
    let mut stage = Stage::village(1);
    let player = stage.add_player();
    let victim = stage.id("farmer1");
    stage.set("sheriff.activeness", "2").report_death(victim, Some(player)).unwrap();
    stage.run_until(2 * DAY, |stage| {
        stage.did("arrest").iter().any(|arrest| arrest.target == player)
    });
    assert_eq!(stage.did("arrest").pop().map(|arrest| arrest.actor), Some(stage.id("hunter")));

    let mut stage = Stage::village(1);
    stage.set("farmer3.activeness", "2").set("farmer3.happiness", "0");
    stage.set("farmer2.friendship.drunk", "5").set("drunk.place", "house3");
    stage.run_until(2 * DAY, |stage| !stage.did("attack").is_empty());
    let attack = stage.did("attack")[0];
    assert_eq!([attack.actor, attack.patron()], ["drunk", "farmer3"].map(|key| stage.id(key)));
}
