//! What the planner need not search, and what it must not skip.

use wagtongue_plan::*;

use crate::build::*;

const GOLD: VarId = VarId(0);
const MOOD: VarId = VarId(1);
const PLACE: VarId = VarId(2);
const IMPOSSIBLE_AT_ONCE: Search = Search { outcome: Outcome::Impossible, nodes: 0 };

fn earn(amount: Value) -> Operator {
    operator(1, &[], &[add(GOLD, amount)])
}

#[test]
fn irrelevant_actions_cost_no_nodes() {
    // All free, so that the estimate cannot be what keeps the search away from them.
    let work = at_site(0, operator(0, &[], &[add(GOLD, 10)]));
    let distractions = [
        operator(0, &[], &[add(GOLD, -1)]),
        operator(0, &[], &[set(GOLD, 0)]),
        operator(0, &[], &[add(MOOD, 1)]),
        at_site(1, operator(0, &[], &[add(MOOD, -1)])),
        at_site(1, Operator::default()),
    ];
    let variables = [stock(5), unlimited(0), unlimited(0)];
    let mut task = task(&variables, &[work], &[at_least(GOLD, 50), is(PLACE, 0)]);
    task.travel = Some(Travel { var: PLACE, sites: vec![0, 1], costs: vec![0; 4] });
    let undistracted = goap(&task, 1000);
    task.operators.extend(distractions);
    assert_eq!(goap(&task, 1000), undistracted);
    assert_eq!(undistracted.nodes, 5);
}

#[test]
fn side_effects_that_do_not_matter_do_not_multiply_states() {
    let jobs = [1, 10, 100].map(|joy| operator(1, &[], &[add(GOLD, 1), add(MOOD, joy)]));
    let task = task(&[stock(0), unlimited(0)], &jobs, &[at_least(GOLD, 8)]);
    assert_eq!(goap(&task, 1000).nodes, 8);
}

#[test]
fn counting_repetitions_leads_straight_to_a_distant_goal() {
    let task = task(&[stock(0)], &[earn(1), earn(3), earn(10)], &[at_least(GOLD, 200)]);
    assert_eq!(solve(&task).cost, 20);
    assert_eq!(goap(&task, 1000).nodes, 20);
}

#[test]
fn errands_with_nothing_in_common_are_not_tried_in_every_order() {
    // More flags than one word of a state holds.
    let (errands, stages) = (7, 9);
    let done = |errand: u32, stage: u32| VarId(errand * (stages + 1) + stage);
    let mut operators = Vec::new();
    for errand in 0..errands {
        operators.extend((0..stages).map(|stage| {
            let (now, next) = (done(errand, stage), done(errand, stage + 1));
            operator(1, &[is(now, 1)], &[set(now, 0), set(next, 1)])
        }));
    }
    let goal: Vec<_> = (0..errands).map(|errand| is(done(errand, stages), 1)).collect();
    let mut task = task(&[flag(); 70], &operators, &goal);
    (0..errands).for_each(|errand| task.variables[done(errand, 0).index()].start = 1);
    assert_eq!(solve(&task).cost, 63);
    assert_eq!(goap(&task, 1000).nodes, 63);
}

#[test]
fn a_full_purse_makes_spending_relevant() {
    let purse = Variable { start: 8, min: 0, max: 10, clamps: false };
    let mut task = task(&[purse], &[earn(5), earn(-3)], &[at_least(GOLD, 10)]);
    assert_eq!(solve(&task).steps, [1, 0]);
    task.variables[0].clamps = true;
    assert_eq!(solve(&task).steps, [0]);
}

#[test]
fn an_unreachable_goal_is_impossible_even_when_numbers_are_unbounded() {
    let cheer_up = operator(1, &[at_least(GOLD, 5), at_least(MOOD, 1)], &[add(MOOD, 1)]);
    let task = task(&[stock(0), stock(0)], &[earn(1), cheer_up], &[at_least(MOOD, 2)]);
    assert_eq!(goap(&task, 1000), IMPOSSIBLE_AT_ONCE);
}

#[test]
fn a_wage_that_stops_at_a_threshold_cannot_reach_far_past_it() {
    let dole = operator(1, &[Condition::Within(GOLD, 0, 20)], &[add(GOLD, 5)]);
    assert_eq!(goap(&task(&[stock(0)], &[dole], &[at_least(GOLD, 26)]), 1000), IMPOSSIBLE_AT_ONCE);
}

