//! A task that is written only as far as it is demanded has the same cheapest plan.

use std::cell::Cell;

use wagtongue_plan::*;

use crate::brute_force::{Verdict, brute_force};
use crate::build::*;
use crate::random::{self, Scale, check};

const GOLD: VarId = VarId(0);
const LAND: VarId = VarId(1);
const MORE: Wish = Wish { more: true, less: false };

fn meets(operator: &Operator, demand: &[Wish], travel: Option<VarId>) -> bool {
    let is_any = |var: VarId| demand[var.index()] != Wish::default();
    let helps = |effect: &Effect| match *effect {
        Effect::Add(var, Formula::Constant(by)) => {
            by > 0 && demand[var.index()].more || by < 0 && demand[var.index()].less
        }
        _ => is_any(effect.var()),
    };
    operator.effects.iter().any(helps) || operator.site.and(travel).is_some_and(is_any)
}

fn as_demanded(whole: &Task) -> Task {
    let (mut task, mut rest) = (whole.clone(), whole.operators.clone());
    task.operators.clear();
    loop {
        let (demand, travel) = (task.demand(), task.travel.as_ref().map(|it| it.var));
        let wanted: Vec<_> = rest.extract_if(.., |it| meets(it, &demand, travel)).collect();
        if wanted.is_empty() {
            return task;
        }
        task.operators.extend(wanted);
    }
}

#[test]
fn leaving_out_what_is_not_demanded_keeps_the_cheapest_cost() {
    let smaller_with_a_plan = Cell::new(0);
    for scale in [Scale::Bounded, Scale::Unbounded, Scale::Extreme] {
        check(3000, random::task(scale), |mut whole| {
            // A teleport may shorten any journey, so a task that has one is written whole.
            let travel = whole.travel.as_ref().map(|it| it.var);
            for operator in &mut whole.operators {
                operator.effects.retain(|effect| Some(effect.var()) != travel);
            }
            let part = as_demanded(&whole);
            let Verdict::Cheapest(least, steps) = brute_force(&whole, 300) else { return };
            match brute_force(&part, 3000) {
                Verdict::Cheapest(cost, _) => assert_eq!(cost, least),
                other => assert!(matches!(other, Verdict::TooManyStates), "{other:?}"),
            }
            let is_smaller = steps > 0 && part.operators.len() < whole.operators.len();
            smaller_with_a_plan.set(smaller_with_a_plan.get() + u32::from(is_smaller));
        });
    }
    assert!(smaller_with_a_plan.get() > 500, "{smaller_with_a_plan:?}");
}

#[test]
fn gold_is_demanded_only_if_the_plots_cost_more_than_one_purchase_or_the_purse() {
    let demand = |gold, plots| {
        let buy = operator(1, &[], &[add(GOLD, -10), add(LAND, 1)]);
        task(&[stock(gold), stock(0)], &[buy], &[at_least(LAND, plots)]).demand()
    };
    assert_eq!(demand(10, 1), [Wish::default(), MORE]);
    assert_eq!(demand(9, 1), [MORE, MORE]);
    assert_eq!(demand(10, 2), [MORE, MORE]);
}
