//! Finds the goals that no action can reach, and the actions that nobody's personality permits or
//! that cost less than nothing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::cast::Cast;
use super::shift::{Compass, Shift};
use crate::rules::{
    Action, ActionId, Clause, Goal, GoalId, Id, Kind, PropertyId, Rules, TypeId, Way,
};
use crate::source::{Problem, Storyworld, bare_name};

/// Where characters get their starting values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// From the storyworld's cast and stereotypes, if it has any.
    AsDeclared,
    /// From a scene too, so they may be anything.
    Anywhere,
}

impl Rules {
    /// What is allowed but can hardly be meant. `source` is what these rules were compiled from.
    pub fn warnings(&self, source: &Storyworld, starts: Starts) -> Vec<Problem> {
        let review = Review::new(self, starts);
        let in_patterns = source.declarations.iter().flat_map(|it| it.all("goal"));
        // Of two with one name, the later has replaced the earlier.
        let written: FxHashMap<_, _> = (source.declarations.iter().chain(in_patterns))
            .filter_map(|it| Some(((bare_name(&it.name), it.lower_case("name")?), it)))
            .collect();
        let warn = |kind: &str, name: &str, why: String| {
            Some(Problem::new(written.get(&(kind.into(), name.into()))?.at(), why))
        };
        let actions = self.actions.iter().filter_map(|(id, _)| {
            let (name, why) = (self.actions.name(id), review.why_forbidden(id)?);
            warn("action", name, format!("nobody's personality permits `{name}`: {why}"))
        });
        let goals = self.goals.iter().filter_map(|(id, goal)| {
            let (name, why) = (self.goals.name(id), review.why_out_of_reach(id, goal)?);
            warn("goal", name, format!("no action can reach the goal `{name}`: {why}"))
        });
        let costs = self.actions.iter().filter(|(id, _)| review.pays_to_do(*id));
        let costs = costs.filter_map(|(id, _)| {
            let name = self.actions.name(id);
            let remedy = "to favour it, make the others dearer";
            let why =
                format!("the cost of `{name}` goes below zero, which counts as free; {remedy}");
            warn("action", name, why)
        });
        source.warnings.iter().cloned().chain(actions).chain(costs).chain(goals).collect()
    }
}

struct Review<'a> {
    rules: &'a Rules,
    compass: Compass<'a>,
    cast: Cast<'a>,
    /// The bounds for someone who joins from a scene, with any traits.
    limits: Bounds<'a>,
    /// For each property, the actions that change it, and how.
    suppliers: Vec<Vec<(ActionId, Shift)>>,
}

impl<'a> Review<'a> {
    fn new(rules: &'a Rules, starts: Starts) -> Self {
        let compass = Compass::new(rules);
        let mut suppliers = vec![Vec::new(); rules.properties.count()];
        for (id, action) in rules.actions.iter() {
            for change in compass.given_by(action) {
                suppliers[change.property.index()].push((id, change));
            }
        }
        let (cast, limits) = (Cast::new(rules, starts), Bounds::limits(rules));
        Self { rules, compass, cast, limits, suppliers }
    }

    /// The first member's reason, if all of them have one. With no members, a stranger's.
    fn common_reason<T>(
        &self,
        members: impl Iterator<Item = usize>,
        reason: impl Fn(Option<usize>, &Bounds) -> Option<T>,
    ) -> Option<T> {
        let mut first = None;
        for member in members {
            let reason = reason(Some(member), self.cast.bounds(member))?;
            if first.as_ref().is_none_or(|(earlier, _)| member < *earlier) {
                first = Some((member, reason));
            }
        }
        first.map(|(_, reason)| reason).or_else(|| reason(None, &self.limits))
    }

    fn why_forbidden(&self, id: ActionId) -> Option<String> {
        let action = &self.rules.actions[id];
        let is_ungated = action.gates.is_empty() && action.gates_in_person.is_empty();
        if is_ungated || self.is_for_players(&action.by) {
            return None;
        }
        let holders = self.cast.with_action(id);
        let gate = self.common_reason(holders, |_, bounds| shut_gate(bounds, action))?;
        Some(format!("it takes `{}`; loosen the gate, or give someone such traits", gate.source))
    }

    /// Whether an action's cost is never above zero, and may be below, for someone who has it.
    fn pays_to_do(&self, id: ActionId) -> bool {
        let cost = &self.rules.actions[id].cost;
        let is_negative = |bounds: &Bounds| {
            let span = bounds.of(cost);
            span.low < 0 && span.high <= 0
        };
        // Most costs cannot be negative for anyone, which spares going through the cast.
        let mut holders = self.cast.with_action(id).map(|member| self.cast.bounds(member));
        self.limits.of(cost).low < 0 && (is_negative(&self.limits) || holders.any(is_negative))
    }

