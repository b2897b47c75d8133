//! Counted objectives, what only the game supplies, and chains of quests.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

const BEACH: &str = r#"
    <good name="fish" external="true"/> <flag name="lit" of="world" external="true"/>
    <quests pause="0"/>
    <place id="beach"/> <character id="will" name="Will" place="beach"/>
    <character id="hero" type="player" place="beach"/>
    <quest name="supper" giver="will" hours="never" again="never">
      <objective has="player.fish" of="3">catch fish</objective>
      <objective has="world.lit">light the fire</objective>
      <does>player.fish -= 3; giver.fish += 3</does>
    </quest>"#;

const SEQUEL: &str = r#"<quest name="feast" giver="will" after="supper"><objective has="player.fish - now(player.fish)" of="2">catch more</objective></quest>"#;

fn accepted(declarations: &str) -> (Stage, QuestId) {
    let mut stage = Stage::new(declarations);
    let (player, will) = (stage.add_player(), stage.id("will"));
    let id = stage.offer_best_quest(will, player).unwrap().id;
    stage.accept_quest(id).unwrap();
    (stage, id)
}

fn log(stage: &Stage, quest: &Quest) -> Vec<(String, bool, Option<[i64; 2]>)> {
    let line = |it: Objective| {
        (stage.world().words(&it.label), it.is_done, it.count.map(|it| it.map(|it| it / ONE)))
    };
    stage.objectives(quest).into_iter().map(line).collect()
}

#[test]
fn progress_follows_the_games_facts_with_no_tick() {
    let (mut stage, id) = accepted(BEACH);
    stage.take_notices();
    stage.set("hero.fish", "2");
    assert!(stage.take_notices().iter().any(|it| matches!(it, Notice::Progressed(_))));
    let lines = [
        ("catch fish", false, Some([2, 3])),
        ("light the fire", false, None),
        ("report back to Will", false, None),
    ];
    assert_eq!(log(&stage, &stage.quests()[0]), lines.map(|(a, b, c)| (a.to_owned(), b, c)));
    assert!(stage.complete_quest(id).is_err());

    stage.set("hero.fish", "5").set("world.lit", "true");
    assert!(stage.quests()[0].is_marked_ready());
    let done = stage.complete_quest(id).unwrap();
    assert!(stage.holds("hero.fish == 2"));
    assert_eq!(log(&stage, &done)[0], ("catch fish".into(), true, Some([3, 3])));
}

#[test]
fn a_quest_with_no_deadline_stays_open() {
    let (mut stage, _) = accepted(BEACH);
    assert_eq!(stage.run(3 * DAY).quests()[0].due(), None);
}

