//! The built-in life sim.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

fn valley() -> Stage {
    Stage::with_cast(Arc::new(Rules::load("valley", &NoFiles).unwrap()), 1)
}

fn run_to<'a>(stage: &'a mut Stage, day: u64, time: &str) -> &'a mut Stage {
    let ticks = stage.ticks_until(parse_time(time).unwrap(), Some(day)).unwrap();
    stage.run(ticks)
}

#[test]
fn a_hated_gift_is_heard_of_from_a_sister_the_next_day() {
    let mut stage = valley();
    let (player, tom, hazel) = (stage.add_player(), stage.id("tom"), stage.id("hazel"));
    // Out of her sight, so that she can only have been told.
    run_to(&mut stage, 1, "10:00").set("tom.place", "pier").set("newcomer.place", "pier");
    let roles = [("item", stage.id("leek")), ("to", tom)];
    stage.perform_now(player, "give", &roles, None).unwrap();
    assert!(stage.holds("friendship(tom, newcomer) < 4 and hazel.slighted == nobody"));
    run_to(&mut stage, 2, "8:00").interact(hazel, player).unwrap();
    let said = stage.run(0).story().pop().unwrap();
    assert!(said.contains("You gave Tom a leek? Nothing could please him less."), "{said}");
    assert!(stage.holds("hazel.slighted == nobody"));
}

#[test]
fn the_store_keeps_its_hours_and_the_quests_follow_one_another() {
    let mut stage = valley();
    let player = stage.add_player();
    let buy = |stage: &mut Stage, item: &str| {
        let roles = [("item", stage.id(item))];
        stage.perform_now(player, "buy", &roles, Some(2 * ONE)).map_err(|it| it.to_string())
    };
    assert_eq!(buy(&mut stage, "egg"), Err("the store was shut".into()));
    run_to(&mut stage, 1, "9:00");
    buy(&mut stage, "egg").and(buy(&mut stage, "leek")).unwrap();
    let chain: [(&str, &[(&str, &str)]); 3] = [
        ("nell", &[]),
        ("will", &[("newcomer.stock.perch", "2"), ("newcomer.stock.eel", "1")]),
        (
            "edda",
            &[
                ("pia.friendship.newcomer", "6"),
                ("otto.friendship.newcomer", "6"),
                ("gus.friendship.newcomer", "6"),
            ],
        ),
    ];
    for (nth, (giver, facts)) in chain.iter().enumerate() {
        assert!(
            chain[nth + 1..]
                .iter()
                .all(|it| stage.possible_quests(stage.id(it.0), player).count() == 0)
        );
        let giver = stage.id(giver);
        let id = stage.offer_best_quest(giver, player).unwrap().id;
        stage.accept_quest(id).unwrap();
        facts.iter().for_each(|(fact, value)| _ = stage.set(fact, value));
        stage.complete_quest(id).unwrap();
    }
}

#[test]
fn a_sweep_counts_who_is_on_time() {
    let punctuality = |speed: &str| {
        let mut stage = Stage::new(&format!(
            r#"<place id="hut"/><place id="mill" x="40"/><character id="ann" home="hut"/><character id="bob" home="hut" speed="{speed}"/>
            <timetable name="all"><row from="9:00" to="12:00" at="mill"/></timetable>"#
        ));
        let mut observer = Observer::new(&stage);
        for _ in 0..DAY {
            stage.tick();
            observer.watch(&mut stage);
        }
        let report = Report::of(stage.rules(), &[observer.finish(&stage)]);
        report.figures["punctuality"].mean
    };
    assert_eq!([punctuality("4"), punctuality("1")], [1.0, 0.5]);
}