    fn why_out_of_reach(&self, id: GoalId, goal: &Goal) -> Option<String> {
        // A task brings its own steps, and a quest leaves the work to a player.
        let is_for_players = !goal.by.is_empty() && self.is_for_players(&goal.by);
        if goal.task.is_some() || !goal.quests.is_empty() || is_for_players {
            return None;
        }
        let holders = self.cast.with_goal(id);
        self.common_reason(holders, |member, bounds| self.why_not(goal, member, bounds))
    }

    /// Why one character, or anyone at all, can do nothing toward a goal.
    fn why_not(&self, goal: &Goal, member: Option<usize>, bounds: &Bounds) -> Option<String> {
        let rules = self.rules;
        let lacks = |id| member.is_some_and(|member| !self.cast.has_action(member, id));
        let hindrance = |id: ActionId| {
            let action = &rules.actions[id];
            let why = match shut_gate(bounds, action) {
                _ if lacks(id) => "belongs to nobody who has the goal".to_owned(),
                Some(gate) => format!("takes `{}`, which nobody with the goal meets", gate.source),
                None => obstacle(rules, bounds, action)?,
            };
            Some(format!("`{}` {why}", rules.actions.name(id)))
        };
        if let Some(action) = goal.action {
            return hindrance(action);
        }
        let wanted = self.compass.wanted_by(&goal.wants);
        // Walking needs no action.
        if wanted.iter().any(|shift| shift.property == PropertyId::PLACE) {
            return None;
        }
        let never = goal.wants.conjuncts().into_iter().find(|part| !bounds.may_hold(part));
        let wanted = never.map_or(wanted, |part| self.compass.wanted_by(part));
        if never.is_none() && wanted.iter().any(|it| rules.properties[it.property].external) {
            return None;
        }
        let helpful = wanted.iter().flat_map(|&need| {
            let suppliers = self.suppliers[need.property.index()].iter();
            suppliers.filter(move |(_, change)| change.serves(need)).map(|(id, _)| *id)
        });
        // Most goals are sound, and then nothing needs to be put in order or in words.
        if helpful.clone().any(|id| !lacks(id) && hindrance(id).is_none()) {
            return never.map(|_| "no value that its actions lead to is what it wants".into());
        }
        let reasons: Vec<_> =
            BTreeSet::from_iter(helpful).into_iter().filter_map(hindrance).collect();
        Some(if reasons.is_empty() { self.nothing_helps(&wanted) } else { reasons.join("; ") })
    }

    fn nothing_helps(&self, wanted: &[Shift]) -> String {
        let words = |&Shift { property, way, .. }: &Shift| {
            let name = self.rules.properties.name(property);
            match (self.rules.properties[property].kind, way) {
                (Kind::Flag, Way::Up) => format!("makes `{name}` true"),
                (Kind::Flag, Way::Down) => format!("makes `{name}` false"),
                (_, Way::Up) => format!("raises `{name}`"),
                (_, Way::Down) => format!("lowers `{name}`"),
                (_, Way::Any) => format!("changes `{name}`"),
            }
        };
        let mut changes: Vec<_> = wanted.iter().map(words).collect();
        changes.dedup();
        if changes.is_empty() {
            return "it wants nothing that an action could change".into();
        }
        format!("none {}; add one that does", changes.join(" or "))
    }

    fn is_for_players(&self, by: &[TypeId]) -> bool {
        by.iter().all(|&of| self.rules.lineage(of).any(|above| above == TypeId::PLAYER))
    }
}

/// What keeps an action from ever being done, its gates aside.
fn obstacle(rules: &Rules, bounds: &Bounds, action: &Action) -> Option<String> {
    const REMEDY: &str = "if the game sets it, mark the property external=\"true\"";
    if let Some(need) = action.needs.iter().find(|need| !bounds.may_hold(&need.expr)) {
        return Some(format!("needs `{}`, which never holds ({REMEDY})", need.source));
    }
    let short = rules.properties.name(bounds.shortage(action)?);
    Some(format!("spends more `{short}` than anyone can come by ({REMEDY})"))
}

fn shut_gate<'a>(bounds: &Bounds, action: &'a Action) -> Option<&'a Clause> {
    let in_person = action.gates_in_person.iter().filter(|_| !action.delegable);
    action.gates.iter().chain(in_person).find(|gate| !bounds.may_hold(&gate.expr))
}
