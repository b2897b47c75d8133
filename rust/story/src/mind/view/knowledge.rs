//! Answers to `believes`, `heard`, `recall` and `knows`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{BeliefView, PublicWorld};
use crate::mind::{Belief, Beliefs, Memories, Memory, Mind};
use crate::rules::{
    Accounts, Detail, EntityId, Expr, Fact, ONE, PropertyId, Query, Reading, Value, View,
};
use crate::world::{Knower, Source, World};

impl<'a> BeliefView<'a> {
    /// Whether someone knows a private fact without having to learn it.
    fn is_privy(&self, who: EntityId, fact: Fact) -> bool {
        let knows =
            |it: &Expr| it.holds(&self.world.truth(who), &[who.value(), fact.subject.value()]);
        fact.subject == who
            || self.rules().properties[fact.property].known_to.as_ref().is_some_and(knows)
    }

    /// What the character takes `toward` to believe of a plain fact.
    pub(super) fn supposed_belief(&self, fact: Fact) -> Value {
        let (plain, row) =
            (Fact::of(fact.subject, fact.property), &self.rules().properties[fact.property]);
        match (self.beliefs.of(fact, self.tick()), row.assumed) {
            (Some(belief), _) => belief.value,
            (None, Some(assumed))
                if fact.toward != self.me && !self.is_privy(fact.toward, plain) =>
            {
                match fact.property {
                    PropertyId::PLACE => self.world.link(fact.subject, PropertyId::HOME).value(),
                    _ => assumed,
                }
            }
            _ => self.fact(plain),
        }
    }

    pub(super) fn answer(&self, query: &Query, arguments: &[Value]) -> Value {
        let who = EntityId::from_value(arguments[0]);
        match query {
            Query::Knower => arguments[0],
            Query::Believes(_) | Query::Heard(_) => {
                self.accounts_for(query, arguments).next().is_some().into()
            }
            Query::Detail(accounts) => {
                let read = |it| self.reading(it, &accounts.readings[0]);
                self.best_account(query, arguments).map_or(0, read)
            }
            Query::Knows(property) => {
                let fact = Fact::of(EntityId::from_value(arguments[1]), *property);
                // Another's certainty is known only when they have shown it.
                let (held, source) = match who == self.me {
                    true => (fact, Source::Seen),
                    false => (Fact { toward: who, ..fact }, Source::Told(who)),
                };
                let is_sure =
                    self.beliefs.of(held, self.tick()).is_some_and(|it| it.source == source);
                (is_sure || self.is_privy(who, fact)).into()
            }
        }
    }

