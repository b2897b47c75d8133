//! Talking to villagers, and the quests that come of it.

use std::collections::{BTreeMap, BTreeSet};

use wagtongue_story::*;

use crate::stage::*;

/// The village at opening time, with everyone standing still at home.
fn village() -> (Stage, EntityId) {
    let mut stage = Stage::village(1);
    for id in stage.world().all(TypeId::CHARACTER).to_vec() {
        stage.set_held(id, true).unwrap();
    }
    let player = stage.add_player();
    stage.run(3 * HOUR);
    (stage, player)
}

fn talk(stage: &mut Stage, who: &str) -> Conversation {
    let [who, player] = [who, "player"].map(|key| stage.id(key));
    stage.interact(who, player).unwrap()
}

fn offer(stage: &mut Stage, giver: &str, goal: &str) -> Quest {
    let id = stage.id(giver);
    stage.set_goals(id, &[goal]).unwrap();
    talk(stage, giver).quest.expect("an offer")
}

#[test]
fn a_fetch_quest_pays_from_the_givers_pocket_and_warms_the_giver() {
    let (mut stage, player) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    assert_eq!(stage.world().words(&quest.title), "Bring 30 seeds to Ada");
    stage.accept_quest(quest.id).unwrap();
    assert_eq!(talk(&mut stage, "farmer1").kind, "quest_reminder");
    assert!(stage.complete_quest(quest.id).is_err());

    stage.set("player.place", "shop").perform(player, "buy_seeds", &[]).unwrap();
    stage.run(4 * SECOND);
    assert_eq!(talk(&mut stage, "farmer1").kind, "quest_completed");
    assert!(stage.holds(
        "player.gold == 130 and player.seeds == 0 and farmer1.gold == 125 and farmer1.seeds == 60"
    ));
    assert!(
        stage.holds("friendship(farmer1, player) > 6 and player.repute > 5")
            && stage.quests().is_empty()
    );
}

#[test]
fn a_delivery_is_handed_to_the_player_and_completed_at_the_buyer() {
    let (mut stage, _) = village();
    let quest = offer(&mut stage, "farmer1", "more_gold");
    stage.accept_quest(quest.id).unwrap();
    assert!(stage.holds("player.product == 40 and farmer1.product == 20"));
    assert_eq!(talk(&mut stage, "farmer1").kind, "quest_reminder");
    assert_eq!(talk(&mut stage, "shopkeeper").kind, "quest_completed");
    assert!(stage.holds("player.product == 0 and player.gold == 130 and farmer1.gold == 170"));
}

fn kill_quest() -> (Stage, EntityId, Quest) {
    let (mut stage, player) = village();
    stage.set("farmer3.happiness", "1").set("farmer3.friendship.land_baron", "5");
    let quest = offer(&mut stage, "farmer3", "kill_enemy");
    assert_eq!(stage.world().words(&quest.title), "Kill Bram");
    stage.accept_quest(quest.id).unwrap();
    (stage, player, quest)
}

#[test]
fn a_kill_quest_is_done_with_a_weapon() {
    let (mut stage, player, _) = kill_quest();
    let victim = [("target", stage.id("farmer2"))];
    stage.set("player.place", "farmer2.place");
    assert_eq!(
        stage.perform(player, "attack", &victim),
        Err(Rejected::NotNow("the stranger had no weapon".into()))
    );
    stage.set("player.weapon", "1");
    for _ in 0..3 {
        stage.perform(player, "attack", &victim).unwrap();
        stage.run(3 * SECOND);
    }
    assert_eq!(talk(&mut stage, "farmer3").kind, "quest_completed");
    assert!(stage.holds("player.gold == 220"));
}

#[test]
fn a_quest_that_ends_undone_says_how() {
    type Mishap = fn(&mut Stage, QuestId);
    let murder: Mishap = |stage, _| {
        let [victim, killer] = ["farmer2", "farmer4"].map(|key| stage.id(key));
        stage.report_death(victim, Some(killer)).unwrap();
    };
    let mishaps: [(Mishap, QuestState, &str, bool); 5] = [
        (murder, QuestState::Overtaken, "Dilly got there first", false),
        (
            |stage, _| _ = stage.set("farmer3.alive", "false"),
            QuestState::Impossible,
            "he was dead",
            false,
        ),
        (
            |stage, _| _ = stage.set("farmer2.immortal", "true").run(HOUR),
            QuestState::Impossible,
            "there was no way left to do it",
            false,
        ),
        (|stage, _| _ = stage.run(2 * DAY), QuestState::Expired, "time ran out", true),
        (|stage, id| _ = stage.abandon_quest(id), QuestState::Abandoned, "it was abandoned", true),
    ];
    for (mishap, state, why, is_blamed) in mishaps {
        let (mut stage, _, quest) = kill_quest();
        mishap(&mut stage, quest.id);
        assert_eq!(stage.quest(quest.id).state, state);
        let story = stage.story();
        assert!(
            story.iter().any(|line| line.ends_with(&format!("as {why}: Kill Bram."))),
            "{story:?}"
        );
        assert!(stage.quests().is_empty());
        assert_eq!(stage.holds("friendship(farmer3, player) < 5"), is_blamed);
    }
}

