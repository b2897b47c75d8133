//! What is remembered of those who have left, and of quests that have ended.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::Stage;

const INN: &str = r#"
    <flag name="broken" of="object"/> <place id="inn"/> <object id="mill" place="inn" broken="true"/>
    <character id="vera" place="inn"/> <character id="bandit" place="inn"/>
    <action name="steal" by=""/>
    <action name="kick" by="player" at="mill"><does>mill.broken = false</does></action>
    <news name="theft" about="steal"><says>{actor} stole</says></news>
    <quest name="mend" giver="vera">
      <when>mill.broken</when><needs>not mill.broken</needs><says>Help</says>
    </quest>"#;

fn reloaded(stage: &Stage) -> Stage {
    let save = stage.save(&Scene::default()).unwrap();
    Stage::of(Simulation::load(&save, Arc::clone(stage.rules())).unwrap().simulation)
}

fn passer_by(stage: &mut Stage, name: &str) -> EntityId {
    let newcomer =
        Newcomer { point: Some(Point::default()), ..Newcomer::new(TypeId::CHARACTER, None) };
    let id = stage.join(&newcomer).unwrap();
    stage.rename(id, name);
    id
}

#[test]
fn what_was_removed_stays_gone_after_a_load_until_it_joins_by_itself() {
    let mut stage = Stage::new(INN);
    for id in [stage.id("bandit"), stage.id("mill")] {
        stage.remove(id).unwrap();
    }
    let mut stage = reloaded(&stage);
    stage.join_cast().unwrap();
    assert_eq!(["bandit", "mill"].map(|id| stage.world().find(id)), [None, None]);
    assert!(stage.world().was_removed("Bandit"));
    stage.join(&Newcomer::new(TypeId::CHARACTER, Some("bandit"))).unwrap();
    assert!(!stage.world().was_removed("bandit"));
}

#[test]
fn a_name_lasts_for_as_long_as_something_tells_of_it() {
    let mut stage = Stage::new(INN);
    let thief = passer_by(&mut stage, "Rolf");
    stage.report(thief, "steal", &[], false).unwrap();
    stage.remove_and_forget(thief).unwrap();
    let unnoticed: Vec<_> = (0..600)
        .map(|_| {
            let id = passer_by(&mut stage, "Ida");
            stage.remove_and_forget(id).unwrap();
            id
        })
        .collect();
    let stage = reloaded(&stage);
    let claim = stage.mind(stage.id("vera")).unwrap().memories()[0].claim.clone();
    assert_eq!(stage.world().claim_record(&claim).text, "Rolf stole");
    assert_eq!(stage.world().name(unnoticed[0]), "");
}

#[test]
fn a_players_last_hundred_ended_quests_are_saved() {
    let mut stage = Stage::new(INN);
    let (vera, player) = (stage.id("vera"), stage.add_player());
    let declined = stage.offer_quest(vera, player, "mend", &[]).unwrap();
    stage.decline_quest(declined.id).unwrap();
    assert_eq!(stage.ended_quests(), []);
    let mut abandoned = Vec::new();
    for _ in 0..103 {
        let quest = stage.offer_quest(vera, player, "mend", &[]).unwrap();
        stage.accept_quest(quest.id).unwrap();
        abandoned.push(stage.abandon_quest(quest.id).unwrap());
    }
    assert_eq!(reloaded(&stage).ended_quests(), &abandoned[3..]);
    stage.remove(player).unwrap();
    assert_eq!(stage.ended_quests(), []);
}
