//! The village's quests that come of beliefs.

use wagtongue_story::*;

use crate::stage::*;

/// Corvin robs Freya, and only the hunter sees it. Everyone then stands still.
fn after_a_theft() -> (Stage, EventId) {
    let mut stage = Stage::village(1);
    for id in stage.world().all(TypeId::CHARACTER).to_vec() {
        stage.set_held(id, true).unwrap();
    }
    stage.add_player();
    let [thief, victim, witness] = ["farmer3", "blacksmith", "hunter"].map(|key| stage.id(key));
    stage.run(3 * HOUR).set_watchers(thief, Some(vec![witness])).unwrap();
    let theft = stage.report(thief, "steal", &[("victim", victim)], true).unwrap();
    (stage, theft)
}

fn tell(stage: &mut Stage, teller: &str, listener: &str, theft: EventId, culprit: &str) {
    let [teller, listener, culprit] = [teller, listener, culprit].map(|key| stage.id(key));
    stage.tell(teller, listener, &Allegation::Blame(theft, culprit)).unwrap();
}

fn accept(stage: &mut Stage, giver: &str, name: &str) -> Quest {
    let [giver, player] = [giver, "player"].map(|key| stage.id(key));
    let offers: Vec<_> = stage.possible_quests(giver, player).collect();
    assert!(offers.iter().any(|quest| stage.rules().quests.name(quest.rule) == name), "{offers:?}");
    let id = stage.offer_quest(giver, player, name, &[]).unwrap().id;
    stage.accept_quest(id).unwrap()
}

fn ask(stage: &mut Stage, who: EntityId, theft: EventId) {
    let player = stage.id("player");
    stage.ask(who, player, Question::Event(theft), false).unwrap();
    stage.run(1);
}

fn hand_in(stage: &mut Stage, quest: &Quest) -> String {
    let talk = stage.interact(quest.giver, quest.player).unwrap();
    assert_eq!(talk.kind, "quest_completed");
    stage.world().words(&talk.phrase)
}

#[test]
fn a_wronged_villager_asks_for_the_thief_to_be_found() {
    let (mut stage, theft) = after_a_theft();
    let quest = accept(&mut stage, "blacksmith", "find_the_thief");
    assert_eq!(stage.world().words(&quest.reason), "Freya was robbed, and saw nobody.");
    assert_eq!(stage.routes(quest.id), ["ask tell"]);
    let hunter = stage.id("hunter");
    ask(&mut stage, hunter, theft);
    assert_eq!(stage.routes(quest.id), ["tell"]);
    let before = stage.number("blacksmith.gold");
    tell(&mut stage, "player", "blacksmith", theft, "farmer3");
    hand_in(&mut stage, &quest);
    let now = stage.quest(quest.id);
    let last = stage.objectives(&now).pop().unwrap();
    assert_eq!(stage.world().words(&last.label), "tell Freya that Corvin stole from her");
    assert_eq!(
        (stage.number("player.gold"), stage.number("blacksmith.gold")),
        (140.0, before - 20.0)
    );
}

#[test]
fn the_search_is_overtaken_by_a_witness_and_impossible_without_one() {
    let (mut stage, theft) = after_a_theft();
    let quest = accept(&mut stage, "blacksmith", "find_the_thief");
    tell(&mut stage, "hunter", "blacksmith", theft, "farmer3");
    assert_eq!(stage.quest(quest.id).state, QuestState::Overtaken);

    let (mut stage, theft) = after_a_theft();
    let quest = accept(&mut stage, "blacksmith", "find_the_thief");
    stage.set("hunter.alive", "false").set("farmer3.alive", "false").run(HOUR);
    for _ in 0..7 {
        let Leg::Ask(next) = stage.quests()[0].routes[0].legs[0] else { panic!("no question") };
        ask(&mut stage, next, theft);
    }
    assert_eq!(stage.quest(quest.id).state, QuestState::Impossible);
}

/// Corvin has put the blame on Ada, to someone who trusts the player more than him.
fn frame_ada(stage: &mut Stage, theft: EventId, dupe: &str) {
    stage
        .set(&format!("{dupe}.trust.player"), "10")
        .set(&format!("{dupe}.friendship.player"), "10");
    stage.set("player.trust.hunter", "10").set("player.friendship.hunter", "10");
    tell(stage, "farmer3", dupe, theft, "farmer1");
}

fn bring_the_truth(stage: &mut Stage, theft: EventId, judge: &str) {
    let hunter = stage.id("hunter");
    ask(stage, hunter, theft);
    tell(stage, "player", judge, theft, "farmer3");
}

#[test]
fn revenge_on_the_wrong_person_is_ended_by_proving_the_rumour_false() {
    let (mut stage, theft) = after_a_theft();
    stage.set("blacksmith.aggressiveness", "8").set("blacksmith.friendship.farmer1", "4");
    frame_ada(&mut stage, theft, "blacksmith");
    let quest = accept(&mut stage, "blacksmith", "settle_a_score");
    assert_eq!(stage.world().words(&quest.title), "Give Ada a beating");
    let routes = stage.routes(quest.id);
    assert!(
        routes.contains(&"buy_weapon attack".into()) && routes.contains(&"ask tell".into()),
        "{routes:?}"
    );
    bring_the_truth(&mut stage, theft, "blacksmith");
    assert!(
        hand_in(&mut stage, &quest).starts_with("Not Ada, then?")
            && stage.holds("farmer1.health == 100")
    );
}

#[test]
fn revenge_waits_for_a_culprit_who_is_in_jail() {
    let (mut stage, theft) = after_a_theft();
    tell(stage.set("blacksmith.integrity", "5"), "hunter", "blacksmith", theft, "farmer3");
    let quest = accept(&mut stage, "blacksmith", "steal_it_back");
    stage.set("farmer3.jailed_until", "time + 20").run(2 * HOUR);
    assert!(stage.routes(quest.id).contains(&"steal hand_over".into()));
}

#[test]
fn a_prisoners_friend_asks_for_their_name_to_be_cleared() {
    let (mut stage, theft) = after_a_theft();
    frame_ada(&mut stage, theft, "sheriff");
    tell(&mut stage, "farmer3", "farmer2", theft, "farmer1");
    let sheriff = stage.id("sheriff");
    stage.set_goals(sheriff, &["earn_a_bounty", "right_a_wrong"]).unwrap();
    stage.set_held(sheriff, false).unwrap();
    stage.run_until(DAY, |stage| stage.holds("is_jailed(farmer1)"));
    let quest = accept(stage.set("farmer2.friendship.farmer1", "9"), "farmer2", "clear_a_name");
    bring_the_truth(&mut stage, theft, "sheriff");
    hand_in(&mut stage, &quest);
    stage.run_until(6 * HOUR, |stage| !stage.did("release").is_empty());
}