#[test]
fn routes_hold_at_night_and_close_on_a_refusal() {
    let (mut stage, _) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    stage.accept_quest(quest.id).unwrap();
    let routes = |stage: &Stage| BTreeSet::from_iter(stage.routes(quest.id));
    let all = ["buy_from_pedlar", "buy_seeds", "steal_seeds"].map(|it| format!("{it} hand_over"));
    assert_eq!(routes(&stage), BTreeSet::from(all.clone()));
    stage
        .set("shopkeeper.friendship.player", "0")
        .begin("player", "shop", "buy_seeds", &[])
        .unwrap();
    stage.run(15 * HOUR);
    assert!(stage.holds("is_night"));
    let open = &stage.quests()[0];
    let sellers =
        open.routes.iter().filter(|route| route.legs[0].name(stage.rules()) == "buy_seeds");
    let sellers =
        sellers.map(|route| route.legs[0].destination(stage.world(), open.player).unwrap());
    assert!(sellers.into_iter().all(|seller| seller != stage.id("shopkeeper")));
    assert!(routes(&stage).contains(&all[0]) && stage.count(EventKind::Refused) == 1);
}

#[test]
fn a_quest_waits_for_a_giver_who_is_off_stage() {
    let (mut stage, player) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    stage.accept_quest(quest.id).unwrap();
    stage.take_offstage(quest.giver).unwrap();
    assert_eq!(stage.run(3 * HOUR).routes(quest.id).len(), 3);

    stage.set("player.place", "shop").perform(player, "buy_seeds", &[]).unwrap();
    stage.run(4 * SECOND).set("farmer1.place", "shop");
    assert_eq!(talk(&mut stage, "farmer1").kind, "quest_completed");
}

#[test]
fn routes_outlast_a_long_walk() {
    let (mut stage, player) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    stage.accept_quest(quest.id).unwrap();
    let forest = stage.set("player.speed", "0.5").id("forest");
    stage.perform(player, "go", &[("destination", forest)]).unwrap();
    assert!(stage.run(3 * HOUR).holds("player.place == nobody"));
    assert_eq!(stage.routes(quest.id).len(), 3);
}

#[test]
fn no_route_goes_through_the_givers_own_larder() {
    let (mut stage, _) = village();
    let quest = offer(&mut stage, "farmer2", "more_product");
    let first_stops =
        quest.routes.iter().map(|it| it.legs[0].destination(stage.world(), quest.player));
    assert!(
        quest.routes.len() > 1 && first_stops.into_iter().all(|stop| stop != Some(quest.giver))
    );
}

#[test]
fn an_automatic_player_completes_eight_kinds_and_is_only_offered_what_can_be_done() {
    let (mut kinds, mut endings) = (BTreeMap::new(), BTreeMap::new());
    for seed in 1..=100 {
        let mut stage = Stage::village(seed);
        let mut player = AutoPlayer::join(&mut stage).unwrap();
        for _ in 0..6 * DAY {
            player.play(&mut stage);
            let fresh = stage.take_notices();
            for notice in &fresh {
                if let Notice::Quest(quest) = notice
                    && quest.state == QuestState::Offered
                {
                    assert!(!quest.routes.is_empty());
                    assert!(
                        quest.routes.iter().all(|it| stage.route_holds(quest, it)),
                        "{seed}: {quest:?}"
                    );
                }
            }
            stage.tick();
            for notice in fresh.into_iter().chain(stage.take_notices()) {
                let Notice::Quest(quest) = notice else { continue };
                let rule = &stage.rules().quests[quest.rule];
                *endings
                    .entry((stage.rules().quests.name(quest.rule).to_owned(), quest.state.name()))
                    .or_insert(0) += 1;
                // There is always a pedlar or a pocket to get these from.
                let is_alive = |who| stage.world().is_alive(who);
                if rule.kind == "fetch" && is_alive(quest.giver) && is_alive(quest.player) {
                    assert_ne!(quest.state, QuestState::Impossible, "{seed}: {quest:?}");
                }
                if quest.state == QuestState::Done {
                    *kinds.entry((rule.motive.clone(), rule.kind.clone())).or_insert(0) += 1;
                }
            }
            let is_doable =
                |quest: &Quest| !quest.routes.is_empty() || quest.is_ready(stage.world());
            assert!(stage.quests().iter().all(is_doable), "{seed}: {:?}", stage.quests());
        }
    }
    println!("{endings:?}");
    assert!(kinds.len() >= 8, "{kinds:?}");
}

