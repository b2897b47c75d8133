//! What one character is thinking, and what thinking costs.

use std::time::Instant;

use godot::prelude::*;
use wagtongue_story::{
    Alignment, EntityId, Fact, Group, Rejection, Simulation, TypeId, format_number,
};

use super::rows;
use crate::script::{names, packed, values};

pub(super) fn thoughts(simulation: &Simulation, who: EntityId) -> VarDictionary {
    let (rules, world) = (simulation.rules(), simulation.world());
    let Some((explanation, mind)) = simulation.explanation(who).zip(simulation.mind(who)) else {
        return VarDictionary::new();
    };
    let own = |group| {
        let fits = rules.properties.iter().filter(move |(_, it)| it.group == group);
        fits.filter(|(_, it)| world.is(who, it.owner))
            .map(|(id, it)| (rules.properties.name(id), it, world.fact(Fact::of(who, id))))
    };
    let traits = own(Group::Trait).map(|(name, property, value)| {
        let [value, min, max] = [value, property.min, property.max].map(values::to_float);
        vdict! { "name" => name, "value" => value, "min" => min, "max" => max, "whole" => property.whole }
    });
    let goods = own(Group::Good).map(|(name, _, value)| format!("{} {name}", format_number(value)));
    let player = world.all(TypeId::PLAYER).first().copied().unwrap_or_default();
    let mood = simulation.mood(who, player).map(format_number).unwrap_or_default();

    let grounds = explanation.beliefs.iter().map(|belief| {
        vdict! {
            "text" => names::belief(world, &belief.text),
            "source" => belief.source,
            "teller" => world.find(&belief.teller).map_or("", |id| world.name(id)),
            "cause" => belief.cause as i64,
        }
    });
    let stuck = explanation.rejected_goals.iter().filter(|goal| is_stuck(goal));

    let mut page = vdict! {
        "summary" => explanation.summary.as_str(),
        "goal" => explanation.goal.as_deref().unwrap_or_default(),
        "methods" => &packed(&explanation.methods),
        "plan" => &packed(&explanation.plan),
        "is_partial" => explanation.is_partial,
        "beliefs" => &rows(grounds),
        "stuck" => &packed(stuck.map(|goal| &goal.name)),
    };
    page.set("reserved", &packed(&explanation.reserved));
    page.set("orders", &packed(&explanation.orders));
    page.set("doing", super::society::doing(simulation, who).as_str());
    page.set("traits", &rows(traits));
    page.set("possessions", goods.collect::<Vec<_>>().join(", ").as_str());
    page.set("zone", world.zone_name(world.position(who).zone()));
    page.set("mood", mood.as_str());
    page.set("orientation", Alignment::word(mind.orientation(rules)));
    page
}

/// Each goal and action that is passed over, with what stands in its way.
pub(super) fn why_not(simulation: &Simulation, who: EntityId) -> VarDictionary {
    let Some(mut explanation) = simulation.explanation(who) else { return VarDictionary::new() };
    let world = simulation.world();
    let row = |rejection: &Rejection| {
        let readings =
            rejection.values.iter().map(|(spelt, value)| names::reading(world, spelt, value));
        let chain = rejection.chain.iter().map(|(action, words)| {
            vdict! {
                "action" => action.as_deref().unwrap_or_default(),
                "text" => names::prose(world, words),
            }
        });
        vdict! {
            "name" => rejection.name.as_str(),
            "reason" => rejection.reason,
            "is_stuck" => is_stuck(rejection),
            "text" => names::prose(world, &rejection.text),
            "readings" => &packed(readings),
            "chain" => &rows(chain),
        }
    };
    // These are the likeliest to be a fault, so a long list must not leave them off.
    explanation.rejected_goals.sort_by_key(|goal| !is_stuck(goal));
    vdict! {
        "summary" => explanation.summary.as_str(),
        "goal" => explanation.goal.as_deref().unwrap_or_default(),
        "goals" => &rows(explanation.rejected_goals.iter().map(row)),
        "actions" => &rows(explanation.rejected_actions.iter().map(row)),
    }
}

/// Whether a goal is wanted, and has no plan.
fn is_stuck(goal: &Rejection) -> bool {
    ["impossible", "budget_spent"].contains(&goal.reason)
}

pub(super) fn planning(simulation: &Simulation, who: EntityId) -> VarDictionary {
    let (totals, budget) = (simulation.statistics(), simulation.budget());
    let began = Instant::now();
    let (searches, nodes) = simulation.cost_of_deciding(who).unwrap_or_default();
    let microseconds = began.elapsed().as_micros() as i64;
    let world = simulation.world();
    let reservations = simulation.reservations().into_iter().map(|it| {
        let goods = it.goods.map(|(good, amount)| {
            format!("{} {} at ", format_number(amount), simulation.rules().properties.name(good))
        });
        vdict! {
            "thing" => goods.unwrap_or_default() + world.name(it.thing),
            "holder" => world.name(it.holder),
            "holder_id" => world.key(it.holder),
            "in_use" => it.is_in_use,
        }
    });
    vdict! {
        "reservations" => &rows(reservations),
        "decisions" => totals.decisions as i64,
        "searches" => totals.searches as i64,
        "plans" => totals.plans as i64,
        "nodes" => totals.nodes as i64,
        "longest_wait" => totals.longest_wait as i64,
        "nodes_per_search" => i64::from(budget.nodes_per_search),
        "nodes_per_tick" => i64::from(budget.nodes_per_tick),
        "own_searches" => searches as i64,
        "own_nodes" => nodes as i64,
        "own_microseconds" => microseconds,
    }
}
