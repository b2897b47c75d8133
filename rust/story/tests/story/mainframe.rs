//! Divéky's example: four routes, the walk-through, and routes that suit the player.

use std::collections::BTreeSet;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

const REPROGRAM: &str = "reprogram";
const STEAL: &str = "steal repair";
const ANSWER: &str = "become_trustworthy give_circuit_board repair";
const READ: &str = "take read give_circuit_board repair";

fn accepted(seed: u64, model: PlayerModel) -> (Stage, QuestId) {
    let mut stage = Stage::with_cast(Arc::new(Rules::load("mainframe", &NoFiles).unwrap()), seed);
    let (player, tim) = (stage.add_player(), stage.id("tim"));
    stage.set_player_model(player, model).unwrap();
    let quest = stage.interact(tim, player).unwrap().quest.unwrap();
    stage.accept_quest(quest.id).unwrap();
    (stage, quest.id)
}

#[track_caller]
fn assert_routes(stage: &Stage, id: QuestId, expected: &[&str]) {
    let (mut routes, mut expected) = (stage.routes(id), expected.to_vec());
    routes.sort();
    expected.sort();
    assert_eq!(routes, expected);
}

#[test]
fn the_walk_through_fails_twice_reads_the_handbook_is_given_the_board_and_repairs() {
    let (mut stage, id) = accepted(1, PlayerModel::default());
    assert_routes(&stage, id, &[REPROGRAM, STEAL, ANSWER, READ]);
    stage.act("player", "lab", "reprogram", false);
    assert_routes(&stage, id, &[STEAL, ANSWER, READ]);
    stage.act("player", "workshop", "become_trustworthy", false);
    assert_routes(&stage, id, &[STEAL, READ]);
    stage.act("player", "shed", "take", true);
    stage.act("player", "shed", "read", true);
    assert_eq!(stage.routes(id)[0], "give_circuit_board repair");

    stage.run_until(30 * SECOND, |stage| stage.holds("board.holder == player"));
    assert!(stage.holds("john.place == shed"));
    stage.act("player", "lab", "repair", true);
    let objectives = stage.objectives(&stage.quests()[0]);
    let log = objectives.iter().map(|it| (stage.world().words(&it.label), it.is_done));
    let expected = [
        ("take the handbook from the wooden chest", true),
        ("read the handbook", true),
        ("let John hand over the circuit board", true),
        ("repair the mainframe with the circuit board", true),
        ("report back to Tim", false),
    ];
    assert_eq!(Vec::from_iter(log), expected.map(|(text, done)| (text.to_owned(), done)));
    let [tim, player] = ["tim", "player"].map(|key| stage.id(key));
    assert_eq!(stage.interact(tim, player).unwrap().kind, "quest_completed");
    assert!(stage.quest(id).state == QuestState::Done && stage.ending().is_some());
}

#[test]
fn routes_follow_a_player_who_does_something_unplanned() {
    let (mut stage, id) = accepted(1, solver(Personalisation::Positive));
    stage.act("player", "workshop", "steal", true);
    assert_eq!(stage.routes(id), ["repair", REPROGRAM]);
    assert!(stage.holds("dislikes(john, player)"));
}

#[test]
fn the_quest_is_impossible_once_every_route_has_failed() {
    let (mut stage, id) = accepted(1, PlayerModel::default());
    for (place, action) in
        [("lab", "reprogram"), ("workshop", "steal"), ("workshop", "become_trustworthy")]
    {
        stage.act("player", place, action, false);
    }
    assert_routes(&stage, id, &[READ]);
    stage.act("player", "shed", "take", false);
    assert_eq!(stage.quest(id).state, QuestState::Impossible);
}

/// The record of a player who solved some code in another storyworld, under another name.
fn solver(personalisation: Personalisation) -> PlayerModel {
    let mut stage = Stage::new(
        r#"<place id="vault"/> <action name="solve_code" abstract="true"/>
           <action name="crack_the_safe" refines="solve_code"/>"#,
    );
    let player = stage.add_player();
    stage.act("player_1", "vault", "crack_the_safe", true);
    PlayerModel { personalisation, ..stage.player_model(player) }
}

fn suggestions(model: &PlayerModel) -> BTreeSet<String> {
    let first = |(stage, id): (Stage, QuestId)| stage.routes(id).remove(0);
    (1..=24).map(|seed| first(accepted(seed, model.clone()))).collect()
}

#[test]
fn one_who_has_solved_code_is_offered_reprogramming_only_under_positive_personalisation() {
    assert_eq!(Vec::from_iter(suggestions(&solver(Personalisation::Positive))), [REPROGRAM]);
    assert_eq!(
        Vec::from_iter(suggestions(&solver(Personalisation::Negative))),
        [ANSWER, STEAL, READ]
    );
}

#[test]
fn an_empty_model_picks_any_route_and_failure_is_no_familiarity() {
    let mut model = PlayerModel::default();
    assert_eq!(suggestions(&model).len(), 4);
    model.actions.insert("solve_code".into(), Experience { succeeded: 0, failed: 3 });
    assert_eq!(suggestions(&model).len(), 4);
}