#[test]
fn declining_cools_the_giver_who_does_not_ask_again_at_once() {
    let (mut stage, _) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    stage.decline_quest(quest.id).unwrap();
    assert!(
        stage.holds("friendship(farmer1, player) < 5") && stage.accept_quest(quest.id).is_err()
    );
    assert_eq!(talk(&mut stage, "farmer1").kind, "information");
}

#[test]
fn a_giver_leaves_the_goal_to_the_player() {
    let (mut stage, _) = village();
    let quest = offer(&mut stage, "farmer1", "more_seeds");
    stage.accept_quest(quest.id).unwrap();
    stage.set_held(quest.giver, false).unwrap();
    assert!(stage.run(5 * HOUR).holds("farmer1.seeds == 30"));
    stage.abandon_quest(quest.id).unwrap();
    assert!(stage.run(3 * HOUR).holds("farmer1.seeds == 60"));
}

#[test]
fn friendship_decides_which_jobs_are_offered() {
    let (mut stage, _) = village();
    let ada = stage.id("farmer1");
    stage.set("farmer1.friendship.player", "4").set_goals(ada, &["more_gold"]).unwrap();
    assert!(talk(&mut stage, "farmer1").quest.is_none());
    assert_eq!(offer(&mut stage, "farmer1", "more_seeds").state, QuestState::Offered);
}

#[test]
fn the_mood_score_decides_how_a_busy_villager_takes_an_interruption() {
    for (greed, instability, mood, kind) in
        [("3", "4", 2000, "quest_offer"), ("9", "7", 0, "information")]
    {
        let (mut stage, _) = village();
        stage.set("farmer1.greed", greed).set("farmer1.emotional_instability", instability);
        let ada = stage.id("farmer1");
        stage.set_held(ada, false).unwrap();
        let conversation = talk(stage.run(1), "farmer1");
        assert_eq!(
            (conversation.was_busy, conversation.mood, &conversation.kind[..]),
            (true, mood, kind)
        );
    }
    let (mut stage, _) = village();
    let corvin = stage.id("farmer3");
    stage.set_held(corvin, false).unwrap();
    assert_eq!(talk(stage.run(1), "farmer3").kind, "annoyed");
    assert_eq!(stage.number("friendship(farmer3, player)"), 5.0 - 0.5 * 1.3);
}

#[test]
fn the_hunter_trains_only_a_player_of_good_repute() {
    for (repute, trained) in [("5", 0.0), ("6", 1.0)] {
        let (mut stage, player) = village();
        stage.set("player.repute", repute).set("player.place", "lodge");
        stage.perform(player, "train", &[]).unwrap();
        assert_eq!(stage.run(5 * SECOND).number("player.trained"), trained);
    }
}

#[test]
fn the_drunk_tells_what_he_knows() {
    let (mut stage, _) = village();
    let said: Vec<_> = (0..20).map(|_| talk(&mut stage, "drunk").phrase).collect();
    let said: Vec<_> = said.iter().map(|phrase| stage.world().words(phrase)).collect();
    assert!(said.iter().any(|line| line.contains("owes 32 gold in tax")), "{said:?}");
}

#[test]
fn an_automatic_player_is_asked_to_kill_in_an_ordinary_month_and_does_it() {
    let kills_for_pay = |seed| {
        let mut stage = Stage::village(seed);
        let mut player = AutoPlayer::join(&mut stage).unwrap();
        (0..30 * DAY).any(|_| {
            player.play(&mut stage);
            stage.tick();
            stage.take_notices().iter().any(|notice| {
                matches!(notice, Notice::Quest(quest) if quest.state == QuestState::Done
                    && stage.rules().quests[quest.rule].kind == "kill")
            })
        })
    };
    assert!((120..150).any(kills_for_pay));
}

#[test]
fn a_route_moves_on_as_soon_as_its_door_is_unlocked() {
    let mut stage = Stage::new(
        r#"<flag name="locked" of="object"/><good name="stamp"/><place id="yard"/>
        <place id="vault" zone="in" x="5"/><character id="gil" place="yard"/>
        <passage id="d" from-x="10" to="in" needs="not d.locked" locked="true"/>
        <action name="unlock" by="player" at="d"><does>d.locked = false</does></action>
        <action name="get" by="player" at="vault"><does>actor.stamp += 1</does></action>
        <quest name="fetch" giver="gil" again="never"><does>player.stamp -= 1</does></quest>"#,
    );
    let (mut player, mut deeds) = (AutoPlayer::join(&mut stage).unwrap(), Vec::new());
    for _ in 0..DAY {
        player.play(&mut stage);
        let ended = stage.take_notices().into_iter().filter_map(|notice| match notice {
            Notice::StepEnded(step, StepOutcome::Succeeded) => Some(step.bound_action.action),
            _ => None,
        });
        deeds.extend(ended.filter(|action| !action.is_built_in()));
        stage.tick();
    }
    let names: Vec<_> = deeds.iter().map(|&it| stage.rules().actions.name(it)).collect();
    assert_eq!(names, ["unlock", "get"]);
}
