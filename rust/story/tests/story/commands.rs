//! What a game can ask of a running story.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

fn farm_with_player() -> (Stage, EntityId) {
    let mut stage =
        Stage::new(&format!(r#"{FARM}<character id="hero" type="player" place="cottage"/>"#));
    let hero = stage.add_player();
    (stage, hero)
}

fn newcomer(id: Option<&str>, settings: &[(&str, &str)]) -> Newcomer {
    let mut newcomer = Newcomer::new(TypeId::CHARACTER, id);
    settings.iter().for_each(|(name, value)| newcomer.sheet.set(name, value, "inspector"));
    newcomer
}

fn empty_village() -> Stage {
    Stage::of(Simulation::new(Arc::clone(&VILLAGE), 1).unwrap())
}

#[test]
fn a_player_acts_only_where_it_stands() {
    let (mut stage, hero) = farm_with_player();
    assert_eq!(
        stage.perform(hero, "work", &[]),
        Err(Rejected::NotNow("field was out of reach".into()))
    );
    assert!(stage.available_actions(hero, None).is_empty());
    stage.locate(hero, Point::new(21 * ONE, ONE));
    assert_eq!(stage.available_actions(hero, None).len(), 1);
    stage.perform(hero, "work", &[]).unwrap();
    assert!(stage.run(3 * SECOND).holds("hero.crops == 1"));
}

#[test]
fn walking_away_from_a_step_fails_it() {
    let (mut stage, hero) = farm_with_player();
    stage.set("hero.place", "field").perform(hero, "work", &[]).unwrap();
    stage.locate(hero, Point::new(10 * ONE, 0));
    assert!(stage.run(3 * SECOND).holds("hero.crops == 0"));
}

#[test]
fn another_zone_is_out_of_reach() {
    let (mut stage, hero) = farm_with_player();
    stage.locate(hero, Point::new(20 * ONE, 0).in_zone("cellar"));
    assert!(stage.holds("hero.place == nobody"));
}

#[test]
fn a_mistaken_command_says_what_was_meant_and_changes_nothing() {
    let (mut stage, hero) = farm_with_player();
    let gold = stage.fact_named(hero, "gold", None).unwrap();
    let shop = stage.id("shop");
    let said = [
        stage.fact_named(hero, "glod", None).unwrap_err(),
        stage.fact_named(shop, "gold", None).unwrap_err(),
        stage.set_fact(gold, -ONE).unwrap_err(),
        stage.set_fact(gold, ONE / 2).unwrap_err(),
        stage.perform(hero, "wrok", &[]).unwrap_err(),
        stage.perform(hero, "sell", &[("markte", shop)]).unwrap_err(),
    ];
    let expected = [
        "unknown property `glod`; did you mean `gold`?",
        "`gold` belongs to type `character`, which `shop` does not have",
        "`gold` is at least 0, so it cannot be -1",
        "`gold` is a whole number, so it cannot be 0.5",
        "unknown action `wrok`; did you mean `work`?",
        "`sell`: unknown role `markte`; did you mean `market`?",
    ];
    assert_eq!(said, expected.map(|message| Rejected::Mistaken(message.into())));
    assert!(stage.run(0).notices.is_empty());
}

#[test]
fn a_reported_death_stops_the_victim_and_a_lawman_who_sees_it_goes_after_the_killer() {
    let mut stage = Stage::village(1);
    let (player, victim) = (stage.add_player(), stage.id("farmer1"));
    stage.set("sheriff.sight", "100").run(3 * SECOND).report_death(victim, Some(player)).unwrap();
    stage.report_death(victim, None).unwrap();
    assert_eq!(stage.run(SECOND).count(EventKind::Died), 1);
    assert!(stage.step_of(victim).is_none() && stage.holds("farmer1.killer == player"));
    stage.run_until(DAY, |stage| stage.did("arrest").iter().any(|arrest| arrest.target == player));
}

#[test]
fn a_reported_action_brings_reactions_and_effects_only_if_asked() {
    for (apply, gold) in [(false, 120.0), (true, 160.0)] {
        let mut stage = Stage::village(1);
        let (player, victim) = (stage.add_player(), stage.id("farmer1"));
        stage.report(player, "steal", &[("victim", victim)], apply).unwrap();
        assert_eq!(stage.number("player.gold"), gold);
    }
}

#[test]
fn an_urged_goal_comes_first_until_it_is_achieved() {
    let mut stage = Stage::new(&format!(
        r#"{FARM}<character id="ann"/>
        <goal name="toil" priority="5" action="work"/>
        <goal name="earn"><when>false</when><wants>actor.gold >= now(actor.gold) + 10</wants></goal>"#
    ));
    let ann = stage.id("ann");
    stage.run(SECOND).pursue(ann, "earn").unwrap();
    assert!(stage.run(DAY).holds("ann.gold == 10 and ann.crops > 10"));
}

#[test]
fn taking_a_goal_away_ends_its_plan() {
    let mut stage =
        Stage::new(&format!(r#"{FARM}<character id="ann"/><goal name="toil" action="work"/>"#));
    let step = stage.await_step("ann", "work");
    stage.set_goals(step.actor, &[]).unwrap();
    assert!(stage.run(DAY).holds("ann.crops == 0"));
}

#[test]
fn bare_newcomers_get_homes_and_trades_and_make_a_living() {
    let mut stage = empty_village();
    let ids = [(); 8].map(|()| stage.join(&newcomer(None, &[])).unwrap());
    let has_home = |id: &EntityId| stage.world().link(*id, PropertyId::HOME).some().is_some();
    assert!(ids.iter().all(has_home));
    assert!(stage.holds("land_baron.alive == false"));
    stage.run(2 * DAY);
    assert!(stage.did("work").len() > 10 && stage.did("sell").len() > 5);
}

#[test]
fn a_lone_newcomer_can_still_work_and_trade() {
    let mut stage = empty_village();
    stage.join(&newcomer(None, &[])).unwrap();
    stage.run(5 * DAY);
    assert!(!stage.did("work").is_empty() && !stage.did("sell_to_pedlar").is_empty());
}

#[test]
fn a_newcomers_own_values_win_over_the_storyworlds() {
    let mut stage = empty_village();
    stage.join(&newcomer(Some("farmer3"), &[("integrity", "10"), ("land", "1")])).unwrap();
    assert!(stage.holds("farmer3.integrity == 10 and farmer3.greed == 9 and farmer3.land == 1"));
}

#[test]
fn a_faulty_newcomer_leaves_no_trace() {
    let mut stage = Stage::village(1);
    let before = serde_json::to_string(&stage.snapshot()).unwrap();
    let said = [
        newcomer(Some("farmer1"), &[]),
        newcomer(Some("eve"), &[("land_owned", "1, 17")]),
        newcomer(Some("eve"), &[("land", "40")]),
        newcomer(Some("shop"), &[]),
    ]
    .map(|faulty| stage.join(&faulty).unwrap_err().to_string());
    assert_eq!(
        said[..3],
        [
            "farmer1: the id `farmer1` is already in the world",
            "inspector: `17` already belongs to `farmer1`",
            "inspector: 40 are asked for, but only 34 are spare",
        ]
    );
    assert_eq!(serde_json::to_string(&stage.snapshot()).unwrap(), before);
}

#[test]
fn a_friendship_can_name_someone_who_joins_later() {
    let mut stage = empty_village();
    let eve = stage.join(&newcomer(Some("eve"), &[("friendship.adam", "9")])).unwrap();
    assert_eq!(stage.world().strangers().len(), 1);
    let adam = stage.join(&newcomer(Some("Adam"), &[])).unwrap();
    assert_eq!(
        stage.world().fact(stage.fact_named(eve, "friendship", Some(adam)).unwrap()),
        9 * ONE
    );
    assert!(stage.world().strangers().is_empty());
}

#[test]
fn one_who_leaves_gives_up_its_land_and_is_never_mistaken_for_a_successor() {
    let mut stage = Stage::village(1);
    let eve = stage.join(&newcomer(Some("eve"), &[("land_owned", "1, 2")])).unwrap();
    stage.run(HOUR).remove(eve).unwrap();
    assert!(stage.holds("plot1.owner == land_baron"));
    let zoe = stage.join(&newcomer(Some("zoe"), &[])).unwrap();
    assert!(zoe != eve && stage.world().entity(eve).is_none() && stage.mind(eve).is_none());
}

#[test]
fn a_game_can_plan_with_no_storyworld() {
    let action = |name: &str, needs: &str, does: &str| FreeformAction {
        name: name.into(),
        cost: 1,
        needs: needs.into(),
        does: does.into(),
    };
    let mut task = FreeformTask {
        state: vec![("crops".into(), Kind::Number, 0), ("gold".into(), Kind::Number, 0)],
        goal: "gold >= 20".into(),
        actions: vec![
            action("work", "", "crops += 1"),
            action("sell", "crops >= 1", "crops -= 1; gold += 10"),
        ],
    };
    let found = wagtongue_plan::goap(&task.compile().unwrap(), 100).outcome;
    assert!(matches!(found, wagtongue_plan::Outcome::Found(plan) if plan.cost == 4));
    task.goal = "glod >= 20".into();
    assert_eq!(
        task.compile().unwrap_err().to_string(),
        "goal: unknown name `glod`; did you mean `gold`?"
    );
}
