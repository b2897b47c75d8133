//! On random tasks, the planner says what brute force says.

use std::cell::RefCell;

use proptest::collection::vec;
use wagtongue_plan::*;

use crate::brute_force::{Verdict, brute_force, follow};
use crate::random::{self, Scale, check};

const CASES: u32 = 4000;
const STATE_LIMIT: usize = 500;

/// How many of the tasks were of each interesting kind.
#[derive(Debug, Default)]
struct Census {
    three_steps_or_more: u32,
    with_journeys: u32,
    impossible_at_once: u32,
    impossible_after_search: u32,
}

fn compare(task: &Task, census: &mut Census) {
    let verdict = brute_force(task, STATE_LIMIT);
    // Reopening aside, the planner never needs more nodes than brute force does.
    let Search { outcome, nodes } = goap(task, 4 * STATE_LIMIT as u32);
    if let Outcome::Found(plan) = &outcome {
        assert_eq!(follow(task, &plan.steps), Some(plan.cost));
        assert_eq!(task.replay(&plan.steps), Some(plan.cost));
    }
    match (verdict, outcome) {
        (Verdict::Cheapest(cost, steps), Outcome::Found(plan)) => {
            assert_eq!(plan.cost, cost);
            // Once costs saturate, a dearer beginning may lead to a shorter plan.
            assert!(plan.steps.len() == steps || cost == Cost::MAX, "{plan:?} beats {steps}?");
            let effort = plan.steps.iter().map(|&step| u128::from(task.operators[step].cost));
            census.with_journeys += u32::from(effort.sum::<u128>() < cost.into());
            census.three_steps_or_more += u32::from(steps >= 3);
        }
        (Verdict::NoPlan, Outcome::Impossible) if nodes == 0 => census.impossible_at_once += 1,
        (Verdict::NoPlan, Outcome::Impossible) => census.impossible_after_search += 1,
        (Verdict::TooManyStates, _) => {}
        (verdict, outcome) => panic!("brute force says {verdict:?}, the planner {outcome:?}"),
    }
}

fn agrees_with_brute_force(scale: Scale) {
    let census = RefCell::new(Census::default());
    check(CASES, random::task(scale), |task| compare(&task, &mut census.borrow_mut()));
    let census = census.into_inner();
    assert!(census.three_steps_or_more > CASES / 20, "{census:?}");
    assert!(census.with_journeys > CASES / 20, "{census:?}");
    assert!(census.impossible_at_once > CASES / 20, "{census:?}");
    assert!(census.impossible_after_search > CASES / 200, "{census:?}");
}

#[test]
fn plans_are_optimal_when_numbers_are_bounded() {
    agrees_with_brute_force(Scale::Bounded);
}

#[test]
fn plans_are_optimal_when_numbers_are_unbounded() {
    agrees_with_brute_force(Scale::Unbounded);
}

#[test]
fn plans_are_optimal_when_numbers_and_costs_overflow() {
    agrees_with_brute_force(Scale::Extreme);
}

#[test]
fn plans_are_optimal_among_flags_that_need_each_other() {
    // The estimate's sets of actions have 64 places.
    for operators in [8..30, 65..100] {
        let census = RefCell::new(Census::default());
        let tasks = random::switches(8, operators);
        check(CASES / 4, tasks, |task| compare(&task, &mut census.borrow_mut()));
        assert!(census.borrow().three_steps_or_more > CASES / 40, "{census:?}");
    }
}

#[test]
fn replay_accepts_exactly_the_valid_plans() {
    check(CASES, (random::task(Scale::Bounded), vec(0..3_usize, 0..4)), |(task, steps)| {
        assert_eq!(task.replay(&steps), follow(&task, &steps));
    });
}

#[test]
fn a_search_needs_exactly_the_nodes_that_it_reports() {
    check(CASES / 4, random::task(Scale::Bounded), |task| {
        let search = goap(&task, 1000);
        assert_eq!(goap(&task, search.nodes), search);
        if let Some(nodes) = search.nodes.checked_sub(1) {
            assert_eq!(goap(&task, nodes), Search { outcome: Outcome::BudgetSpent, nodes });
        }
    });
}
