//! What holds for every seed and every tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wagtongue_story::*;

use crate::stage::*;

pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 16,
        ..Config::default()
    }
}

fn totals(stage: &Stage) -> BTreeMap<PropertyId, Value> {
    let world = stage.world();
    let goods =
        stage.rules().properties.iter().filter(|(_, property)| property.group == Group::Good);
    let total =
        |good| world.all(TypeId::CHARACTER).iter().map(|&id| world.fact(Fact::of(id, good))).sum();
    goods.map(|(good, _)| (good, total(good))).collect()
}

/// A player who, now and then, wanders up to someone, talks, takes any quest and tries something.
fn meddle(stage: &mut Stage) {
    let tick = stage.world().tick();
    if !tick.is_multiple_of(97) {
        return;
    }
    let (player, cast) = (stage.id("player"), stage.world().all(TypeId::CHARACTER));
    let other = cast[tick as usize % (cast.len() - 1)];
    let beside = stage.world().position(other);
    stage.locate(player, beside);
    if let Ok(Conversation { quest: Some(quest), .. }) = stage.interact(other, player) {
        let _ = stage.accept_quest(quest.id);
    }
    let _ = stage.ask(other, player, Question::News, tick.is_multiple_of(2));
    if let Some(heard) =
        stage.mind(player).unwrap().memories().last().filter(|_| tick.is_multiple_of(5))
    {
        let allegation = Allegation::Blame(heard.claim.about, other);
        let _ = stage.accuse(player, &allegation);
    }
    let options = stage.available_actions(player, Some(other));
    if let Some(bound_action) = options.get(tick as usize / 7 % options.len().max(1)) {
        let action = stage.rules().actions.name(bound_action.action).to_owned();
        let _ = stage.perform(player, &action, &[("target", other)]);
    }
}

pub fn play(stage: &mut Stage, ticks: u64) -> Vec<Notice> {
    for _ in 0..ticks {
        meddle(stage);
        stage.run(1);
    }
    std::mem::take(&mut stage.notices)
}

