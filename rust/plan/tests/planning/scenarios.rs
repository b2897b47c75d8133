//! Which plan is chosen.

use wagtongue_plan::*;

use crate::build::*;

const GOLD: VarId = VarId(0);
const GOODS: VarId = VarId(1);
const PLACE: VarId = VarId(2);

fn sell() -> Operator {
    operator(2, &[], &[add(GOODS, -ONE), add(GOLD, 10 * ONE)])
}

/// A trader with one thing to sell, at the start of a road with sites at 0, 3 and 10.
fn trader(operators: &[Operator], goal: &[Condition]) -> Task {
    let variables = [stock(0), stock(ONE), unlimited(0)];
    Task { travel: road(PLACE, &[0, 3, 10]), ..task(&variables, operators, goal) }
}

#[test]
fn thirty_gold_takes_three_sales() {
    let task = task(&[stock(0), stock(5 * ONE)], &[sell()], &[at_least(GOLD, 30 * ONE)]);
    assert_eq!(solve(&task), Plan { steps: vec![0, 0, 0], cost: 6 });
}

#[test]
fn all_the_work_is_done_before_the_trip_to_market() {
    let work = at_site(0, operator(1, &[], &[add(GOODS, ONE)]));
    let task = trader(&[at_site(2, sell()), work], &[at_least(GOLD, 30 * ONE)]);
    assert_eq!(solve(&task), Plan { steps: vec![1, 1, 0, 0, 0], cost: 18 });
}

#[test]
fn the_nearer_shop_wins() {
    let task = trader(&[at_site(2, sell()), at_site(1, sell())], &[at_least(GOLD, ONE)]);
    assert_eq!(solve(&task), Plan { steps: vec![1], cost: 5 });
}

#[test]
fn a_bare_walk_brings_the_trader_home() {
    let walk_home = at_site(0, Operator::default());
    let task = trader(&[walk_home, at_site(1, sell())], &[at_least(GOLD, ONE), is(PLACE, 0)]);
    assert_eq!(solve(&task), Plan { steps: vec![1, 0], cost: 8 });
}

#[test]
fn a_ferry_is_taken_when_it_beats_the_road() {
    let ferry = at_site(1, operator(1, &[], &[set(PLACE, 10)]));
    let task = trader(&[at_site(2, sell()), ferry], &[at_least(GOLD, ONE)]);
    assert_eq!(solve(&task), Plan { steps: vec![1, 0], cost: 6 });
}

#[test]
fn no_site_can_be_reached_from_off_the_map() {
    let mut task = trader(&[at_site(0, sell())], &[at_least(GOLD, ONE)]);
    task.variables[PLACE.index()].start = 99;
    assert_eq!(goap(&task, 100).outcome, Outcome::Impossible);
}

#[test]
fn one_action_meeting_two_goal_conditions_beats_two() {
    let (fed, warm) = (VarId(0), VarId(1));
    let operators = [
        operator(2, &[], &[set(fed, 1)]),
        operator(2, &[], &[set(warm, 1)]),
        operator(3, &[], &[set(fed, 1), set(warm, 1)]),
    ];
    assert_eq!(solve(&task(&[flag(); 2], &operators, &[is(fed, 1), is(warm, 1)])).steps, [2]);
}

#[test]
fn ties_go_to_fewer_steps_and_then_to_the_earlier_operator() {
    let small = operator(1, &[], &[add(GOLD, 1)]);
    let large = operator(2, &[], &[add(GOLD, 2)]);
    let task = task(&[stock(0)], &[small, large.clone(), large], &[at_least(GOLD, 2)]);
    assert_eq!(solve(&task).steps, [1]);
}

#[test]
fn a_goal_that_already_holds_needs_no_steps_and_no_budget() {
    let search = goap(&trader(&[sell()], &[at_least(GOODS, ONE)]), 0);
    assert_eq!(search, Search { outcome: Outcome::Found(Plan::default()), nodes: 0 });
}

#[test]
fn a_search_stops_when_its_budget_is_spent() {
    let task = task(&[stock(0), stock(50 * ONE)], &[sell()], &[at_least(GOLD, 500 * ONE)]);
    assert_eq!(goap(&task, 10), Search { outcome: Outcome::BudgetSpent, nodes: 10 });
}

#[test]
fn costs_saturate() {
    let toil = operator(Cost::MAX - 1, &[], &[add(GOLD, 1)]);
    let task = task(&[stock(0)], &[toil], &[at_least(GOLD, 3)]);
    assert_eq!(solve(&task), Plan { steps: vec![0, 0, 0], cost: Cost::MAX });
}

#[test]
fn replay_refuses_a_step_that_fails_an_unmet_goal_and_an_unknown_operator() {
    let task = trader(&[sell()], &[at_least(GOLD, ONE)]);
    assert_eq!(task.replay(&[0]), Some(2));
    assert_eq!(task.replay(&[0, 0]), None);
    assert_eq!(task.replay(&[]), None);
    assert_eq!(task.replay(&[1]), None);
}
