//! What a wrong does to the village's people, and for how long.

use std::collections::BTreeSet;

use wagtongue_story::*;

use crate::narrator::sentences;
use crate::stage::*;

const KINDNESSES: &str =
    "give_alms share_a_meal lend_a_hand cheer_up speak_well tell_a_joke make_peace move_in";

/// Who does a favour in an event, and for whom.
fn favour(stage: &Stage, event: &Event) -> Option<[EntityId; 2]> {
    let (EventKind::Did, Topic::Action(action)) = (event.kind, event.topic) else { return None };
    match stage.rules().actions.name(action) {
        "send_friend" => Some([event.target, event.actor]),
        _ if event.patron() != event.actor => Some([event.actor, event.patron()]),
        name => KINDNESSES.split(' ').any(|it| it == name).then_some([event.actor, event.target]),
    }
}

/// It asks the mind what it believes, and not the village's own `wrongs`.
fn blames(stage: &Stage, [who, other]: [EntityId; 2], before: EventId) -> bool {
    stage.mind(who).unwrap().memories().iter().any(|memory| {
        let Claim { news, actor, target, .. } = memory.claim;
        ["theft", "assault"].contains(&stage.rules().news.name(news))
            && [actor, target] == [other, who]
            && memory.credence > 0
            && memory.cause < before
            && memory.tick + 2 * DAY >= stage.world().tick()
    })
}

/// Plays a village, and gives it with the number of favours that were checked.
fn with_no_favour_for_a_wrongdoer(seed: u64, days: u64) -> (Stage, usize) {
    let (mut stage, mut favours) = (Stage::village(seed), 0);
    stage.set_keep_journal(true);
    for _ in 0..days * DAY {
        stage.notices.clear();
        stage.run(1);
        for (event, pair) in stage.happenings().filter_map(|it| Some((it, favour(&stage, it)?))) {
            assert!(
                !blames(&stage, pair, event.id),
                "seed {seed}: {:?}",
                stage.world().record(event)
            );
            favours += 1;
        }
    }
    (stage, favours)
}

/// Gives the words in its story.
fn check_a_month(seed: u64) -> usize {
    let (stage, favours) = with_no_favour_for_a_wrongdoer(seed, 30);
    assert!(favours >= 50, "seed {seed}: {favours}");
    let told = sentences(&stage, None);
    let words = told.iter().map(|sentence| sentence.split(' ').count()).sum();
    assert!((500..=2500).contains(&words), "seed {seed}: {words} words");
    assert_eq!(BTreeSet::from_iter(&told).len(), told.len());
    words
}

#[test]
fn in_a_month_nobody_helps_one_who_has_just_wronged_them_and_its_story_is_short() {
    check_a_month(31);
}

#[test]
#[ignore = "it plays 1,500 days"]
fn so_it_is_in_fifty_villages() {
    println!("words: {:?}", Vec::from_iter((1..=50).map(check_a_month)));
}

/// Dilly robs her friend Ada, and nobody else is near.
fn robbed(witnesses: &[&str]) -> Stage {
    let mut stage = Stage::village(1);
    let [dilly, ada] = ["farmer4", "farmer1"].map(|key| stage.id(key));
    for thief in ["farmer3", "farmer4", "drunk"] {
        stage.set(&format!("{thief}.lies_low_until"), "1000");
    }
    let witnesses = witnesses.iter().map(|key| stage.id(key)).collect();
    stage.set_watchers(dilly, Some(witnesses)).unwrap();
    stage.report(dilly, "steal", &[("victim", ada)], false).unwrap();
    stage.set_watchers(dilly, None).unwrap();
    stage
}

#[test]
fn the_wronged_warn_a_friend_and_complain_once_and_time_ends_the_grudge() {
    let mut stage = robbed(&["farmer1"]);
    assert!(stage.run(2 * DAY).holds("bears_grudge(farmer1, farmer4)"));
    let by_ada =
        |action| stage.did(action).iter().filter(|it| it.actor == stage.id("farmer1")).count();
    assert_eq!([by_ada("warn"), by_ada("report")], [1, 1]);
    assert!(!stage.run(3 * DAY).holds("bears_grudge(farmer1, farmer4)"));
}

#[test]
fn the_sheriff_asks_about_only_while_he_has_no_name() {
    let mut solved = robbed(&["farmer1"]);
    solved.run(2 * DAY);
    assert_eq!(["question", "arrest", "close_case"].map(|it| solved.did(it).len()), [0, 1, 1]);
    let mut unsolved = robbed(&[]);
    assert!(unsolved.run(DAY).did("question").len() >= 2);
}

#[test]
fn a_farmer_who_is_evicted_leaves_and_a_newcomer_takes_the_house() {
    let mut stage = Stage::village(1);
    let corvin = stage.id("farmer3");
    stage.set("farmer3.convictions", "3").set("land_baron.evicts", "farmer3");
    stage.set("farmer3.lies_low_until", "1000").set("farmer4.friendship.farmer3", "5");
    stage.run_until(30 * DAY, |stage| stage.population() > 10);
    assert!(stage.holds("farmer3.land == 0") && !stage.world().is_onstage(corvin));
    let newcomer = *stage.world().all(TypeId::CHARACTER).last().unwrap();
    assert_eq!(stage.world().link(newcomer, PropertyId::HOME), stage.id("house3"));
    stage.run_until(7 * DAY, |stage| stage.did("work").iter().any(|it| it.patron() == newcomer));
}
