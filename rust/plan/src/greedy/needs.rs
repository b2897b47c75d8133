//! What a way asks for before it can be taken, with enough stock for all of its repeats.

use super::Survey;
use super::choice::{Claims, Way};
use super::table::UP;
use crate::{Condition, Value};

pub struct Need {
    /// What the way cannot do without. Something that only raises a yield has none.
    pub least: Option<Condition>,
    /// What is worth getting while at it.
    pub wanted: Condition,
    /// Needs that are easily undone come later.
    pub delay: u32,
    /// How often it has been worked for.
    pub tries: u8,
    /// Whether it has already been moved ahead of the others after failing.
    pub has_gone_first: bool,
}

impl Need {
    /// `wanted` is for one use.
    pub fn new(survey: &Survey, condition: &Condition) -> Self {
        let delay = condition.var().map_or(0, |var| {
            let index = &survey.index.variables[var.index()];
            let is_location = survey.problem.travel.is_some_and(|(location, _)| location == var);
            // Whatever else is done may well move the doer, or need its hands or its bag.
            let is_link = !index.is_quantity && index.exact.len() > 2;
            if is_location { 2 } else { u32::from(is_link || survey.bulk.is_limited(var)) }
        });
        let (least, wanted) = (Some(condition.clone()), condition.clone());
        Self { least, wanted, delay, tries: 0, has_gone_first: false }
    }

    pub fn is_met(&self, state: &[Value]) -> bool {
        self.least.as_ref().is_none_or(|least| least.holds(state))
    }

    /// Whether there is work to do on it.
    pub fn is_open(&self, state: &[Value]) -> bool {
        !self.is_met(state) || self.tries == 0 && !self.wanted.holds(state)
    }
}

pub fn needs_of(survey: &Survey, claims: &Claims, way: &Way, state: &[Value]) -> Vec<Need> {
    let mut needs: Vec<_> = way.conditions.iter().map(|it| Need::new(survey, it)).collect();
    if way.times == 0 {
        return needs;
    }
    needs.iter_mut().for_each(|need| need.least = None);
    for condition in survey.problem.actions.get(way.number).conditions {
        let mut need = Need::new(survey, condition);
        let mut inputs = survey.index.actions[way.number].inputs.iter();
        if let Condition::Within(var, low, high) = &mut need.wanted
            && let Some(input) = inputs.find(|input| input.var == *var)
            && claims.moving[var.index()][UP] == 0
        {
            let batch = input.amount.saturating_mul(way.times.try_into().unwrap_or(Value::MAX));
            let whole = claims.floor_of(input).saturating_add(batch);
            let (room, now) = (survey.spans[var.index()].high.min(*high), state[var.index()]);
            let gain = survey.index.variables[var.index()].largest_gain;
            *low = (*low).max(match whole <= room {
                true => whole,
                // It takes several loads. Neither top up a good one, nor spill most of a last gain.
                false if now >= room / 2 && now >= *low => now,
                false => room.saturating_sub(gain / 2),
            });
        }
        needs.push(need);
    }
    needs
}
