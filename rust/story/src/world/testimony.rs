//! An account in words, which stay as they were when it was made.

use super::Claim;
use super::claim::ONGOING;
use crate::rules::{
    Argument, Detail, EngineLine, EntityId, Fact, NewsId, Phrase, Query, Rules, Tick, Tie, TypeId,
    Value, View,
};

impl Claim {
    /// The claim as a clause: "Corvin stole from Bram".
    pub(crate) fn phrase(&self, view: &impl View, holder: EntityId) -> Phrase {
        if self.news == NewsId::LIE && self.actor == self.target {
            return EngineLine::FalseAccount.with([self.actor.into()]);
        }
        let mut what = self.worded_now(view, holder);
        if let Some(fixed) = self.fixed_words() {
            what = keep_unchanged(fixed, &self.worded_now(view, EntityId::NOBODY), what);
        }
        if self.is_alone() {
            what = EngineLine::Alone.with([what.into()]);
        }
        let (rules, news) = (view.rules(), &view.rules().news[self.news]);
        let clock = |tick: Tick| Argument::Words(rules.clock.time_of_day(tick));
        let (from, until) = (|| clock(self.tick), || clock(self.end()));
        match self.end() {
            ONGOING => EngineLine::Since.with([what.into(), from()]),
            end if end == self.tick && !news.is_timed => what,
            end if end == self.tick => EngineLine::AtTime.with([what.into(), from()]),
            _ if news.is_presence() => EngineLine::Throughout.with([what.into(), from(), until()]),
            _ => EngineLine::Between.with([what.into(), from(), until()]),
        }
    }

    fn fixed_words(&self) -> Option<&Phrase> {
        self.extras.as_ref()?.words.as_ref()
    }

    /// Keeps the words that read the world, which will move on.
    pub(crate) fn with_words_fixed(mut self, view: &impl View) -> Self {
        if view.rules().news[self.news].says_reads_world {
            self.extras_mut().words = Some(self.worded_now(view, EntityId::NOBODY));
        }
        self
    }

    /// Changes only the words that a changed detail touches.
    pub(super) fn reworded_from(mut self, old: &Self, view: &impl View) -> Self {
        if let Some(fixed) = old.fixed_words() {
            let [before, after] = [old, &self].map(|it| it.worded_now(view, EntityId::NOBODY));
            self.extras_mut().words = Some(keep_unchanged(fixed, &before, after));
        }
        self
    }

    /// With the facts as they are, and the clock as it was.
    fn worded_now(&self, view: &impl View, holder: EntityId) -> Phrase {
        let rules = view.rules();
        let (news, mut slots) = (&rules.news[self.news], self.slots(view, holder));
        let stand_in = |of: TypeId| match rules.family(of) {
            TypeId::CHARACTER => EntityId::SOMEONE,
            TypeId::PLACE => SOMEWHERE,
            _ => SOMETHING,
        };
        let type_of = |name: &str| {
            self.roles(rules).find(|(it, _)| *it == name)?;
            news.roles.iter().find(|(it, _)| it == name).map(|(_, of)| *of)
        };
        let own = [Detail::Actor, Detail::Target, Detail::Amount];
        for (slot, detail) in slots[1..].iter_mut().zip(own.iter().chain(&news.details)) {
            let unknown = match detail {
                _ if *slot != 0 => None,
                Detail::Actor => Some(TypeId::CHARACTER),
                Detail::Target => news.target_roles.first().and_then(|name| type_of(name)),
                Detail::Place => Some(TypeId::PLACE),
                Detail::Role(name) => type_of(name),
                _ => None,
            };
            *slot = unknown.map_or(*slot, |of| stand_in(of).value());
        }
        let mut phrase = news.says.fill(&AtTick(view, self.tick), &slots);
        for argument in &mut phrase.arguments {
            match *argument {
                Argument::Entity(SOMEWHERE) => *argument = EngineLine::Somewhere.with([]).into(),
                Argument::Entity(SOMETHING) => *argument = EngineLine::Something.with([]).into(),
                _ => {}
            }
        }
        phrase
    }
}

/// These stand for what is not known, until the words are made.
const SOMETHING: EntityId = EntityId::from_value(-2);
const SOMEWHERE: EntityId = EntityId::from_value(-3);

/// `after`, with the fixed words wherever it is no different from `before`.
fn keep_unchanged(fixed: &Phrase, before: &Phrase, mut after: Phrase) -> Phrase {
    // An update to the storyworld may have rewritten the line.
    if fixed.is_verbatim() || fixed.arguments.len() != after.arguments.len() {
        return if *before == after { fixed.clone() } else { after };
    }
    let earlier = fixed.arguments.iter().zip(&before.arguments);
    for (new, (fixed, old)) in after.arguments.iter_mut().zip(earlier) {
        if new == old {
            new.clone_from(fixed);
        }
    }
    after
}

/// A view whose clock shows an earlier time.
struct AtTick<'a, V>(&'a V, Tick);

impl<V: View> View for AtTick<'_, V> {
    fn rules(&self) -> &Rules {
        self.0.rules()
    }

    fn tick(&self) -> Tick {
        self.1
    }

    fn fact(&self, fact: Fact) -> Value {
        self.0.fact(fact)
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.0.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.0.distance(from, to)
    }

    fn whim(&self, about: Value) -> Value {
        self.0.whim(about)
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.0.local(declared)
    }

    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId> {
        self.0.candidates(of, tie)
    }

    fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        self.0.recall(query, arguments)
    }
}
