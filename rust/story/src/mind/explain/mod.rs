//! A character's own account of what it is doing, and of what it is not.

mod cause;
mod reasons;

use std::fmt;

use serde::Serialize;

pub(crate) use cause::{Cause, Help, Prospect};
pub use reasons::BeliefReason;

use super::{BeliefView, BoundGoal, Casting, Intention, Mind};
use crate::mind::PublicWorld;
use crate::rules::{ActionId, Clause, EntityId, Expr, GoalId, PATRON, Value, View, format_number};
use crate::world::{BoundAction, outcome};

/// Why a character is doing what it is. It holds only what the character itself knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// One sentence on what it is about.
    pub summary: String,
    /// The goal chosen, or nothing.
    pub goal: Option<String>,
    /// For a task, the methods under way, outermost first.
    pub methods: Vec<String>,
    /// The steps that remain, in words.
    pub plan: Vec<String>,
    /// Whether those are only the next stretch of the way.
    pub is_partial: bool,
    /// What the plan keeps from others, in words.
    pub reserved: Vec<String>,
    /// The orders that wait behind the one in hand, in words.
    pub orders: Vec<String>,
    /// The beliefs that the goal and plan rest on.
    pub beliefs: Vec<super::BeliefReason>,
    /// Its other goals.
    pub rejected_goals: Vec<Rejection>,
    /// The actions that could serve the goal and are not in the plan, and those that it would never do.
    pub rejected_actions: Vec<Rejection>,
}

/// A goal or action that is passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rejection {
    /// Its name.
    pub name: String,
    /// For a goal: `unwanted`, `delegated`, `thinking`, `impossible`, `budget_spent`,
    /// `pausing` or `outranked`. For an action: `gate`, `nobody_suits`, `failed_lately`, `unmet`,
    /// `expects_refusal` or `not_needed`.
    pub reason: &'static str,
    /// The same in words.
    pub text: String,
    /// What the reason reads, and the value that the character takes each to have now.
    pub values: Vec<(String, String)>,
    /// For a goal with no plan, `text` taken apart where it can be: each action on the way to the
    /// root cause with what stops it, and then the cause itself, which names no action.
    #[serde(skip)]
    pub chain: Vec<(Option<String>, String)>,
}

