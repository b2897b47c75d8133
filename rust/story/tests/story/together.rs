//! Actions that others join.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

/// Ann is 5 seconds from the inn, Bob 20 and Cy 10.
const INN: &str = r#"
    <flag name="fed"/> <flag name="keen" default="true" private="true"/>
    <place id="inn"/> <place id="hut" x="20"/> <place id="farm" x="-80"/> <place id="mill" y="40"/>
    <character id="ann" name="Ann" place="hut"/> <character id="bob" name="Bob" place="farm"/>
    <character id="cy" name="Cy" place="mill"/>
    <action name="dine" at="inn" seconds="10" patience="30">
      <role name="friend" joins="friend.keen"/>
      <role name="other" is="cy" joins="true"/>
      <does>actor.fed = true; friend.fed = true; other.fed = true</does>
    </action>
    <action name="potter" seconds="100"/> <goal name="potter" action="potter" priority="0.5"/>"#;

const PLAN: &str =
    r#"<goal name="dine" by="ann" action="dine" pause="999"><role name="friend" is="bob"/></goal>"#;

fn dinner() -> Stage {
    Stage::new(&format!("{INN}{PLAN}"))
}

#[test]
fn all_set_out_together_wait_for_the_last_and_are_busy_for_as_long() {
    let mut stage = dinner();
    assert_eq!(stage.run(2 * SECOND).doing("bob"), Some("go"));
    assert!(stage.run(16 * SECOND).holds("ann.place == inn and cy.place == inn and not ann.fed"));
    assert_eq!(stage.doing("cy"), None);
    stage.run(11 * SECOND);
    assert_eq!(["ann", "bob", "cy"].map(|who| stage.doing(who)), [Some("dine"); 3]);
    assert!(!stage.holds("ann.fed"));
    assert!(stage.run(3 * SECOND).holds("ann.fed and bob.fed and cy.fed and bob.place == inn"));
    assert_eq!(stage.did("dine").len(), 1);
    assert_eq!(["ann", "bob", "cy"].map(|who| stage.doing(who)), [Some("potter"); 3]);
    let count = |is: fn(&Notice) -> bool| stage.notices.iter().filter(|it| is(it)).count();
    assert_eq!(
        count(|it| matches!(it, Notice::StepBegan(_))),
        count(|it| matches!(it, Notice::StepEnded(..))) + 3
    );
}

#[test]
fn two_who_think_of_it_at_once_do_it_once() {
    let plan = |host, friend| {
        format!(
            r#"<goal name="{host}" by="{host}" action="dine"><role name="friend" is="{friend}"/><when>not actor.fed</when></goal>"#
        )
    };
    let mut stage = Stage::new(&format!("{INN}{}{}", plan("ann", "bob"), plan("bob", "ann")));
    assert_eq!(stage.run(60 * SECOND).did("dine").len(), 1);
    assert_eq!(stage.count(EventKind::GaveUp) + stage.count(EventKind::Failed), 0);
}

#[test]
fn a_refusal_comes_before_anyone_walks() {
    let mut stage = dinner();
    stage.set("bob.keen", "false").run(5 * SECOND);
    assert_eq!(stage.first(EventKind::Refused).target, stage.id("bob"));
    assert!(stage.holds("ann.place == hut and cy.place == mill"));
}

#[test]
fn one_who_has_something_more_pressing_refuses() {
    let toil = r#"<goal name="toil" by="bob" action="potter" priority="3"/>"#;
    let late = PLAN.replace("</goal>", "<when>time > 0.1</when></goal>");
    let idle = INN.replace(r#"action="potter""#, r#"action="potter" by="cy""#);
    let mut stage = Stage::new(&format!("{idle}{late}{toil}"));
    assert_eq!(stage.run(HOUR).count(EventKind::Refused), 1);
}

#[test]
fn the_host_gives_up_on_one_who_does_not_come_and_the_rest_go_free() {
    let mut stage = dinner();
    let bob = stage.run(2 * SECOND).id("bob");
    stage.set_held(bob, true).unwrap();
    assert_eq!(stage.run(35 * SECOND).story(), ["Ann could not dine: Bob did not come."]);
    assert_eq!(stage.doing("cy"), Some("potter"));
}

#[test]
fn it_fails_if_a_guest_is_called_away_and_ends_for_all_if_the_host_is() {
    let mut stage = dinner();
    let bob = stage.run(25 * SECOND).id("bob");
    stage.interrupt(bob);
    assert_eq!(stage.run(SECOND).story(), ["Ann could not dine: Bob left."]);

    let mut stage = dinner();
    stage.run(25 * SECOND).set("ann.alive", "false").run(SECOND);
    assert_eq!(["bob", "cy"].map(|who| stage.doing(who)), [Some("potter"); 2]);
}

#[test]
fn a_player_is_asked_and_then_waited_for() {
    let hero = r#"<character id="hero" type="player" place="hut"/>"#;
    let mut stage = Stage::new(&format!("{INN}{hero}{}", PLAN.replace("bob", "hero")));
    stage.add_player();
    let step = stage.await_step("ann", "dine");
    let asked = |it: &Notice| matches!(it, Notice::ConsentAsked { .. });
    assert_eq!(stage.run(SECOND).notices.iter().filter(|it| asked(it)).count(), 1);
    assert!(stage.answer(step, true));
    assert!(!stage.run(20 * SECOND).holds("hero.fed"));
    assert_eq!(stage.set("hero.place", "inn").run(SECOND).doing("hero"), Some("dine"));
    assert!(stage.run(10 * SECOND).holds("hero.fed"));
}

#[test]
fn a_player_can_invite_others() {
    let mut stage = Stage::new(&format!(r#"{INN}<character id="hero" type="player"/>"#));
    stage.add_player();
    let step = stage.run(SECOND).begin("hero", "inn", "dine", &[("friend", "bob")]).unwrap();
    stage.finish(step, true);
    assert!(!stage.run(15 * SECOND).holds("hero.fed"));
    assert!(stage.run(17 * SECOND).holds("hero.fed and bob.place == inn"));
}

#[test]
fn a_gathering_goes_on_after_a_save() {
    for seconds in [3, 12, 25] {
        let mut stage = dinner();
        let bytes = stage.run(seconds * SECOND).save(&Scene::default()).unwrap();
        let loaded = Simulation::load(&bytes, Arc::clone(stage.rules())).unwrap();
        let mut later = Stage::of(loaded.simulation);
        stage.notices.clear();
        assert_eq!(later.run(30 * SECOND).events(), stage.run(30 * SECOND).events());
        assert!(later.holds("bob.fed"));
    }
}

#[test]
fn setting_the_clock_forward_does_not_use_up_the_hosts_patience() {
    let mut stage = dinner();
    stage.await_step("ann", "dine");
    stage.put_clock_forward(8 * HOUR);
    stage.run_until(DAY, |stage| stage.holds("bob.fed"));
    assert_eq!(stage.count(EventKind::Failed), 0);
}

#[test]
fn someone_who_plainly_would_not_join_is_named_as_the_cause() {
    let inn = INN.replace(r#"default="true" private="true""#, r#"default="false""#);
    let mut stage = Stage::new(&format!("{inn}{PLAN}"));
    let ann = stage.id("ann");
    let explained = stage.run(SECOND).explain(ann).unwrap();
    assert!(explained.contains("needs the consent of Bob"), "{explained}");
    assert!(!explained.contains("cannot add up"), "{explained}");
}
