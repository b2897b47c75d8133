//! Moral orientation, and choosing Graphplan.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

fn abilities(good: usize, bad: usize) -> String {
    let action = |side: &'static str| {
        move |n| format!(r#"<action name="{side}{n}" alignment="{side}" seconds="0" retry="0"/>"#)
    };
    (0..good).map(action("good")).chain((0..bad).map(action("bad"))).collect()
}

#[test]
fn six_good_abilities_to_four_bad_give_sixty_and_forty_percent_willingness() {
    for (action, expected) in [("good0", 0.6), ("bad0", 0.4), ("neutral", 1.0)] {
        let more = format!(
            r#"<action name="neutral" seconds="0"/><character id="ann"/><goal name="g" action="{action}"/>"#
        );
        let mut stage = Stage::new(&(abilities(6, 4) + &more));
        let (mut willing, mut rolls) = (0, 0);
        while rolls < 10_000 {
            willing += stage.run(DAY).did(action).len();
            rolls += stage.did(action).len() + stage.count(EventKind::Balked);
            stage.notices.clear();
        }
        assert!(
            (willing as f64 / rolls as f64 - expected).abs() <= 0.02,
            "{action}: {willing} of {rolls}"
        );
    }
}

fn willingness(stage: &Stage, who: &str, action: &str) -> Value {
    let action = stage.rules().actions.find(action).unwrap();
    stage.mind(stage.id(who)).unwrap().willingness(stage.world().public(), action)
}

#[test]
fn the_usual_willingness_is_a_share_rounded_down() {
    for (good, bad) in (1..8).flat_map(|good| (1..8).map(move |bad| (good, bad))) {
        let stage = Stage::new(&(abilities(good, bad) + r#"<character id="ann"/>"#));
        let shares = [good, bad].map(|own| (1000 * own / (good + bad)) as Value);
        assert_eq!(["good0", "bad0"].map(|action| willingness(&stage, "ann", action)), shares);
    }
    let stage = Stage::new(&(abilities(1, 0) + r#"<character id="ann" actions=""/>"#));
    assert_eq!(willingness(&stage, "ann", "good0"), ONE);
}

#[test]
fn a_storyworld_replaces_the_willingness_formula() {
    let more = r#"<trait name="scruples"/><action name="neutral"/><goal name="g" action="bad0"/>
        <character id="saint" scruples="10"/><character id="rogue" scruples="0"/>
        <willingness>if(is_good, alike / 8, unlike - self.scruples)</willingness>"#;
    let mut stage = Stage::new(&(abilities(2, 1) + more));
    let chances = |who| ["good0", "bad0", "neutral"].map(|action| willingness(&stage, who, action));
    assert_eq!([chances("saint"), chances("rogue")], [[250, 0, ONE], [250, ONE, ONE]]);
    let (saint, rogue) = (stage.id("saint"), stage.id("rogue"));
    let deeds = stage.run(HOUR).did("bad0");
    assert!(!deeds.is_empty() && deeds.iter().all(|deed| deed.actor == rogue));
    assert_eq!(stage.first(EventKind::Balked).actor, saint);
}

fn two_routes(good: usize, bad: usize, seed: u64) -> Stage {
    let routes = r#"<flag name="fed"/><character id="ann" planner="graphplan"/><goal name="eat"><wants>actor.fed</wants></goal>
        <action name="earn" alignment="good" retry="5"><does>actor.fed = true</does></action>
        <action name="steal" alignment="bad" retry="5"><does>actor.fed = true</does></action>"#;
    Stage::with_cast(Arc::new(load(&(abilities(good, bad) + routes)).unwrap()), seed)
}

#[test]
fn a_character_tries_its_own_kind_of_route_first_then_the_backup_then_again() {
    for (good, bad, first, backup) in [(1, 0, "earn", "steal"), (0, 1, "steal", "earn")] {
        let tries = |seed| {
            let mut stage = two_routes(good, bad, seed);
            assert!(stage.run(DAY).holds("ann.fed"));
            let tried = stage
                .events()
                .into_iter()
                .filter(|event| event["kind"] == "did" || event["kind"] == "balked");
            tried.map(|event| event["action"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
        };
        let runs: Vec<_> = (1..=40).map(tries).collect();
        assert!(
            runs.iter()
                .all(|run| run[0] == first && run.get(1).is_none_or(|second| second == backup))
        );
        assert!([1, 2, 3].iter().all(|&length| runs.iter().any(|run| run.len() == length)));
    }
}

#[test]
fn graphplan_looks_past_its_first_solution_for_a_cheaper_route() {
    let mut stage = Stage::new(
        r#"<flag name="key"/><flag name="inside"/><character id="ann"/>
        <action name="smash"><cost>9</cost><does>actor.inside = true</does></action>
        <action name="fetch"><does>actor.key = true</does></action>
        <action name="unlock"><needs>actor.key</needs><does>actor.inside = true</does></action>
        <goal name="enter" planner="graphplan"><wants>actor.inside</wants></goal>"#,
    );
    assert_eq!(stage.run(1).plan("ann"), ["fetch", "unlock"]);
}

#[test]
fn rules_that_graphplan_cannot_express_are_refused_when_they_are_loaded() {
    let expected = "Graphplan does no arithmetic, but for `earn` it would have to follow `crops` through `work`; use `goap` for this goal";
    let goal = |planner| {
        format!(r#"{FARM}<goal name="earn" {planner}><wants>actor.gold >= 30</wants></goal>"#)
    };
    assert_eq!(load(&goal(r#"planner="graphplan""#)).unwrap_err().0[0].message, expected);

    let mut stage = Stage::new(&goal(""));
    let mut newcomer = Newcomer::new(TypeId::CHARACTER, None);
    newcomer.sheet.set("planner", "graphplan", "inspector");
    assert_eq!(stage.join(&newcomer).unwrap_err().to_string(), format!("inspector: {expected}"));
    newcomer.sheet.set("planner.earn", "goap", "inspector");
    assert!(stage.join(&newcomer).is_ok());
}
