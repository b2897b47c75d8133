//! Thinking that takes more than one tick, and goals that no thinking can reach.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;
use crate::stalls::{crafting, each};

/// Each flip turns two of the lamps, so an odd number can never be lit. No analysis sees that.
fn lamps(cast: usize) -> String {
    let flip = |at| {
        let next = at + 1;
        format!(
            r#"<action name="flip{at}"><does>actor.l{at} = not actor.l{at}; actor.l{next} = not actor.l{next}</does></action>"#
        )
    };
    let (flips, all): (String, _) = ((0..20).map(flip).collect(), each(21, "actor.l$ and "));
    each(21, r#"<flag name="l$"/>"#)
        + &each(cast, r#"<character id="c$"/>"#)
        + &format!(
            r#"{flips}<goal name="light" priority="5"><wants>{all} true</wants></goal>
            <action name="sweep" seconds="3"/><goal name="tidy" action="sweep"/>"#
        )
}

#[test]
fn a_hopeless_goal_starves_neither_lesser_goals_nor_other_characters() {
    let mut hall = Stage::new(&lamps(30));
    hall.run(2 * SECOND);
    assert!((0..30).all(|at| hall.doing(&format!("c{at}")) == Some("sweep")));
    assert!(hall.run(DAY).did("sweep").len() > 30 * 75, "{}", hall.did("sweep").len());
    let gave_up = |it: &&Notice| matches!(it, Notice::PlanFailed { budget_spent: true, .. });
    assert_eq!(hall.notices.iter().filter(gave_up).count(), 30);
}

#[test]
fn a_search_that_failed_is_not_run_again_while_nothing_changes() {
    let mut hall = Stage::new(&lamps(1).replace(r#"<goal name="tidy" action="sweep"/>"#, ""));
    let first = hall.run(HOUR).statistics().nodes;
    assert!(first > 500);
    assert_eq!(hall.run(3 * DAY).statistics().nodes, first);
}

#[test]
fn a_plan_that_comes_late_breaks_off_what_she_turned_to_meanwhile() {
    let idling =
        r#"<action name="doze" seconds="900"/><goal name="rest" priority="0.5" action="doze"/>"#;
    let mut town = Stage::new(&(crafting(100, 1) + idling));
    town.set_budget(Budget { nodes_per_tick: 4, ..Budget::default() });
    town.await_step("c0", "doze");
    let summary = town.explanation(town.id("c0")).unwrap();
    assert_eq!(summary.rejected_goals[0].reason, "thinking");
    town.run_until(DAY, |town| town.number("c0.gold") >= 20.0);
}

#[test]
fn the_story_is_the_same_on_any_threads_and_across_a_save_in_any_tick() {
    for world in [crafting(100, 6), lamps(5)] {
        let rules = Arc::new(load(&world).unwrap());
        let story = |step: &dyn Fn(&mut Simulation)| {
            let mut simulation = Simulation::clone(&Stage::with_cast(Arc::clone(&rules), 1));
            simulation.take_notices();
            let ticks = (0..3 * SECOND).map(|_| {
                step(&mut simulation);
                (simulation.take_notices(), simulation.statistics())
            });
            Vec::from_iter(ticks)
        };
        let (plain, threads) = (story(&Simulation::tick), Threads::start(3).unwrap());
        assert!(plain[0].1.plans == 0 && plain[plain.len() - 1].1.plans >= 5);
        assert!(plain == story(&|it| it.tick_with(|thinkers| threads.think(thinkers))));
        let reload = |it: &mut Simulation| {
            let saved = it.save(&Scene::default()).unwrap();
            *it = Simulation::load(&saved, Arc::clone(&rules)).unwrap().simulation;
            it.tick();
        };
        assert!(plain == story(&reload));
    }
}

#[test]
fn impossible_is_said_only_after_every_candidate_has_been_weighed() {
    let wells = each(100, r#"<object id="w$" type="well" x="$"/>"#);
    for (wet, failure) in [("false", Some(false)), ("true", None)] {
        let mut desert = Stage::new(&format!(
            r#"<type name="well" is="object"><flag name="wet"/></type><good name="water"/><good name="rope"/>
            {wells}<object id="last" type="well" x="900" wet="{wet}"/><character id="ann"/>
            <action name="draw" at="it"><role name="it" type="well"/><does when="it.wet">actor.water += 1</does></action>
            <goal name="drink"><wants>actor.water >= 1</wants></goal>"#
        ));
        let failed = desert.run(SECOND).notices.iter().find_map(|notice| match notice {
            Notice::PlanFailed { budget_spent, .. } => Some(*budget_spent),
            _ => None,
        });
        assert_eq!((failed, desert.doing("ann").is_some()), (failure, failure.is_none()));
    }
}

#[test]
fn one_dear_try_on_a_part_of_a_delivery_does_not_keep_her_from_the_rest() {
    let inns = each(3, r#"<place id="inn$" type="inn" x="2$"/>"#);
    let mut yard = Stage::new(&format!(
        r#"<type name="inn" is="place"/><good name="load" max="24"/><good name="ale" of="place"/>
        <place id="cellar"/>{inns}<character id="ann" place="cellar"/>
        <action name="fetch" at="cellar"><does>cellar.ale -= 6; actor.load += 6</does></action>
        <action name="deliver" at="inn"><role name="inn" type="inn"/><does>actor.load -= 6; inn.ale += 6</does></action>
        <goal name="supply"><role name="inn" type="inn"/><wants>inn.ale >= 36</wants></goal>
        <upkeep name="part" at="14" every="24"><does>cellar.ale += 24</does></upkeep>
        <upkeep name="rest" at="15" every="24"><does>cellar.ale += 48</does></upkeep>"#
    ));
    yard.run_until(DAY, |yard| yard.holds("cellar.ale == 72"));
    let why = yard.explanation(yard.id("ann")).unwrap().rejected_goals.remove(0).text;
    assert_eq!(why, "it had no plan at the last try, and has yet to try again");
    yard.run_until(32 * SECOND, |yard| yard.doing("ann").is_some());
}
