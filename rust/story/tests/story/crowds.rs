//! A large cast shares out its thinking, over ticks and over threads.

use wagtongue_story::*;

use crate::stage::*;

const EARNING: &str = r#"<goal name="earn"><wants>actor.gold >= 10</wants></goal>"#;

fn farmers(count: usize) -> Stage {
    let mut farm = Stage::new(&format!("{FARM}{EARNING}"));
    for _ in 0..count {
        farm.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap();
    }
    farm
}

#[test]
fn a_thousand_who_join_at_once_plan_over_the_following_ticks() {
    let mut farm = farmers(1000);
    let mut plans = vec![0];
    plans.extend((0..5 * SECOND).map(|_| farm.run(1).statistics().plans));
    assert!(plans.windows(2).all(|pair| pair[1] - pair[0] <= 17), "{plans:?}");
    assert_eq!((plans.last(), farm.waiting_to_think()), (Some(&1000), 0));
}

#[test]
fn a_crowd_thinks_between_ticks_and_a_small_cast_within_them() {
    let decisions_after_each_part = |count| {
        let mut farm = farmers(count);
        farm.begin_tick_with(|_| {});
        let mut decisions = vec![farm.statistics().decisions];
        while farm.catch_ups_left() > 0 {
            farm.catch_up_with(|_| {});
            decisions.push(farm.statistics().decisions);
        }
        decisions
    };
    assert_eq!(decisions_after_each_part(200), [17]);
    assert_eq!(decisions_after_each_part(201), [0, 9, 16]);
}

#[test]
fn a_crowds_story_is_the_same_whenever_it_catches_up() {
    let story = |step: &dyn Fn(&mut Simulation)| {
        let mut village = Stage::village(3);
        village.populate(220).unwrap();
        let (mut simulation, mut notices) = (Simulation::clone(&village), Vec::new());
        for _ in 0..8 * SECOND {
            step(&mut simulation);
            notices.extend(simulation.take_notices());
        }
        simulation.tick();
        notices.extend(simulation.take_notices());
        notices
    };
    let plain = story(&Simulation::tick);
    assert!(plain.len() > 1000);
    assert!(plain == story(&|it| it.begin_tick_with(|_| {})));
}

#[test]
fn a_save_between_a_crowds_catch_ups_goes_on_from_there() {
    let mut village = Stage::village(3);
    village.populate(220).unwrap();
    village.run(4).begin_tick_with(|_| {});
    village.catch_up_with(|_| {});
    village.take_notices();
    let saved = village.save(&Scene::default()).unwrap();
    let loaded = Simulation::load(&saved, village.rules().clone()).unwrap().simulation;
    assert_eq!(loaded.catch_ups_left(), 1);
    let rest = |mut simulation: Simulation| {
        (0..2 * SECOND).for_each(|_| simulation.tick());
        simulation.take_notices()
    };
    assert!(rest(loaded) == rest(Simulation::clone(&village)));
}

#[test]
fn the_longest_wait_does_not_grow_with_the_cast() {
    let [few, many] = [1000, 4000].map(|count| farmers(count).run(5 * SECOND).statistics());
    assert!(few.plans >= 1000 && many.plans >= 4000);
    assert!((3 * SECOND..4 * SECOND).contains(&few.longest_wait), "{few:?}");
    assert!(many.longest_wait <= few.longest_wait + 1, "{many:?}");
}

#[test]
fn a_players_step_ends_on_time_though_a_crowd_is_due_before_it() {
    let mut farm = Stage::new(r#"<action name="wave" seconds="0.05"/>"#);
    for _ in 0..500 {
        farm.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap();
    }
    let player = farm.add_player();
    farm.perform(player, "wave", &[]).unwrap();
    assert!(farm.run(2).step_of(player).is_none());
}

#[test]
fn the_order_in_which_minds_think_changes_nothing() {
    let story = |share_out: &dyn Fn(&mut [Thinker])| {
        let mut village = Stage::village(3);
        village.populate(40).unwrap();
        (0..6 * HOUR).for_each(|_| village.tick_with(share_out));
        village.take_notices()
    };
    let (threads, left_undone) = (Threads::start(3).unwrap(), story(&|_| {}));
    assert!(left_undone.len() > 1000);
    assert!(left_undone == story(&|thinkers| thinkers.iter_mut().rev().for_each(Thinker::think)));
    assert!(left_undone == story(&|thinkers| threads.think(thinkers)));
}

#[test]
fn a_larger_budget_shortens_the_wait() {
    let mut farm = farmers(1000);
    farm.set_budget(Budget { nodes_per_tick: 800, ..Budget::default() });
    assert_eq!(farm.run(3 * SECOND).statistics().plans, 1000);
}

#[test]
fn a_budget_four_times_the_usual_has_a_thousand_set_off_within_a_second() {
    let mut farm = farmers(1000);
    farm.set_budget(Budget { nodes_per_tick: 1600, ..Budget::default() });
    assert_eq!(farm.run(SECOND).statistics().plans, 1000);
}

#[test]
fn a_crowds_upkeep_is_spread_over_ticks_in_order_and_across_a_save() {
    let rules = r#"<good name="pay"/> <number name="paid" of="world"/> <number name="counted" of="world"/>
        <upkeep name="pay" each="character" at="7"><when>hour == 7</when><does>self.pay += 1; world.paid += 1</does></upkeep>
        <upkeep name="count" at="7"><does>world.counted = world.paid</does></upkeep>"#;
    let mut crowd = Stage::new(rules);
    for _ in 0..1000 {
        crowd.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap();
    }
    let mut skipped = Stage::of(crowd.clone());
    skipped.put_clock_forward(HOUR + 1);
    assert!(skipped.holds("world.counted == 1000"));
    assert!(crowd.run(HOUR + 1).holds("world.paid == 200 and world.counted == 0"));
    let (mut loaded, _) = crate::updates::update(&crowd, rules);
    assert!(loaded.run(SECOND).holds("world.counted == 1000"));
}
