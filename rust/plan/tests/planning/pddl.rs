//! What PDDL files mean.

use wagtongue_plan::*;

use crate::build::solve;

pub const DOMAIN: &str = include_str!("fixtures/post-domain.pddl");
pub const PROBLEM: &str = include_str!("fixtures/post-problem.pddl");

pub fn read(domain: impl AsRef<[u8]>, problem: impl AsRef<[u8]>) -> Result<PddlTask, PddlError> {
    read_pddl(
        PddlFile { name: "domain", bytes: domain.as_ref() },
        PddlFile { name: "problem", bytes: problem.as_ref() },
    )
}

/// Reads the sample with some text replaced, in whichever file has it.
#[track_caller]
pub fn edited(old: &str, new: &str) -> Result<PddlTask, PddlError> {
    assert_ne!(DOMAIN.contains(old), PROBLEM.contains(old), "`{old}` must be in just one file");
    read(DOMAIN.replacen(old, new, 1), PROBLEM.replacen(old, new, 1))
}

#[track_caller]
fn cost_with(old: &str, new: &str) -> Option<Cost> {
    match goap(&edited(old, new).unwrap().task, 10_000).outcome {
        Outcome::Found(plan) => Some(plan.cost),
        Outcome::Impossible => None,
        Outcome::BudgetSpent => panic!("the sample is small"),
    }
}

#[test]
fn the_courier_goes_round_the_flood_with_one_item_at_a_time() {
    let PddlTask { task, names, .. } = read(DOMAIN, PROBLEM).unwrap();
    let plan = solve(&task);
    assert_eq!((plan.cost, plan.steps.len()), (18, 9));
    assert_eq!(
        [&names[plan.steps[1]], &names[plan.steps[2]]],
        ["(walk office bridge)", "(walk bridge mill)"]
    );
    assert_eq!(cost_with("(flooded ford)", ""), Some(12));
    assert_eq!(cost_with("(lies ?i office) (not (laden))", "(lies ?i office)"), Some(9));
}

#[test]
fn only_reachable_actions_with_a_cost_are_grounded() {
    let mut walks = read(DOMAIN, PROBLEM).unwrap().names;
    assert!(!walks.iter().any(|name| name.contains("ford")), "{walks:?}");
    walks.retain(|name| name.starts_with("(walk"));
    assert_eq!(
        walks,
        ["(walk office mill)", "(walk office bridge)", "(walk mill office)", "(walk bridge mill)"]
    );
}

#[test]
fn a_parameter_takes_only_objects_of_its_type() {
    assert_eq!(cost_with("(?i - item)", "(?i - letter)"), None);
    assert_eq!(cost_with("(?i - item)", "(?i)"), Some(18));
}

#[test]
fn costs_add_up_and_without_a_metric_every_action_costs_one() {
    assert_eq!(
        cost_with("(total-cost) 2)", "(total-cost) 2.0) (increase (total-cost) 10)"),
        Some(38)
    );
    assert_eq!(cost_with("(:metric minimize (total-cost))", ""), Some(7));
}

#[test]
fn an_atom_that_is_both_added_and_deleted_holds() {
    assert_eq!(
        cost_with("(carried ?i) (laden)", "(carried ?i) (laden) (not (carried ?i))"),
        Some(18)
    );
}

#[test]
fn a_goal_may_be_negative_static_or_an_equality() {
    let cost_of = |goal| cost_with("(lies bill mill) (lies boots mill)", goal);
    assert_eq!(cost_of("(not (lies bill office))"), Some(2));
    assert_eq!(cost_of("(flooded ford) (not (here ford)) (= mill mill)"), Some(0));
    for goal in ["(flooded mill)", "(not (flooded ford))", "(here ford)", "(= mill ford)"] {
        assert_eq!(cost_of(goal), None, "{goal}");
    }
}

#[test]
fn letter_case_line_ends_and_encodings_change_nothing() {
    let savings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.to_uppercase().into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', " ; (a remark\r").into(),
        |text| [b"; caf\xe9\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savings {
        assert_eq!(read(save(DOMAIN), save(PROBLEM)).unwrap(), read(DOMAIN, PROBLEM).unwrap());
    }
}

#[test]
fn the_older_and_looser_forms_of_the_language_change_nothing() {
    let expected = read(DOMAIN, PROBLEM).unwrap();
    for (old, new) in [
        ("(define", "(in-package \"PDDL\")\n(define"),
        ("(total-cost)", "total-cost"),
        (" - parcel", " -parcel"),
        ("(:goal", "(:length (:serial 9)) (:goal"),
    ] {
        let [domain, problem] = [DOMAIN, PROBLEM].map(|file| file.replace(old, new));
        assert_eq!(read(domain, problem).unwrap(), expected, "{new}");
    }
}

#[test]
fn a_declaration_may_repeat_a_placeholder_and_a_cost_may_start_above_zero() {
    let domain = "(define (domain d) (:predicates (in ?x ?x)) (:functions (far ?x ?x) (fee))
        (:action a :parameters (?x ?y) :effect (and (in ?x ?y) (increase total-cost fee))))";
    let problem = "(define (problem p) (:domain d) (:objects i j)
        (:init (= fee 2) (= (total-cost) 5)) (:goal (in i j)) (:metric minimize (total-cost)))";
    let PddlTask { task, names, start_cost } = read(domain, problem).unwrap();
    let plan = solve(&task);
    assert_eq!((&names[plan.steps[0]][..], plan.cost, start_cost), ("(a i j)", 2, 5));
    let unmeasured = problem.replace("(:metric minimize (total-cost))", "");
    assert_eq!(read(domain, unmeasured).unwrap().start_cost, 0);
}