#[test]
fn a_value_between_those_that_can_be_assigned_is_impossible() {
    let operators = [earn(1), operator(1, &[at_least(GOLD, 1)], &[set(MOOD, 9)])];
    let task = task(&[stock(0), stock(0)], &operators, &[is(MOOD, 4)]);
    assert_eq!(goap(&task, 1000), IMPOSSIBLE_AT_ONCE);
}

#[test]
fn a_goal_that_contradicts_itself_is_impossible() {
    let task = task(&[stock(0)], &[earn(1)], &[at_least(GOLD, 5), is(GOLD, 3)]);
    assert_eq!(goap(&task, 1000), IMPOSSIBLE_AT_ONCE);
}

#[test]
fn overshooting_with_no_way_back_is_a_dead_end() {
    let task = task(&[stock(0)], &[earn(2)], &[is(GOLD, 5)]);
    assert_eq!(goap(&task, 1000).outcome, Outcome::Impossible);
}

#[test]
fn whatever_steers_a_teleport_is_relevant() {
    let dial = VarId(1);
    let operators = [
        at_site(1, earn(1)),
        operator(1, &[], &[Effect::Set(PLACE, Formula::Var(dial))]),
        operator(1, &[], &[set(dial, 50)]),
    ];
    let mut task = task(&[stock(0); 3], &operators, &[at_least(GOLD, 1)]);
    task.travel = road(PLACE, &[0, 50]);
    assert_eq!(solve(&task), Plan { steps: vec![2, 1, 0], cost: 3 });
}

#[test]
fn a_state_is_searched_again_when_a_cheaper_route_to_it_turns_up() {
    // An empty purse looks close to the goal, since begging might be all that it takes. So the
    // search gets there by the slow cheer first, and only later by begging and splurging.
    let beg = operator(1, &[], &[set(GOLD, 5)]);
    let splurge = operator(1, &[at_least(GOLD, 5)], &[set(GOLD, 0), set(MOOD, 1)]);
    let slow_cheer = operator(5, &[], &[set(MOOD, 1)]);
    let operators = [beg, splurge, slow_cheer, earn(1)];
    let task = task(&[stock(0), flag()], &operators, &[at_least(GOLD, 20), is(MOOD, 1)]);
    assert_eq!(solve(&task).cost, 18);
}

#[test]
fn ways_to_earn_are_not_weighed_by_one_who_can_already_pay() {
    let [gold, land, seeds] = [0, 1, 2].map(VarId);
    let earn = operator(1, &[], &[add(gold, 10)]);
    // Seeds go thirty at a time, so the seller's 45 never fall below 10.
    let steal = operator(40, &[], &[add(seeds, -30)]);
    let is_in_want = Condition::Within(seeds, 0, 9);
    let buy = operator(4, &[is_in_want], &[add(gold, -100), add(land, 1)]);
    let buying = |purse, plots| {
        let operators = [earn.clone(), steal.clone(), buy.clone()];
        task(&[stock(purse), stock(0), stock(45)], &operators, &[at_least(land, plots)])
    };
    assert_eq!(goap(&buying(100, 1), 1000).outcome, Outcome::Impossible);
    let mut two_plots = buying(150, 2);
    two_plots.variables[seeds.index()].start = 30;
    assert_eq!(solve(&two_plots).cost, 40 + 5 + 2 * 4);
}

#[test]
fn a_goal_that_needs_the_key_both_kept_and_used_up_takes_no_search() {
    let [key, door, gem, steps] = [0, 1, 2, 3].map(VarId);
    let operators = [
        operator(1, &[is(key, 1)], &[set(key, 0), set(door, 1)]),
        operator(1, &[is(door, 1), at_least(steps, 5)], &[set(gem, 1)]),
        operator(1, &[], &[add(steps, 1)]),
    ];
    let variables = [Variable { start: 1, ..flag() }, flag(), flag(), stock(0)];
    let greedy = task(&variables, &operators, &[is(gem, 1), is(key, 1)]);
    assert_eq!(goap(&greedy, 1000), Search { outcome: Outcome::Impossible, nodes: 0 });
}
