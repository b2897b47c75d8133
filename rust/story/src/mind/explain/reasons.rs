//! The beliefs that a decision rests on.

use std::fmt;

use serde::Serialize;

use crate::mind::PublicWorld;
use crate::mind::{Belief, Intention, Memory, Mind};
use crate::rules::{Expr, Fact, ONE, PropertyId, Tick, Value, View};
use crate::world::{EventId, Source};

/// One belief, spelt out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BeliefReason {
    /// What is believed.
    pub text: String,
    /// `seen`, `inferred`, `told`, `made_up`, `assumed`, or `misperceived` for a public fact.
    pub source: &'static str,
    /// The id of whoever told it, or nothing.
    pub teller: String,
    /// From 0 to 1.
    pub confidence: f64,
    /// When it was learnt.
    pub tick: Tick,
    /// The event through which it was learnt, or 0.
    pub cause: u64,
    #[serde(skip)]
    teller_name: String,
}

impl BeliefReason {
    fn new(
        world: PublicWorld,
        text: String,
        source: Source,
        confidence: Value,
        tick: Tick,
        cause: Option<EventId>,
    ) -> Self {
        let (teller, teller_name) =
            (world.key(source.teller()).to_owned(), world.name(source.teller()).to_owned());
        let (confidence, cause) =
            (confidence as f64 / ONE as f64, cause.unwrap_or(EventId::NONE).0);
        Self { text, source: source.name(), teller, confidence, tick, cause, teller_name }
    }

    fn of_fact(world: PublicWorld, belief: &Belief) -> Self {
        let (name, value) = world.spell(belief.fact, belief.value);
        Self::new(
            world,
            format!("{name} = {value}"),
            belief.source,
            belief.confidence,
            belief.tick,
            belief.cause,
        )
    }
}

impl fmt::Display for BeliefReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}", self.text, self.source)?;
        if !self.teller.is_empty() {
            write!(f, " by {}", self.teller_name)?;
        }
        if self.source != "assumed" && self.confidence < 1.0 {
            write!(f, ", {:.0}% sure", self.confidence * 100.0)?;
        }
        f.write_str(")")
    }
}

impl Mind {
    /// Every belief that the character holds about a private fact, spelt out.
    pub fn beliefs_about_facts(&self, world: PublicWorld) -> Vec<BeliefReason> {
        let held = self.beliefs.facts.iter().filter(|belief| belief.until > world.tick());
        held.map(|belief| BeliefReason::of_fact(world, belief)).collect()
    }

    /// The facts that made the goal wanted, and those that the plan depends on.
    pub(crate) fn facts_read(&self, world: PublicWorld, intention: &Intention) -> [Vec<Fact>; 2] {
        let view = self.view(world);
        let rules = view.rules();
        let read = |facts: &mut Vec<Fact>, expr: &Expr, slots: &[Value]| {
            expr.each_fact(|fact| {
                facts.extend(Some(fact.fact(&view, slots)).filter(|fact| view.exists(fact.subject)))
            });
        };
        let (mut motives, mut means) = (Vec::new(), Vec::new());
        if let Some(bound_goal) = &intention.bound_goal {
            let goal = &rules.goals[bound_goal.goal];
            let filters = goal.roles.iter().flat_map(|role| &role.filters);
            goal.when
                .iter()
                .chain(filters)
                .for_each(|expr| read(&mut motives, expr, &bound_goal.slots));
        }
        for bound_action in intention
            .plan
            .iter()
            .flat_map(|bound_action| [Some(bound_action), bound_action.errand.as_deref()])
            .flatten()
        {
            rules.actions[bound_action.action]
                .conditions()
                .for_each(|expr| read(&mut means, expr, &bound_action.slots));
            means.extend(
                bound_action
                    .venue(&view)
                    .filter(|&venue| view.is_hidden(venue))
                    .map(|venue| Fact::of(venue, PropertyId::PLACE)),
            );
        }
        for facts in [&mut motives, &mut means] {
            facts.sort();
            facts.dedup();
        }
        means.retain(|fact| !motives.contains(fact));
        [motives, means]
    }

    /// The stories that have shaped any of some facts, the latest first.
    pub(crate) fn stories_behind<'a>(
        &'a self,
        facts: &'a [Fact],
    ) -> impl Iterator<Item = &'a Memory> {
        self.memories
            .0
            .iter()
            .rev()
            .filter(|memory| memory.effects.iter().any(|(fact, _)| facts.contains(fact)))
    }

    /// The accounts that made the goal wanted, where its conditions ask what the character believes.
    pub(crate) fn accounts_read<'a>(
        &'a self,
        world: PublicWorld<'a>,
        intention: &Intention,
    ) -> Vec<&'a Memory> {
        let Some(bound_goal) =
            intention.bound_goal.as_ref().filter(|_| world.rules().knowledge.is_read)
        else {
            return Vec::new();
        };
        let (view, goal) = (self.view(world), &world.rules().goals[bound_goal.goal]);
        let conditions = goal.when.iter().chain(goal.roles.iter().flat_map(|role| &role.filters));
        conditions.flat_map(|it| view.accounts_behind(it, &bound_goal.slots)).collect()
    }

    pub(crate) fn reasons(&self, world: PublicWorld, intention: &Intention) -> Vec<BeliefReason> {
        let (view, now) = (self.view(world), world.tick());
        let facts = self.facts_read(world, intention).concat();
        let story = |memory: &Memory| {
            let text = world.words(&memory.claim.phrase(&view, self.me));
            BeliefReason::new(
                world,
                text,
                memory.source,
                memory.credence,
                memory.tick,
                Some(memory.cause),
            )
        };
        let unlearnt = |fact, source| {
            let guess = Belief {
                confidence: 0,
                ..Belief::new(view.rules(), fact, view.fact(fact), Source::Inferred, now)
            };
            BeliefReason { source, ..BeliefReason::of_fact(world, &guess) }
        };
        let of_fact = |&fact: &Fact| match (self.beliefs.of(fact, now), self.beliefs.illusion(fact))
        {
            (Some(belief), _) => Some(BeliefReason::of_fact(world, belief)),
            (None, Some(_)) => {
                Some(BeliefReason { confidence: 1.0, ..unlearnt(fact, "misperceived") })
            }
            (None, None) => view.is_private(fact).then(|| unlearnt(fact, "assumed")),
        };
        self.stories_behind(&facts)
            .chain(self.accounts_read(world, intention))
            .map(story)
            .chain(facts.iter().filter_map(of_fact))
            .collect()
    }
}