    /// The accounts that an expression rests on.
    pub fn accounts_behind(&self, expr: &Expr, slots: &[Value]) -> Vec<&'a Memory> {
        let mut found = Vec::new();
        expr.walk(&mut |part| {
            let Expr::Recall(recall) = part else { return };
            let arguments: Vec<_> =
                recall.arguments.iter().map(|it| it.value(self, slots)).collect();
            match recall.query {
                Query::Detail(_) => found.extend(self.best_account(&recall.query, &arguments)),
                _ => found.extend(self.accounts_for(&recall.query, &arguments)),
            }
        });
        found
    }

    /// The surest, and of those the latest, that gives the part which is asked for.
    fn best_account(&self, query: &Query, arguments: &[Value]) -> Option<&'a Memory> {
        let Query::Detail(Accounts { readings, .. }) = query else { return None };
        let may_be_unknown = matches!(
            readings[0],
            Reading::Detail(
                Detail::Actor | Detail::Target | Detail::Place | Detail::Amount | Detail::Role(_)
            )
        );
        let gives_it = |it: &&Memory| !may_be_unknown || self.reading(it, &readings[0]) != 0;
        self.accounts_for(query, arguments)
            .filter(gives_it)
            .max_by_key(|it| (it.confidence, it.claim.tick))
    }

    /// Of another's accounts, it knows only those that it has had from them.
    fn accounts_for(&self, query: &Query, arguments: &[Value]) -> impl Iterator<Item = &'a Memory> {
        let (who, held) = (EntityId::from_value(arguments[0]), self.memories);
        let wanted = match query {
            Query::Believes(it) | Query::Heard(it) | Query::Detail(it) => Some(it),
            _ => None,
        };
        let suits = move |memory: &Memory, Accounts { news, readings, conditions }: &Accounts| {
            let is_held = news.contains(&memory.claim.news)
                && memory.source != Source::MadeUp
                && (who == self.me
                    || [memory.source.teller(), memory.claim.witness].contains(&who))
                && memory.strength(self.rules(), self.tick()) > 0;
            let holds = |stage: usize| {
                let read = |it: &Reading| {
                    if stage == 0 && *it == Reading::Disputed {
                        0
                    } else {
                        self.reading(memory, it)
                    }
                };
                let slots = || {
                    readings
                        .iter()
                        .map(read)
                        .chain(arguments.iter().copied())
                        .collect::<SmallVec<[_; 16]>>()
                };
                conditions[stage] == Expr::TRUE || conditions[stage].holds(self, &slots())
            };
            let is_believed = || {
                matches!(query, Query::Heard(_))
                    || who != self.me
                    || held.is_some_and(|it| it.accepts(memory))
            };
            is_held && holds(0) && is_believed() && holds(1)
        };
        held.into_iter()
            .flat_map(|it| &it.0)
            .filter(move |it| wanted.is_some_and(|wanted| suits(it, wanted)))
    }

    fn reading(&self, memory: &Memory, reading: &Reading) -> Value {
        match reading {
            Reading::Detail(detail) => memory.claim.detail(detail, self),
            Reading::Hour => self.rules().clock.hour(memory.claim.tick),
            Reading::Witness => memory.claim.witness.value(),
            Reading::Teller => memory.source.teller().value(),
            Reading::Confidence => memory.credence.max(memory.confidence),
            Reading::Disputed => {
                let against =
                    |it: &Memories| it.witnesses_against(&memory.claim, self.world.public()).len();
                self.memories.map_or(0, against) as Value * ONE
            }
        }
    }
}

/// A mind's knowledge as it last stood.
#[derive(Debug)]
pub(crate) struct KnowledgeCopy {
    me: EntityId,
    beliefs: Beliefs,
    memories: Arc<Memories>,
}

impl KnowledgeCopy {
    /// A fresh copy, unless the last one still holds, and whether the character has learnt anything.
    pub fn of(mind: &Mind, last: Option<&Self>) -> Option<(Self, bool)> {
        let same_memories = last.map(|it| &it.memories).filter(|it| it.0 == mind.memories.0);
        let (facts, old) = (&mind.beliefs.facts, last.map_or(&[][..], |it| &it.beliefs.facts));
        let is_known =
            |new: &Belief| old.iter().any(|it| (it.fact, it.value) == (new.fact, new.value));
        let is_same = last.is_some_and(|it| it.beliefs.illusions == mind.beliefs.illusions);
        (same_memories.is_none() || facts != old || !is_same).then(|| {
            let has_learnt = same_memories.is_none() || !facts.iter().all(is_known);
            let memories = same_memories.cloned().unwrap_or_else(|| mind.memories.clone().into());
            (Self { me: mind.me, beliefs: mind.beliefs.clone(), memories }, has_learnt)
        })
    }

    fn view<'a>(&'a self, world: &'a World) -> BeliefView<'a> {
        BeliefView::new(PublicWorld(world), self.me, &self.beliefs).with_memories(&self.memories)
    }
}

impl Knower for KnowledgeCopy {
    fn recall(&self, world: &World, query: &Query, arguments: &[Value]) -> Value {
        self.view(world).answer(query, arguments)
    }

    fn belief(&self, world: &World, fact: Fact) -> Value {
        self.view(world).fact(fact)
    }
}
