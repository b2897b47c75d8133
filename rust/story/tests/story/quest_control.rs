//! What an author can do to keep quests in hand.

use wagtongue_story::*;

use crate::stage::*;

const WOLVES: &str = r#"
    <good name="gold"/> <number name="wolves" of="world" default="3"/> <place id="inn"/>
    <character id="ann" gold="50"/> <character id="bob" gold="50"/> <character id="cid" gold="5"/>
    <character id="player" type="player"/>
    <action name="slay" by="player, character"><role name="victim"/><does>victim.alive = false</does></action>
    <goal name="be_rid" by=""><role name="enemy"/><wants>not enemy.alive</wants></goal>"#;

fn stage(more: &str) -> Stage {
    let mut stage = Stage::new(&format!("{WOLVES}{more}"));
    stage.add_player();
    stage
}

fn offer(stage: &mut Stage, giver: &str) -> Option<Quest> {
    let [giver, player] = [giver, "player"].map(|key| stage.id(key));
    stage.interact(giver, player).unwrap().quest
}

fn cull(attributes: &str) -> String {
    format!(
        r#"<quest name="cull" {attributes}><needs>world.wolves &lt; now(world.wolves)</needs>
           <reward good="gold">20</reward></quest>"#
    )
}

fn do_it(stage: &mut Stage, giver: &str) {
    let id = offer(stage, giver).unwrap().id;
    stage.accept_quest(id).unwrap();
    stage.run(HOUR).set("world.wolves", "world.wolves - 1").complete_quest(id).unwrap();
}

#[test]
fn a_fixed_quest_can_rest_on_facts_that_only_the_game_changes() {
    let mut stage = stage(&cull(r#"giver="ann""#));
    assert!(offer(&mut stage, "bob").is_none());
    do_it(&mut stage, "ann");
    assert!(stage.holds("ann.gold == 30 and player.gold == 20"));
}

#[test]
fn nobody_promises_a_reward_that_they_do_not_have() {
    let mut stage = stage(&cull(""));
    assert!(offer(&mut stage, "cid").is_none() && offer(&mut stage, "bob").is_some());
}

#[test]
fn a_quest_comes_round_again_only_when_its_author_says() {
    for (again, later, from_another) in [("5", true, true), ("never", false, false)] {
        let mut stage = stage(&cull(&format!(r#"again="{again}""#)));
        do_it(&mut stage, "ann");
        assert!(offer(stage.run(4 * HOUR), "ann").is_none());
        assert_eq!(offer(stage.run(2 * HOUR), "ann").is_some(), later);
        assert_eq!(offer(&mut stage, "bob").is_some(), from_another);
    }
}

#[test]
fn no_more_quests_are_open_than_the_cap_unless_the_game_insists() {
    let mut stage = stage(&format!(r#"{}<quests open="1"/>"#, cull("")));
    assert!(offer(&mut stage, "ann").is_some() && offer(&mut stage, "bob").is_none());
    let [bob, player] = ["bob", "player"].map(|key| stage.id(key));
    assert!(stage.offer_quest(bob, player, "cull", &[]).is_ok());
}

#[test]
fn a_quest_holds_no_more_routes_than_the_cap() {
    let ways =
        (1..=9).map(|n| format!(r#"<action name="way{n}"><does>world.wolves = 0</does></action>"#));
    for (cap, expected) in
        [("", 6), (r#"<quests routes="2"/>"#, 2), (r#"<quests routes="16"/>"#, 9)]
    {
        let mut stage = stage(&format!("{}{}{cap}", String::from_iter(ways.clone()), cull("")));
        assert_eq!(offer(&mut stage, "ann").unwrap().routes.len(), expected);
    }
}

#[test]
fn no_route_has_an_action_that_it_could_do_without() {
    let rules = r#"<number name="edge" max="1"/>
        <action name="sharpen"><does>actor.edge = 1</does></action>
        <action name="hack" seconds="9"><does>world.wolves -= 1 + 2 * actor.edge</does></action>
        <quest name="cull"><needs>world.wolves &lt;= 0</needs></quest>"#;
    let mut stage = stage(rules);
    let id = offer(&mut stage, "ann").unwrap().id;
    assert_eq!(stage.routes(id), ["hack hack hack"]);
}

#[test]
fn someone_off_limits_neither_gives_a_quest_nor_features_in_one() {
    let mut stage =
        stage(r#"<quest name="hit" action="slay"><role name="victim" candidates="9"/></quest>"#);
    stage.set("ann.off_limits", "true");
    assert!(offer(&mut stage, "ann").is_none());
    let quest = offer(&mut stage, "bob").unwrap();
    assert_eq!(Vec::from_iter(quest.roles(stage.world())), [("victim", stage.id("cid"))]);
}

#[test]
fn an_immortal_is_not_plotted_against_and_survives_anyway() {
    let mut stage = stage("");
    let [ann, bob, cid] = ["ann", "bob", "cid"].map(|key| stage.id(key));
    stage.set("bob.immortal", "true");
    [bob, cid]
        .into_iter()
        .for_each(|enemy| stage.give_goal(ann, "be_rid", &[("enemy", enemy)]).unwrap());
    assert!(stage.run(HOUR).holds("bob.alive and not cid.alive") && stage.did("slay").len() == 1);
    stage.begin("player", "inn", "slay", &[("victim", "bob")]).unwrap();
    assert!(stage.run(HOUR).did("slay").len() == 2 && stage.report_death(bob, None).is_err());
    assert!(
        stage.set_fact(Fact::of(bob, PropertyId::ALIVE), 0).is_err() && stage.holds("bob.alive")
    );
}

#[test]
fn routes_go_by_what_the_giver_believes_until_the_player_finds_out() {
    let mut stage = stage(
        r#"<flag name="stocked" of="place" private="true" assume="true"/> <good name="bread"/>
        <action name="raid" at="inn"><needs>inn.stocked</needs><does>actor.bread += 1</does></action>
        <quest name="bread"><does>player.bread -= 1; giver.bread += 1</does></quest>"#,
    );
    let id = offer(&mut stage, "ann").unwrap().id;
    stage.accept_quest(id).unwrap();
    assert_eq!(stage.run(2 * HOUR).routes(id), ["raid hand_over"]);
    assert!(stage.begin("player", "inn", "raid", &[]).is_err());
    assert_eq!(stage.quest(id).state, QuestState::Impossible);
}