fn saved(stage: &Stage) -> String {
    serde_json::to_string(&stage.snapshot()).unwrap()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn goods_are_made_and_lost_only_at_declared_sources_and_sinks(seed: u64) {
        let mut stage = Stage::village(seed);
        stage.add_player();
        let mut exchanges = 0;
        for _ in 0..3 * DAY {
            let before = totals(&stage);
            let notices = play(&mut stage, 1);
            for (good, after) in totals(&stage) {
                let may_change = |notice: &Notice| match notice {
                    Notice::Happened(Event { kind: EventKind::Happened, .. }) => true,
                    Notice::Happened(Event { kind: EventKind::Did, topic: Topic::Action(action), .. }) => {
                        let action = &stage.rules().actions[*action];
                        action.creates.contains(&good) || action.destroys.contains(&good)
                    }
                    _ => false,
                };
                if !notices.iter().any(may_change) {
                    prop_assert_eq!(after, before[&good]);
                    exchanges += notices.iter().filter(|n| matches!(n, Notice::Changed(c) if c.fact.property == good)).count();
                }
            }
        }
        prop_assert!(exchanges > 100);
    }

    #[test]
    fn restoring_at_any_tick_changes_nothing_that_follows(seed: u64, gaps in prop::collection::vec(1..HOUR * 2, 40)) {
        let (mut unbroken, mut restored) = (Stage::village(seed), Stage::village(seed));
        unbroken.add_player();
        restored.add_player();
        for gap in gaps {
            prop_assert_eq!(play(&mut restored, gap), play(&mut unbroken, gap));
            let snapshot = serde_json::from_str(&saved(&restored)).unwrap();
            restored = Stage::of(Simulation::restore(snapshot, Arc::clone(&VILLAGE)));
        }
        prop_assert_eq!(saved(&restored), saved(&unbroken));
    }

    #[test]
    fn every_step_that_begins_ends_once_and_no_fact_leaves_its_range(seed: u64) {
        let mut stage = Stage::village(seed);
        stage.add_player();
        let mut running = BTreeMap::new();
        for notice in play(&mut stage, 3 * DAY) {
            match notice {
                Notice::StepBegan(step) => prop_assert_eq!(running.insert(step.id.actor, step.id), None),
                Notice::StepEnded(step, _) => prop_assert_eq!(running.remove(&step.id.actor), Some(step.id)),
                Notice::Changed(FactChange { fact, new, .. }) => {
                    let property = &stage.rules().properties[fact.property];
                    prop_assert!((property.min..=property.max).contains(&new) && (!property.whole || new % ONE == 0));
                }
                _ => {}
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_private_fact_that_was_never_perceived_leaves_the_next_decision_unchanged(
        seed: u64, ticks in 1..2 * DAY, changes in prop::collection::vec(any::<[usize; 3]>(), 40),
    ) {
        let mut stage = Stage::village(seed);
        stage.run(ticks);
        let cast = stage.world().all(TypeId::CHARACTER).to_vec();
        for &who in &cast {
            let mut altered = Simulation::restore(stage.snapshot(), Arc::clone(&VILLAGE));
            for &[subject, property, value] in &changes {
                let subject = cast[subject % cast.len()];
                if subject != who {
                    alter_a_private_fact(&mut altered, subject, property, value);
                }
            }
            prop_assert_eq!(altered.preview(who), stage.preview(who));
            prop_assert_eq!(altered.explanation(who), stage.explanation(who));
        }
    }
}

#[test]
fn the_same_changes_do_sway_the_one_whose_facts_they_are() {
    let mut stage = Stage::village(1);
    let ada = stage.run(3 * HOUR).id("farmer1");
    let before = stage.preview(ada);
    (0..40).for_each(|change| alter_a_private_fact(&mut stage, ada, change, 0));
    assert_ne!(stage.preview(ada), before);
}

fn alter_a_private_fact(
    simulation: &mut Simulation,
    subject: EntityId,
    property: usize,
    choice: usize,
) {
    let private: Vec<_> =
        VILLAGE.properties.iter().filter(|(_, row)| row.assumed.is_some()).collect();
    let (property, row) = private[property % private.len()];
    let any = |of| simulation.world().all(of)[choice % simulation.world().all(of).len()];
    let value = match row.kind {
        Kind::Flag => (choice % 2) as Value,
        Kind::Number | Kind::Words(_) => ((choice % 11) as Value * ONE).clamp(row.min, row.max),
        Kind::Entity(of) => any(of).value(),
    };
    let toward =
        if row.shape == Shape::Relation { any(TypeId::CHARACTER) } else { EntityId::NOBODY };
    simulation.set_fact(Fact { subject, property, toward }, value).unwrap();
}

#[test]
fn the_other_storyworlds_are_unchanged_by_restoring_at_any_tick() {
    for name in ["cake", "red-riding-hood", "sitcom"] {
        let rules = Arc::new(Rules::load(name, &NoFiles).unwrap());
        let [mut unbroken, mut restored] =
            [(); 2].map(|()| Stage::with_cast(Arc::clone(&rules), 3));
        while unbroken.ending().is_none() {
            assert_eq!(
                restored.run(7).notices,
                std::mem::take(&mut unbroken.run(7).notices),
                "{name}"
            );
            let snapshot = serde_json::from_str(&saved(&restored)).unwrap();
            restored = Stage::of(Simulation::restore(snapshot, Arc::clone(&rules)));
            assert!(unbroken.world().tick() < 10 * DAY, "{name} never ended");
        }
    }
}

/// A farmer's choices along one road: a field, and two shops with their own prices and stock.
#[derive(Debug, Clone)]
struct Road {
    field: i64,
    shops: [(i64, i64, i64); 2],
    harvest: i64,
    wanted: i64,
}

impl Road {
    /// The fewest seconds to the goal, by trying everything.
    fn quickest(&self) -> Option<i64> {
        let mut open =
            std::collections::BTreeSet::from([(0, 0, 0, 0, self.shops.map(|(.., room)| room))]);
        let mut seen = std::collections::BTreeSet::new();
        while let Some((seconds, at, crops, gold, room)) = open.pop_first() {
            if gold >= self.wanted {
                return Some(seconds);
            }
            if crops > 12 || !seen.insert((at, crops, gold, room)) {
                continue;
            }
            open.insert((
                seconds + self.field.abs_diff(at) as i64 + 3,
                self.field,
                crops + self.harvest,
                gold,
                room,
            ));
            for (index, &(x, price, _)) in
                self.shops.iter().enumerate().filter(|(index, _)| crops > 0 && room[*index] > 0)
            {
                let mut room = room;
                room[index] -= 1;
                open.insert((
                    seconds + x.abs_diff(at) as i64 + 1,
                    x,
                    crops - 1,
                    gold + price,
                    room,
                ));
            }
        }
        None
    }

    fn stage(&self) -> Stage {
        let Self { field, harvest, wanted, .. } = self;
        let shop = |(index, (x, price, room))| {
            format!(r#"<place id="s{index}" type="shop" x="{x}" price="{price}" room="{room}"/>"#)
        };
        let shops: String = self.shops.into_iter().enumerate().map(shop).collect();
        Stage::new(&format!(
            r#"<type name="shop" is="place"/><good name="crops"/><good name="gold"/>
            <number name="price" of="shop"/><number name="room" of="shop" min="0"/>
            <place id="gate" x="0"/><place id="field" x="{field}"/>{shops}
            <character id="ann" place="gate" speed="1"/>
            <action name="work" seconds="3" at="field"><does>actor.crops += {harvest}</does></action>
            <action name="sell" at="shop"><role name="shop" type="shop"/>
              <does>actor.crops -= 1; shop.room -= 1; actor.gold += shop.price</does>
            </action>
            <goal name="earn"><wants>actor.gold >= {wanted}</wants></goal>"#
        ))
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_minds_plan_runs_without_a_failure_and_no_other_is_quicker(
        field in 1..9_i64, shops in [(-9..0_i64, 1..9_i64, 0..4_i64), (10..19, 1..9, 1..4)], harvest in 1..4_i64, wanted in 1..25_i64,
    ) {
        let road = Road { field, shops, harvest, wanted };
        let mut stage = road.stage();
        stage.run(100 * SECOND);
        let achieved = stage.happenings().find(|event| event.kind == EventKind::Achieved);
        prop_assert_eq!(achieved.map(|event| event.tick as i64), road.quickest().map(|seconds| seconds * SECOND as i64));
        prop_assert_eq!(stage.count(EventKind::Failed), 0);
    }
}