#[test]
fn a_good_that_only_the_game_supplies_can_be_asked_for() {
    let plain = r#"<good name="fish" external="true"/><character id="will"/>
        <quest name="three_fish" giver="will"><needs>player.fish >= 3</needs><does>player.fish -= 3; giver.fish += 3</does></quest>"#;
    let (mut stage, id) = accepted(plain);
    assert_eq!(stage.run(5 * HOUR).routes(id), ["hand_over"]);
    let (stage, id) = accepted(&format!(
        r#"{plain}<action name="angle" by="player"><does>actor.fish += 3</does></action>"#
    ));
    assert_eq!(stage.routes(id), ["angle hand_over"]);

    let mut stage = Stage::new(&plain.replace(r#" external="true""#, ""));
    let (player, will) = (stage.add_player(), stage.id("will"));
    assert_eq!(stage.offer_best_quest(will, player), None);
}

fn offers(stage: &Stage) -> Vec<&str> {
    let offers = stage.possible_quests(stage.id("will"), stage.id("hero"));
    offers.map(|quest| stage.rules().quests.name(quest.rule)).collect()
}

#[test]
fn a_sequel_waits_until_the_earlier_quest_is_done() {
    let asks = SEQUEL.replace(r#" after="supper">"#, "><when>done(player, supper)</when>");
    for sequel in [SEQUEL, &asks] {
        let (mut stage, id) = accepted(&format!("{sequel}{BEACH}"));
        let mut abandoned = Stage::of(stage.clone());
        abandoned.abandon_quest(id).unwrap();
        assert!(offers(&abandoned).is_empty());
        stage.set("hero.fish", "3").set("world.lit", "true").complete_quest(id).unwrap();
        assert_eq!(offers(&stage), ["feast"]);
    }
    assert!(load(SEQUEL).unwrap_err().to_string().contains("unknown quest `supper`"));
}

#[test]
fn a_sequel_that_an_update_adds_knows_what_an_older_save_has_done() {
    let (mut stage, id) = accepted(BEACH);
    stage.set("hero.fish", "3").set("world.lit", "true").complete_quest(id).unwrap();
    let updated = Arc::new(load(&format!("{BEACH}{SEQUEL}")).unwrap());
    let loaded = Simulation::load(&stage.save(&Scene::default()).unwrap(), updated).unwrap();
    assert_eq!(offers(&Stage::of(loaded.simulation)), ["feast"]);
}

#[test]
fn a_quest_that_is_sure_to_meet_a_refusal_is_not_offered() {
    let mut stage = Stage::new(
        r#"<good name="nails"/><flag name="cross" private="true"/>
        <character id="will"/><character id="smith" cross="true"/><character id="hero" type="player"/>
        <action name="buy" by="player"><role name="seller" is="smith"/><consent>not seller.cross</consent><does>actor.nails += 1</does></action>
        <quest name="nails" giver="will"><needs>player.nails > 0</needs></quest>"#,
    );
    stage.add_player();
    assert!(offers(&stage).is_empty());
    assert_eq!(offers(stage.set("smith.cross", "false")), ["nails"]);
}

#[test]
fn nobody_is_sent_to_find_a_thief_whom_nobody_saw() {
    for (noticed, expected) in [("self == wit", vec!["find"]), ("false", vec![])] {
        let mut stage = Stage::new(&format!(
            r#"<good name="gold"/><place id="inn"/><character id="hero" type="player"/>
            <character id="will" place="inn" gold="9"/><character id="wit" place="inn"/><character id="thief" place="inn"/>
            <action name="steal" at="victim"><role name="victim"/><does>victim.gold -= 1; actor.gold += 1</does></action>
            <news name="theft" about="steal"><noticed>{noticed}</noticed><secret>self == actor</secret><says>{{actor}} stole</says></news>
            <quest name="find" giver="will"><story about="theft" needs-witness="true"/><when>culprit == nobody</when></quest>"#
        ));
        let (thief, will) = (stage.id("thief"), stage.id("will"));
        stage.report(thief, "steal", &[("victim", will)], true).unwrap();
        stage.add_player();
        assert_eq!(offers(&stage), expected);
    }
}

#[test]
fn nobody_is_counted_on_to_hand_the_player_what_the_game_supplies() {
    let (mut stage, id) = accepted(
        r#"<include library="stock"/> <quests pause="0"/> <place id="quay"/> <object id="oyster" type="kind"/>
        <character id="will" place="quay" stock="oyster 3"/> <character id="maren" place="quay" stock="oyster 3"/>
        <character id="hero" type="player" place="quay"/>
        <quest name="dig" giver="will" hours="never">
          <objective has="stock(player, oyster)" of="3">dig oysters</objective>
          <does>stock(player, oyster) -= 3; stock(giver, oyster) += 3</does>
        </quest>"#,
    );
    assert_eq!(stage.run(5 * HOUR).routes(id), ["hand_over"]);
    assert!(stage.holds("stock(hero, oyster) == 0"));
}

#[test]
fn a_sequel_does_not_wait_out_the_givers_pause_and_says_what_it_follows() {
    let other = r#"<quest name="chore" giver="will" priority="0"><objective has="player.fish" of="9">fish</objective></quest>"#;
    let (mut stage, id) = accepted(&format!("{}{SEQUEL}{other}", BEACH.replace("pause=\"0\"", "")));
    let feast = stage.rules().quests.find("feast").unwrap();
    assert_eq!(stage.why_not_offered(feast, stage.id("hero")), "it comes after supper");
    stage.set("hero.fish", "3").set("world.lit", "true").complete_quest(id).unwrap();
    assert_eq!(offers(&stage), ["feast"]);
}
