//! Steps that are done from a distance.

use wagtongue_story::*;

use crate::saves::reloaded;
use crate::stage::*;

/// Those of type `foe` attack `hero`, who stands still unless it is given something to do.
fn arena(attack: &str, rest: &str) -> Stage {
    Stage::new(&format!(
        r#"<type name="foe" is="character"/> <character id="hero"/>
        <action name="attack" by="foe" at="hero" {attack}/> <goal name="fight" by="foe" action="attack"/> {rest}"#
    ))
}

fn gap(stage: &Stage, one: &str, other: &str) -> f64 {
    stage.number(&format!("distance({one}, {other})"))
}

#[test]
fn an_archer_stops_once_in_range_and_backs_off_when_too_near() {
    for start in [40, 1, 0] {
        let mut stage = arena(
            r#"within="12" keep-away="6""#,
            &format!(r#"<character id="ann" type="foe" x="{start}"/>"#),
        );
        stage.await_step("ann", "attack");
        assert!(
            (8.5..=9.5).contains(&gap(&stage, "ann", "hero")),
            "{}",
            gap(&stage, "ann", "hero")
        );
        assert_eq!(stage.run(5 * SECOND).count(EventKind::Failed), 0);
    }
}

#[test]
fn an_archer_who_cannot_get_away_shoots_all_the_same() {
    let mut stage = arena(
        r#"within="12" keep-away="6""#,
        r#"<character id="ann" type="foe" x="3" speed="2"/>
        <action name="grab" by="hero" at="ann" within="2" seconds="0.1"/> <goal name="catch" by="hero" action="grab"/>"#,
    );
    stage.run(20 * SECOND);
    assert!(stage.did("attack").len() >= 3 && stage.did("grab").len() >= 3, "{:?}", stage.story());
}

#[test]
fn those_who_close_in_on_one_target_surround_it() {
    let gang: String =
        (0..3).map(|n| format!(r#"<character id="b{n}" type="foe" x="{}"/>"#, 20 + n)).collect();
    let mut stage = arena(r#"within="2""#, &gang);
    stage.run(12 * SECOND);
    for n in 0..3 {
        let (one, other) = (format!("b{n}"), format!("b{}", (n + 1) % 3));
        assert!(gap(&stage, &one, "hero") <= 2.0 && gap(&stage, &one, &other) >= 1.5, "{one}");
    }
    assert!(stage.did("attack").len() >= 12);
}

#[test]
fn a_coward_runs_from_a_pursuer_until_it_is_far_enough() {
    let mut stage = arena(
        r#"keep-away="20""#,
        r#"<character id="ann" type="foe" x="2" speed="6"/>
        <action name="grab" by="hero" at="ann" within="1"/> <goal name="catch" by="hero" action="grab"/>"#,
    );
    let ann = stage.run(SECOND).id("ann");
    assert_eq!(stage.world().words(&stage.step_of(ann).unwrap().label), "get away from hero");
    let mut stage = reloaded(&stage);
    stage.await_step("ann", "attack");
    assert!(gap(&stage, "ann", "hero") >= 20.0 && stage.did("grab").is_empty());
}

#[test]
fn a_step_that_needs_sight_walks_on_until_it_has_it() {
    let mut stage = arena(
        r#"within="30" needs-sight="true""#,
        r#"<character id="ann" type="foe" x="25" sight="10"/>"#,
    );
    stage.await_step("ann", "attack");
    assert!((9.0..=10.0).contains(&gap(&stage, "ann", "hero")));
}

#[test]
fn a_target_that_steps_out_of_range_is_missed_and_followed_at_once() {
    let mut stage = arena(r#"within="2""#, r#"<character id="ann" type="foe" x="1"/>"#);
    stage.await_step("ann", "attack");
    let hero = stage.id("hero");
    stage.locate(hero, Point::new(8 * ONE, 0));
    stage.run(SECOND + 3);
    assert_eq!((stage.count(EventKind::Failed), stage.doing("ann")), (1, Some("go")));
}

#[test]
fn a_blocked_spot_is_no_reason_to_give_up_but_a_target_that_cannot_be_got_at_is() {
    let mut stage = arena(r#"within="2""#, r#"<character id="ann" type="foe" x="20"/>"#);
    for _ in 0..4 {
        assert_eq!(stage.count(EventKind::Failed), 0);
        let walk = stage.await_step("ann", "go");
        stage.finish(walk, false);
    }
    assert_eq!(stage.run(1).count(EventKind::Failed), 1);
}

#[test]
fn a_planner_prices_only_the_walk_that_is_needed() {
    for (x, expected) in [(10, "shoot"), (1, "stab")] {
        let mut stage = Stage::new(&format!(
            r#"<good name="wounds"/> <character id="ann" x="{x}"/> <character id="hero" goals=""/>
            <action name="stab" at="hero" within="2"><does>hero.wounds += 1</does></action>
            <action name="shoot" at="hero" within="12" seconds="2"><does>hero.wounds += 1</does></action>
            <goal name="hurt"><wants>hero.wounds >= 1</wants></goal>"#
        ));
        assert_eq!(stage.run(1).doing("ann"), Some(expected));
    }
}

#[test]
fn a_turret_says_that_its_target_is_out_of_range_and_fires_when_it_is_not() {
    let mut stage = arena(r#"within="10""#, r#"<character id="ann" type="foe" x="20" speed="0"/>"#);
    let [ann, hero] = ["ann", "hero"].map(|it| stage.id(it));
    assert!(
        stage.run(SECOND).explain(ann).unwrap().contains("is out of range, and it cannot walk")
    );
    assert!(stage.perform(ann, "attack", &[]).is_err());
    stage.locate(hero, Point::new(12 * ONE, 0));
    assert!(!stage.run(5 * SECOND).did("attack").is_empty());
}

#[test]
fn a_range_that_makes_no_sense_is_refused() {
    for (attributes, why) in [
        (r#"within="3""#, "go with `at`"),
        (r#"at="actor" within="0""#, "must be above zero"),
        (r#"at="actor" within="3" keep-away="4""#, "must be less than `within`"),
    ] {
        let problems =
            load(&format!(r#"<action name="odd" {attributes}/>"#)).unwrap_err().to_string();
        assert!(problems.contains(why), "{problems}");
    }
}

#[test]
fn needing_sight_does_not_lengthen_an_arm() {
    let mut stage =
        arena(r#"needs-sight="true""#, r#"<character id="ann" type="foe" x="9" reach="1.2"/>"#);
    stage.await_step("ann", "attack");
    assert!(gap(&stage, "ann", "hero") <= 1.2);
}

#[test]
fn a_faster_pursuer_hits_a_runner() {
    for attack in [r#"within="2" seconds="0.4""#, r#"seconds="0.9""#] {
        let mut stage = arena(
            attack,
            r#"<character id="ann" type="foe" x="-6" speed="5" reach="1.2"/> <place id="far" x="900"/>
            <goal name="flee" by="hero"><wants>actor.place == far</wants></goal>"#,
        );
        stage.set("hero.speed", "3").run(30 * SECOND);
        assert!(stage.did("attack").len() >= 5, "{attack}: {:?}", stage.story());
    }
}

#[test]
fn a_lesser_goal_is_served_while_a_shout_cools_down() {
    let mut stage = arena(
        "",
        r#"<character id="ann" type="foe"/> <action name="shout" by="foe" cooldown="20"/>
        <goal name="alarm" by="foe" action="shout" priority="6"/>"#,
    );
    stage.run(30 * SECOND);
    assert!(stage.did("shout").len() == 2 && stage.did("attack").len() > 15);
}

#[test]
fn a_strong_slow_attack_beside_a_weak_quick_one_beats_either_alone() {
    let jab =
        r#"<action name="jab" refines="hit" by="gil" amount="2" seconds="0.4" cooldown="1"/>"#;
    let lunge =
        r#"<action name="lunge" refines="hit" by="gil" amount="6" seconds="0.6" cooldown="6"/>"#;
    let ticks_to_kill = |attacks: &str| {
        let mut stage = Stage::new(&format!(
            r#"<number name="health" default="90" min="0" clamp="true"/>
            <character id="gil"/> <character id="dummy" x="1"/>
            <action name="hit" abstract="true" at="foe" amount="1"><role name="foe"/>
              <does>foe.health -= amount</does><does when="amount >= foe.health">foe.alive = false</does>
            </action>
            <goal name="fight" by="gil"><role name="foe"/><wants>not foe.alive</wants></goal>{attacks}"#
        ));
        stage.run_until(DAY, |stage| !stage.holds("dummy.alive"));
        stage.world().tick()
    };
    assert!(ticks_to_kill(&format!("{jab}{lunge}")) < ticks_to_kill(jab).min(ticks_to_kill(lunge)));
}