type Reason = (&'static str, String, Vec<(String, String)>);
type Chain = Vec<(Option<String>, String)>;

impl Mind {
    pub(crate) fn explain(&self, world: PublicWorld) -> Explanation {
        let view = self.view(world);
        let rules = view.rulebook();
        let rejection = |name: &str, (reason, text, values): Reason| Rejection {
            name: name.to_owned(),
            reason,
            text,
            values,
            chain: Vec::new(),
        };
        let plan = || self.intention.iter().flat_map(|intention| &intention.plan);
        let chosen = self
            .intention
            .as_ref()
            .and_then(|intention| intention.bound_goal.as_ref())
            .map(|bound_goal| bound_goal.goal);
        let others = self.all_goals().filter(|&goal| Some(goal) != chosen);
        let unused = self
            .actions
            .iter()
            .filter(|&&id| !plan().any(|bound_action| bound_action.action == id));
        let why_unused = |&id: &ActionId| {
            let could_serve = chosen.is_some_and(|goal| rules.goals[goal].relevant.contains(&id));
            let reason = self
                .shut_gate(world, id)
                .or_else(|| could_serve.then(|| self.why_not_action(world, id)))?;
            Some(rejection(rules.actions.name(id), reason))
        };
        Explanation {
            summary: self.purpose(world, &view),
            goal: chosen.map(|goal| rules.goals.name(goal).to_owned()),
            methods: self
                .networks
                .iter()
                .filter(|network| Some(network.bound_goal.goal) == chosen)
                .flat_map(|network| network.methods(&view))
                .map(|label| world.words(&label))
                .collect(),
            plan: plan().map(|bound_action| world.words(&bound_action.label(&view))).collect(),
            is_partial: self.intention.as_ref().is_some_and(Intention::is_partial),
            reserved: world.reserved_by(self.me),
            orders: self
                .orders
                .iter()
                .skip(self.is_obeying().into())
                .map(|it| world.words(&it.bound_action.label(&view)))
                .collect(),
            beliefs: self
                .intention
                .as_ref()
                .map(|intention| self.reasons(world, intention))
                .unwrap_or_default(),
            rejected_goals: others
                .map(|goal| {
                    let (reason, chain) = self.why_not_goal(world, goal);
                    Rejection { chain, ..rejection(rules.goals.name(goal), reason) }
                })
                .collect(),
            rejected_actions: unused.filter_map(why_unused).collect(),
        }
    }

    fn purpose(&self, world: PublicWorld, view: &BeliefView) -> String {
        let me = world.name(self.me);
        match (&self.intention, &self.errand) {
            _ if !view.is_alive(self.me) => format!("{me} is dead."),
            (Some(Intention { bound_goal: Some(bound_goal), .. }), _) => {
                format!("{me} wants to {}.", world.words(&bound_goal.label(view)))
            }
            _ if !view.exists(self.me) => format!("{me} is off stage."),
            _ if self.is_obeying() => format!("{me} is following an order."),
            (Some(_), Some(errand)) => {
                format!("{me} is on an errand for {}.", world.name(errand.patron))
            }
            _ if self.is_lost_in_thought(world) => format!("{me} is thinking what to do."),
            (None, Some(errand)) => {
                format!(
                    "{me} is waiting to go on with an errand for {}.",
                    world.name(errand.patron)
                )
            }
            _ => format!("{me} has no goal at present."),
        }
    }

    fn why_not_goal(&self, world: PublicWorld, goal: GoalId) -> (Reason, Chain) {
        let plain = |reason, text: &str| (reason, text.to_owned(), Vec::new());
        if self.is_delegated(goal) {
            return (plain("delegated", "someone else is seeing to it"), Chain::new());
        }
        let Some(bound_goal) = self.bound_goals(world, goal).into_iter().next() else {
            return (self.why_unwanted(world, goal), Chain::new());
        };
        if let Some(rest) = self.resting.iter().find(|rest| rest.goal == goal) {
            let cause = self.cause(world, &bound_goal);
            let values = self.blamed_values(world, &bound_goal, &cause);
            let reason = if rest.budget_spent { "budget_spent" } else { "impossible" };
            let name = |id| world.rules().actions.name(id).to_owned();
            let chain = cause.chain.into_iter().map(|(action, words)| (action.map(name), words));
            return ((reason, cause.text, values), chain.collect());
        }
        let reason = match self.pause_ends(goal, world.tick()) {
            Some(until) => {
                let clock = &world.rules().clock;
                let (day, time) = (clock.day(until), clock.time_of_day(until));
                let text = format!("it was achieved, and is pausing until {time} on day {day}");
                plain("pausing", &text)
            }
            None if self.planning.is_searching_for(goal) => {
                plain("thinking", "it is still looking for a plan")
            }
            None => {
                let priority = self.priority(world, goal);
                let text = match self.intention.as_ref().is_some_and(|it| it.priority < priority) {
                    true => "it will be weighed when this step ends",
                    false => "it can wait",
                };
                ("outranked", text.into(), vec![("priority".into(), format_number(priority))])
            }
        };
        (reason, Chain::new())
    }

    fn why_unwanted(&self, world: PublicWorld, goal: GoalId) -> Reason {
        let (view, rule) = (self.view(world), &world.rules().goals[goal]);
        let start = [self.me.value(), 0];
        let unmet: Vec<_> = rule.when.iter().filter(|part| !part.holds(&view, &start)).collect();
        let text = match rule.roles.first() {
            _ if !unmet.is_empty() => format!("it takes `{}`", rule.when_source),
            Some(role)
                if role.room.is_some()
                    && !Casting::new(view).casts(&rule.roles, &start).is_empty() =>
            {
                format!("others have reserved every {} to want it for", role.name)
            }
            Some(role) => format!("there is no {} to want it for", role.name),
            None => "it is so already".into(),
        };
        ("unwanted", text, self.values(world, unmet, &start))
    }

    /// What a goal reads, and then the facts that are to blame for its having no plan.
    fn blamed_values(
        &self,
        world: PublicWorld,
        bound_goal: &BoundGoal,
        cause: &Cause,
    ) -> Vec<(String, String)> {
        let mut values =
            self.values(world, [&world.rules().goals[bound_goal.goal].wants], &bound_goal.slots);
        for &fact in cause.facts.iter().filter(|fact| fact.subject != EntityId::NOBODY) {
            let pair = world.spell(fact, self.believed(world, fact));
            if !values.contains(&pair) {
                values.push(pair);
            }
        }
        values
    }

    fn shut_gate(&self, world: PublicWorld, id: ActionId) -> Option<Reason> {
        let action = &world.rules().actions[id];
        let shut = |gates, words: &str| {
            let gate: &Clause = self.view(world).shut_gate(gates, [self.me; 2])?;
            Some((
                "gate",
                format!("{words} `{}`", gate.source),
                self.values(world, [&gate.expr], &[self.me.value(); 2]),
            ))
        };
        shut(&action.gates, "it takes")
            .or_else(|| shut(&action.gates_in_person, "to do it in person takes"))
    }

    fn why_not_action(&self, world: PublicWorld, id: ActionId) -> Reason {
        let (view, action) = (self.view(world), &world.rules().actions[id]);
        let casts = Casting::new(view).casts(&action.roles, &[self.me.value(); PATRON + 1]);
        let bound_actions: Vec<_> =
            casts.into_iter().map(|slots| BoundAction::new(id, slots)).collect();
        let Some(bound_action) = bound_actions.iter().find(|bound_action| {
            [EntityId::WORLD, bound_action.target(view.rules())]
                .iter()
                .all(|&target| !view.avoids(id, target))
        }) else {
            let (reason, text) = if bound_actions.is_empty() {
                ("nobody_suits", "nobody and nothing suits it")
            } else {
                ("failed_lately", "it failed lately")
            };
            return (reason, text.into(), Vec::new());
        };
        match bound_action.venue(&view) {
            Some(venue) if !view.exists(venue) => {
                return ("nobody_suits", "its `at` is nowhere".into(), Vec::new());
            }
            Some(venue)
                if !matches!(
                    view.approach(view.site(venue).point),
                    crate::mind::Approach::Open
                ) =>
            {
                let text = format!("no open way leads to {}", world.name(venue));
                return ("unmet", text, Vec::new());
            }
            Some(venue) if view.is_cut_off(venue) => {
                return ("failed_lately", "the way was blocked".into(), Vec::new());
            }
            _ => {}
        }
        let fails = |expr: &Expr| !expr.holds(&view, &bound_action.slots);
        if let Some(need) = action.needs.iter().find(|need| fails(&need.expr)) {
            return (
                "unmet",
                format!("it needs `{}`", need.source),
                self.values(world, [&need.expr], &bound_action.slots),
            );
        }
        if let Some(consent) = action.agreements().find(|consent| fails(&consent.expr)) {
            let refuser = world.name(bound_action.entity(consent.slot));
            return (
                "expects_refusal",
                format!("{refuser} would refuse"),
                self.values(world, [&consent.expr], &bound_action.slots),
            );
        }
        if let Some((fact, why)) =
            world.broken_limit(outcome(view.effects_of(id), &view, &bound_action.slots))
        {
            return ("unmet", world.words(&why), vec![world.spell(fact, view.fact(fact))]);
        }
        let cost = format_number(action.cost.value(&view, &bound_action.slots));
        ("not_needed", "its plan does without it".into(), vec![("cost".into(), cost)])
    }

    /// The facts and times that expressions read, as this character has them.
    fn values<'e>(
        &self,
        world: PublicWorld,
        exprs: impl IntoIterator<Item = &'e Expr>,
        slots: &[Value],
    ) -> Vec<(String, String)> {
        let view = self.view(world);
        let mut values = Vec::new();
        for expr in exprs {
            expr.walk(&mut |part| {
                let value = part.value(&view, slots);
                let pair = match part {
                    Expr::Fact(fact) => match fact.fact(&view, slots) {
                        fact if fact.subject == EntityId::NOBODY => return,
                        fact => world.spell(fact, value),
                    },
                    Expr::Hour => ("hour".into(), format_number(value)),
                    Expr::Date(part, _) => {
                        (part.name().into(), view.rules().calendar.spell_part(*part, value))
                    }
                    Expr::Day => ("day".into(), format_number(value)),
                    Expr::Time => ("time".into(), format_number(value)),
                    _ => return,
                };
                if !values.contains(&pair) {
                    values.push(pair);
                }
            });
        }
        values
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.methods.iter().try_for_each(|method| write!(f, "\n  By trying to {method}:"))?;
        for (number, step) in self.plan.iter().enumerate() {
            write!(f, "\n  {}. {step}", number + 1)?;
        }
        if self.is_partial {
            f.write_str("\n  The rest will be planned after that.")?;
        }
        self.orders.iter().try_for_each(|order| write!(f, "\nOrdered next to {order}."))?;
        if !self.reserved.is_empty() {
            write!(f, "\nHas reserved: {}.", self.reserved.join(", "))?;
        }
        self.beliefs.iter().try_for_each(|belief| write!(f, "\nBelieves: {belief}."))?;
        self.rejected_goals.iter().try_for_each(|goal| write!(f, "\nNot {goal}."))?;
        self.rejected_actions.iter().try_for_each(|action| write!(f, "\nWill not {action}."))
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.text)?;
        let values: Vec<_> =
            self.values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        if values.is_empty() { Ok(()) } else { write!(f, " ({})", values.join(", ")) }
    }
}
