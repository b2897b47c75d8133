//! The three papers' stories.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

pub fn built_in(name: &str, seed: u64) -> Stage {
    Stage::with_cast(Arc::new(Rules::load(name, &NoFiles).unwrap()), seed)
}

impl Stage {
    /// Runs to the story's ending, and gives its name.
    pub fn play_out(&mut self) -> String {
        self.run_until(10 * DAY, |stage| stage.ending().is_some());
        self.rules().endings.name(self.ending().unwrap()).to_owned()
    }

    fn bindings_of(&self, who: &str) -> Vec<String> {
        let done = self.events().into_iter().filter(|event| {
            event["kind"] == "did" && event["actor"] == who && event["action"] != "go"
        });
        done.map(|event| event["action"].as_str().unwrap().to_owned()).collect()
    }
}

fn red_riding_hood(seed: u64, omission: bool, divergence: bool) -> (Stage, String) {
    let mut stage = built_in("red-riding-hood", seed);
    stage.set_noises(Noises { omission, divergence });
    let ending = stage.play_out();
    (stage, ending)
}

#[test]
fn with_no_noise_red_riding_hood_is_the_papers_six_actions() {
    let told = [
        "Red Riding Hood went from the house to the woods.",
        "The wolf went from the bridge to the woods.",
        "Red Riding Hood went from the woods to the church.",
        "The wolf went from the woods to the church.",
        "Red Riding Hood picked flowers at the church.",
        "The wolf fell upon Red Riding Hood at the church.",
        "Red Riding Hood was killed by the wolf.",
        "The wolf won, at tension 5 to her 5.",
    ];
    for seed in 1..=5 {
        assert_eq!(red_riding_hood(seed, false, false).0.story(), told);
    }
}

/// The chances were fitted on other seeds.
#[test]
fn noise_gives_about_as_many_stories_and_escapes_as_in_the_paper() {
    for (omission, divergence, stories, wins) in
        [(true, false, 10, 6), (false, true, 8, 6), (true, true, 15, 12)]
    {
        let runs: Vec<_> =
            (1..=30).map(|seed| red_riding_hood(seed, omission, divergence)).collect();
        let deeds = |stage: &Stage| {
            let done = stage.happenings().filter(|it| it.kind == EventKind::Did);
            Vec::from_iter(done.map(|it| stage.world().sentence(&it.phrase)))
        };
        let told = BTreeSet::from_iter(runs.iter().map(|(stage, _)| deeds(stage))).len();
        let won = runs.iter().filter(|(_, ending)| ending == "girl_wins").count();
        assert!(
            told.abs_diff(stories) <= 4 && won.abs_diff(wins) <= 2,
            "{omission}, {divergence}: {told}, {won}"
        );
    }
}

#[test]
fn a_misplaced_flower_can_be_picked_where_it_seemed_to_be() {
    let runs = (1..=10).map(|seed| red_riding_hood(seed, false, true).0);
    let elsewhere: Vec<_> =
        runs.filter(|it| it.did("pick").iter().any(|pick| pick.place != it.id("church"))).collect();
    assert!(!elsewhere.is_empty());
    assert!(
        elsewhere.iter().all(|it| it.count(EventKind::Failed) == 0 && !it.holds("church.flowers"))
    );
}

#[test]
fn the_baker_bakes_and_eats_and_the_mother_bakes_and_gives() {
    let mut stage = built_in("cake", 1);
    stage.play_out();
    assert_eq!(
        [stage.bindings_of("baker"), stage.bindings_of("mother")],
        [["bake", "eat"], ["bake", "give"]]
    );
}

#[test]
fn the_good_and_the_bad_compete_for_the_pie_mostly_in_their_own_ways() {
    let mut wins = BTreeMap::<(&str, String), usize>::new();
    for seed in 1..=100 {
        let mut stage = built_in("cake", seed);
        stage.play_out();
        let winner = if stage.holds("pie.holder == greta") { "greta" } else { "bruno" };
        *wins.entry((winner, stage.bindings_of(winner).pop().unwrap())).or_default() += 1;
    }
    let won = |who, how: &str| wins.get(&(who, how.to_owned())).copied().unwrap_or(0);
    assert!(
        won("greta", "ask_for") > won("greta", "snatch")
            && won("bruno", "snatch") > won("bruno", "ask_for"),
        "{wins:?}"
    );
}

fn scripted_sitcom(script: &str, seed: u64) -> (Vec<String>, String) {
    let mut stage = built_in("sitcom", seed);
    let mut cues = stage
        .cues(&Script::read("script", &BTreeMap::from([("script", script)])).unwrap())
        .unwrap();
    for _ in 0..SECOND {
        stage.play(&mut cues).unwrap();
        stage.run(1);
    }
    let ending = stage.play_out();
    (stage.story(), ending)
}

#[track_caller]
fn assert_in_order(story: &[String], lines: &[&str]) {
    let mut rest = story.iter();
    assert!(lines.iter().all(|line| rest.any(|told| told == line)), "{story:#?}");
}

#[test]
fn with_the_diary_gone_rudeness_earns_a_lie_and_a_refusal() {
    for seed in 1..=20 {
        let (story, ending) = scripted_sitcom(
            include_str!("../../../../addons/wagtongue/storyworlds/sitcom/rude.txt"),
            seed,
        );
        let lines = [
            "Mira's diary was taken away.",
            "Theo could not read the diary: Mira's diary was nowhere to be found.",
            "Theo rudely interrupted Juno, to ask what Mira likes.",
            "Juno lied to Theo that Mira's favourite present was chocolates.",
            "Theo bought chocolates.",
            "Theo gave Mira the chocolates and asked her out. She said no.",
        ];
        assert_in_order(&story, &lines);
        assert_eq!(ending, "refused");
    }
}

#[test]
fn asked_politely_she_tells_the_truth_and_he_succeeds() {
    for seed in 1..=20 {
        let (story, ending) = scripted_sitcom(
            include_str!("../../../../addons/wagtongue/storyworlds/sitcom/polite.txt"),
            seed,
        );
        assert_in_order(
            &story,
            &["Juno told Theo that Mira's favourite present was roses.", "Theo bought roses."],
        );
        assert_eq!(ending, "accepted");
    }
}

#[test]
fn unscripted_sitcoms_reach_both_endings_and_every_situated_reaction() {
    let mut runs: Vec<_> = (1..=40).map(|seed| built_in("sitcom", seed)).collect();
    assert_eq!(runs.iter_mut().map(Stage::play_out).collect::<BTreeSet<_>>().len(), 2);
    for action in ["hide", "chat", "sulk", "fume", "rummage"] {
        assert!(runs.iter().any(|stage| !stage.did(action).is_empty()), "{action}");
    }
}
