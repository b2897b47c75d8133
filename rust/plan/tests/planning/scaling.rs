//! The search that characters use: right on random tasks, and no dearer for larger quantities.

use std::cell::Cell;
use std::sync::Arc;

use wagtongue_plan::*;

use crate::brute_force::{Verdict, brute_force, step};
use crate::build::{add, at_least, is, operator, set, stock, task};
use crate::random::{self, Scale, check};

const THOROUGH: Effort = Effort { nodes: 2000, slow_nodes: 2000, steps: 64 };

fn answer_and_work(task: &Task, effort: Effort) -> (Answer, Work) {
    Meter::run_whole(async |meter| (find_steps(task, effort, meter, |_| ()).await.0, meter.spent()))
}

/// Follows each stretch in turn, and gives the steps taken to the goal.
fn steps_to_goal(task: &Task) -> usize {
    let (mut task, mut steps) = (task.clone(), 0);
    while task.replay(&[]).is_none() {
        let (answer, _) = answer_and_work(&task, THOROUGH);
        let plan = answer.plan().unwrap_or_else(|| panic!("{answer:?} after {steps} steps"));
        let end = end_of(&task, plan);
        task.variables.iter_mut().zip(end).for_each(|(variable, value)| variable.start = value);
        steps += plan.steps.len();
        assert!(steps < 100_000, "it never arrives");
    }
    steps
}

fn end_of(task: &Task, plan: &Plan) -> Vec<Value> {
    let next = |state: Vec<Value>, &at: &usize| step(task, &task.operators[at], &state).unwrap().1;
    plan.steps.iter().fold(task.start(), next)
}

/// Copies of the operators take a task past the first look of the optimal search.
fn padded(task: &Task) -> Task {
    let operators = task.operators.iter().cycle().take(16 * task.operators.len()).cloned();
    Task { operators: operators.collect(), ..task.clone() }
}

#[test]
fn small_tasks_stay_optimal_and_impossible_is_true() {
    check(2000, random::task(Scale::Bounded), |task| {
        match (brute_force(&task, 500), answer_and_work(&task, THOROUGH).0) {
            (Verdict::Cheapest(cost, _), Answer::Cheapest(plan)) => assert_eq!(plan.cost, cost),
            (Verdict::NoPlan, Answer::Impossible) | (Verdict::TooManyStates, _) => {}
            (verdict, answer) => panic!("brute force says {verdict:?}, the planner {answer:?}"),
        }
    });
}

#[test]
fn every_step_of_a_greedy_plan_applies_and_most_tasks_get_one() {
    for scale in [Scale::Bounded, Scale::Unbounded, Scale::Extreme] {
        let (solvable, solved) = (Cell::new(0), Cell::new(0));
        check(500, random::task(scale), |small| {
            let task = padded(&small);
            let (answer, _) = answer_and_work(&task, THOROUGH);
            answer.plan().map(|plan| end_of(&task, plan));
            if let Answer::Good(plan) = &answer {
                assert_eq!(task.replay(&plan.steps), Some(plan.cost));
            }
            if let Verdict::Cheapest(_, 2..) = brute_force(&small, 500) {
                assert_ne!(answer, Answer::Impossible);
                solvable.set(solvable.get() + 1);
                let is_whole = matches!(answer, Answer::Good(_) | Answer::Cheapest(_));
                solved.set(solved.get() + u32::from(is_whole));
            }
        });
        assert!(solved.get() * 10 > solvable.get() * 9, "{solved:?} of {solvable:?}");
    }
}

/// Work makes a crop, of which only so many can be carried, and a crop sells for one gold.
fn farm(gold: Value, basket: Value) -> Task {
    let (crops, purse) = (VarId(0), VarId(1));
    let operators =
        [operator(4, &[], &[add(crops, 1)]), operator(2, &[], &[add(crops, -1), add(purse, 1)])];
    task(&[Variable { max: basket, ..stock(0) }, stock(0)], &operators, &[at_least(purse, gold)])
}

#[test]
fn five_million_repeats_cost_about_what_fifty_do() {
    for basket in [Value::MAX, 5] {
        let [few, many] =
            [50, 5_000_000].map(|gold| answer_and_work(&farm(gold, basket), THOROUGH));
        assert!(matches!(many.0, Answer::Start(_)), "{:?}", many.0);
        assert!(many.1 < 2 * few.1, "{} against {}", many.1, few.1);
    }
}

#[test]
fn one_stretch_after_another_wastes_no_step() {
    assert_eq!(steps_to_goal(&farm(500, Value::MAX)), 1000);
    assert_eq!(steps_to_goal(&farm(500, 7)), 1000);
}

#[test]
fn stock_that_runs_out_gives_steps_that_get_nearer_and_then_none() {
    let mut mine = farm(50_000, 4);
    mine.variables.push(stock(5000));
    mine.operators[0].effects.push(add(VarId(2), -1));
    let (Answer::Nearer(plan), _) = answer_and_work(&mine, THOROUGH) else { panic!() };
    assert_eq!(end_of(&mine, &plan), [0, 32, 4968]);
    (mine.variables[1].start, mine.variables[2].start) = (5000, 0);
    assert_eq!(answer_and_work(&mine, THOROUGH).0, Answer::Impossible);
}

#[test]
fn a_chain_of_a_thousand_rooms_needs_no_deep_recursion() {
    let room = VarId(0);
    let door = |from: Value| operator(1, &[is(room, from)], &[set(room, from + 1)]);
    let doors: Vec<_> = (0..1000).map(door).collect();
    assert_eq!(steps_to_goal(&task(&[stock(0)], &doors, &[is(room, 1000)])), 1000);
}

#[test]
fn a_search_gives_the_same_answer_however_its_work_is_shared_out() {
    check(300, random::task(Scale::Bounded), |task| {
        let task = Arc::new(padded(&task));
        let job = || {
            let task = Arc::clone(&task);
            Job::new(|meter| async move { find_steps(&task, THOROUGH, &meter, |_| ()).await.0 })
        };
        let mut sliced = job();
        let answer = loop {
            let before = sliced.spent();
            match sliced.work_until(before + 20_000) {
                Some(answer) => break answer,
                None if before == 0 => {
                    let mut replayed = job();
                    assert_eq!(replayed.work_until(sliced.spent()), None);
                    assert_eq!(replayed.spent(), sliced.spent());
                }
                None => {}
            }
        };
        assert_eq!((answer, sliced.spent()), answer_and_work(&task, THOROUGH));
    });
}
