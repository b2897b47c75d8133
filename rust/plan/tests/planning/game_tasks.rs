//! Game-sized tasks over flags, with optimal costs confirmed by Fast Downward.

use wagtongue_plan::*;

use crate::build::{flag, is, set, solve};

/// Reads a line of facts, the start, the goal, then `name cost | conditions | effects` lines.
fn parse(text: &str) -> Task {
    let lines: Vec<_> = text.lines().collect();
    let facts: Vec<_> = lines[0].split_whitespace().collect();
    let literals = |list: &str| -> Vec<(VarId, Value)> {
        let literal = |word: &str| {
            let index = facts.iter().position(|fact| *fact == word.trim_start_matches('!'));
            (VarId(index.unwrap() as u32), Value::from(!word.starts_with('!')))
        };
        list.split_whitespace().map(literal).collect()
    };
    let conditions = |list| literals(list).into_iter().map(|(var, value)| is(var, value)).collect();
    let operators = lines[3..].iter().map(|line| {
        let parts: Vec<_> = line.split('|').collect();
        Operator {
            cost: parts[0].split_whitespace().nth(1).unwrap().parse().unwrap(),
            site: None,
            conditions: conditions(parts[1]),
            effects: literals(parts[2]).into_iter().map(|(var, value)| set(var, value)).collect(),
        }
    });
    let mut variables = vec![flag(); facts.len()];
    for (var, value) in literals(lines[1]) {
        variables[var.index()].start = value;
    }
    Task { variables, operators: operators.collect(), goal: conditions(lines[2]), travel: None }
}

#[test]
fn the_soldier_shoots_rather_than_detonates() {
    assert_eq!(solve(&parse(include_str!("fixtures/soldier.txt"))).cost, 4);
}

#[test]
fn one_feast_beats_three_small_comforts() {
    assert_eq!(solve(&parse(include_str!("fixtures/tavern.txt"))).cost, 2);
}

#[test]
fn the_villager_finds_the_cheapest_meal() {
    assert_eq!(solve(&parse(include_str!("fixtures/village.txt"))).cost, 10);
}

#[test]
fn the_town_order_is_filled_at_least_cost_within_a_small_budget() {
    let town = parse(include_str!("fixtures/town.txt"));
    assert_eq!(solve(&town).cost, 20);
    assert!(matches!(goap(&town, 200).outcome, Outcome::Found(_)));
}

#[test]
fn nobody_can_be_in_two_places() {
    let task = parse(include_str!("fixtures/unsolvable.txt"));
    assert_eq!(goap(&task, 100_000), Search { outcome: Outcome::Impossible, nodes: 0 });
}

#[test]
fn a_second_search_of_an_analysed_task_does_all_the_work_again() {
    let town = parse(include_str!("fixtures/town.txt"));
    let mut analysed = Goap::analyse(&town);
    assert_eq!(analysed.search(3).outcome, Outcome::BudgetSpent);
    assert_eq!([(); 2].map(|()| analysed.search(1000)), [(); 2].map(|()| goap(&town, 1000)));
}
