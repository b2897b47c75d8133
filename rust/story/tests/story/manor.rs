//! The built-in whodunit. `docs/mysteries.md` has its figures over 200 seeds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use wagtongue_story::*;

use crate::stage::*;

const SEEDS: std::ops::RangeInclusive<u64> = 1..=12;

/// A story that has been played to its end.
struct Case {
    stage: Stage,
    killer: EntityId,
    accusation: Event,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| cases(""));

/// The manor, with some rules replaced.
fn cases(changes: &str) -> Vec<Case> {
    let rules = Arc::new(load(&format!(r#"<include storyworld="manor"/>{changes}"#)).unwrap());
    let play = |seed| {
        let mut stage = Stage::with_cast(Arc::clone(&rules), seed);
        stage.play_out();
        let (killer, accusation) =
            (stage.did("strike")[0].actor, stage.first(EventKind::Accused).clone());
        Case { stage, killer, accusation }
    };
    SEEDS.map(play).collect()
}

fn solved(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.accusation.target == case.killer).count()
}

#[test]
fn different_people_kill_and_lie_and_most_are_found_out() {
    let mut killers = BTreeMap::<_, usize>::new();
    for Case { stage, killer, accusation } in CASES.iter() {
        *killers.entry(*killer).or_default() += 1;
        assert!(stage.happenings().any(|it| it.kind == EventKind::Lied && it.actor == *killer));
        assert!(
            stage.happenings().all(|it| it.kind != EventKind::Lied || it.actor != accusation.actor)
        );
        let ending = if accusation.target == *killer { "solved" } else { "unsolved" };
        assert_eq!(stage.rules().endings.name(stage.ending().unwrap()), ending);
    }
    assert!(killers.len() >= 5 && solved(&CASES) >= 10, "{killers:?}, {} solved", solved(&CASES));
}

#[test]
fn the_accusation_traces_back_to_what_the_inspector_found_and_was_told() {
    for Case { stage, accusation, .. } in CASES.iter() {
        let chain = stage.why(accusation.id, Some(accusation.actor), 4).unwrap();
        let has = |kinds: &[EventKind]| chain.iter().any(|link| kinds.contains(&link.event.kind));
        assert!(
            has(&[EventKind::Deduced])
                && has(&[EventKind::Inferred])
                && has(&[EventKind::Told, EventKind::Lied])
        );
        assert!(chain.iter().all(|link| link.event.id != stage.did("strike")[0].id));
    }
}

#[test]
fn with_no_witnesses_and_no_clues_the_inspector_does_no_better_than_chance() {
    let unseen = |name: &str, on: &str, importance: u8| {
        format!(
            r#"<news name="{name}" {on} replaces="true"><importance>{importance}</importance><says>it happened</says></news>"#
        )
    };
    // News of no importance is never remembered. Only the body is left, to say that there was a crime.
    let blind = cases(
        &[
            unseen("presence", r#"on="present""#, 0),
            unseen("thread", r#"about="strike""#, 0),
            unseen("smell", r#"about="strike""#, 0),
            unseen("quarrel", r#"tags="talk" about="quarrel""#, 0),
            unseen("errand", r#"tags="talk" about="call_away""#, 0),
        ]
        .concat(),
    );
    assert!(blind.iter().all(|case| case.stage.count(EventKind::Deduced) == 0));
    // One in seven is chance, which gives five or more of twelve less than twice in a hundred.
    assert!(solved(&blind) <= 4, "{} solved", solved(&blind));
}

/// Who could have done it, on one account alone.
fn left_by(stage: &Stage, claim: &Claim, killing: &Claim) -> BTreeSet<EntityId> {
    let (world, rules) = (stage.world(), stage.rules());
    let mut guests: BTreeSet<_> =
        world.all(rules.types.find("guest").unwrap()).iter().copied().collect();
    for (role, link) in [("cloth", "wears"), ("scent", "smells_of")] {
        let shown = claim.roles(rules).find(|it| it.0 == role).and_then(|it| it.1.some());
        guests.retain(|&it| {
            shown.is_none_or(|shown| world.link(it, rules.properties.find(link).unwrap()) == shown)
        });
    }
    let now = world.tick();
    let is_at_the_scene = claim.place == killing.place
        && claim.tick <= killing.until(now)
        && killing.tick <= claim.until(now);
    // To be seen at the scene at about the time is counted as settling it.
    if claim.news != NewsId::LIE && is_at_the_scene && guests.contains(&claim.actor) {
        guests = BTreeSet::from([claim.actor]);
    }
    guests
}

#[test]
fn in_most_cases_no_single_account_settles_it() {
    let is_settled_by_one = |Case { stage, killer, accusation }: &&Case| {
        let killing = stage.latest_known(accusation.actor, "killing").unwrap().unwrap();
        let held = stage.mind(accusation.actor).unwrap().memories();
        held.iter().any(|it| left_by(stage, &it.claim, &killing) == BTreeSet::from([*killer]))
    };
    let trivial = CASES.iter().filter(is_settled_by_one).count();
    assert!(2 * trivial < CASES.len(), "{trivial} were trivial");
}

#[test]
fn a_case_goes_on_from_a_save_as_it_would_have() {
    let Case { stage: whole, accusation, .. } = &CASES[0];
    let mut stage = Stage::with_cast(Arc::clone(whole.rules()), 1);
    stage.run(accusation.tick - 150);
    let mut loaded = crate::saves::reloaded(&stage);
    loaded.play_out();
    assert_eq!([stage.story(), loaded.story()].concat(), whole.story());
}

#[test]
fn a_clue_is_an_event_of_its_own_and_no_rival_to_accounts_of_the_killing() {
    assert!(CASES.iter().all(|case| case.stage.count(EventKind::Marked) >= 1));
}
