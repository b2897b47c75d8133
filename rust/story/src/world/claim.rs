//! Accounts of past events, and how a character came by one.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{BoundAction, Event, EventId};
use crate::rules::{Detail, EntityId, NewsId, Phrase, Rules, Tick, Value, View};

/// That someone did something to someone. It may be false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    /// The event that it is an account of. For an invention, the lie that began it. All rival
    /// accounts share it, and so does the news that one of them was a lie.
    pub about: EventId,
    /// What was done.
    pub news: NewsId,
    /// Who did it, or nobody if that is not known.
    pub actor: EntityId,
    /// To whom.
    pub target: EntityId,
    /// Where.
    pub place: EntityId,
    /// When, or the earliest that it can have been.
    pub tick: Tick,
    /// Its figure, such as the worth of what was stolen, or 0.
    pub amount: Value,
    /// On whose word it rests: the one who says that they saw it or worked it out, or the thing
    /// that bears a trace of it.
    pub witness: EntityId,
    /// Who really did it, or nobody if it never happened. A mind uses this only to know its own
    /// part, which it cannot be wrong about.
    pub(crate) real_actor: EntityId,
    /// The lie that it comes from, if any. No mind looks at this.
    pub(crate) lie: EventId,
    /// Tells apart one witness's accounts that name the same actor.
    pub(crate) version: u8,
    /// Whether a detail besides the actor is wrong. A mind uses this as it does `real_actor`.
    pub(crate) is_distorted: bool,
    /// Boxed, since most accounts have none.
    pub(crate) extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extras {
    /// The action's roles besides its target. One that is not known is nobody.
    pub roles: Vec<(String, EntityId)>,
    /// The end of a stay, or the latest that an event can have been.
    pub until: Option<Tick>,
    pub is_alone: bool,
    /// Its words, where they read something that may have changed since.
    pub words: Option<Phrase>,
}

/// The `until` of a stay that is not over.
pub(crate) const ONGOING: Tick = Tick::MAX;

/// The values of a rule that reads an account.
pub(crate) type AccountSlots = SmallVec<[Value; 12]>;

impl Claim {
    /// A true account with no roles, on its actor's word. It has yet to be given its `about`.
    pub(crate) fn new(news: NewsId, [actor, target, place]: [EntityId; 3], tick: Tick) -> Self {
        Self {
            about: EventId::NONE,
            news,
            actor,
            target,
            place,
            tick,
            amount: 0,
            witness: actor,
            real_actor: actor.some().unwrap_or(target),
            lie: EventId::NONE,
            version: 0,
            is_distorted: false,
            extras: None,
        }
    }

    /// The whole truth of an event, which came of `action` if it came of any.
    pub(crate) fn of_event(
        view: &impl View,
        news: NewsId,
        event: &Event,
        [actor, target]: [EntityId; 2],
        action: Option<&BoundAction>,
    ) -> Self {
        let plain = Self::new(news, [actor, target, event.place], event.tick);
        let mut claim = Self { about: event.id, amount: event.amount, ..plain };
        let rule = &view.rules().news[news];
        for (name, id) in action.iter().flat_map(|it| it.roles(view.rules())) {
            if id != target || !rule.target_roles.iter().any(|it| it == name) {
                claim.extras_mut().roles.push((name.to_owned(), id));
            }
        }
        claim.with_words_fixed(view)
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The lie that it comes from.
    pub(crate) fn lie(&self) -> Option<EventId> {
        (self.lie != EventId::NONE).then_some(self.lie)
    }

    /// Whether it is so. An account that names no culprit is true if the thing happened.
    pub fn is_true(&self) -> bool {
        self.lie().is_none()
            && !self.is_distorted
            && (self.actor == self.real_actor || self.actor == EntityId::NOBODY)
    }

    /// The end of a stay, or the latest that an event can have been. A stay that is not over ends
    /// `now`.
    pub fn until(&self, now: Tick) -> Tick {
        self.end().min(now).max(self.tick)
    }

    pub(crate) fn end(&self) -> Tick {
        self.extras.as_ref().and_then(|it| it.until).unwrap_or(self.tick)
    }

    /// Whether it says that its actor had no company.
    pub fn is_alone(&self) -> bool {
        self.extras.as_ref().is_some_and(|it| it.is_alone)
    }

    fn other_roles(&self) -> impl Iterator<Item = (&str, EntityId)> {
        self.extras.iter().flat_map(|it| &it.roles).map(|(name, id)| (&name[..], *id))
    }

    fn other_role(&self, name: &str) -> Option<EntityId> {
        self.other_roles().find(|(it, _)| *it == name).map(|(_, id)| id)
    }

    /// Each role of the action, and who is said to have filled it: nobody if that is not known.
    pub fn roles<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a str, EntityId)> {
        let of_target = rules.news[self.news].target_roles.iter();
        let of_target = of_target.filter(|name| self.other_role(name).is_none());
        of_target.map(|name| (&name[..], self.target)).chain(self.other_roles())
    }

    /// Everyone and everything that it names.
    pub(crate) fn entities(&self) -> impl Iterator<Item = EntityId> {
        let named = [self.actor, self.target, self.place, self.witness, self.real_actor];
        named.into_iter().chain(self.other_roles().map(|(_, id)| id))
    }

    pub(crate) fn known_roles(&self) -> usize {
        self.other_roles().filter(|(_, id)| *id != EntityId::NOBODY).count()
    }

    /// Whether something is its place, or fills a role besides the target's.
    pub(crate) fn names_in_detail(&self, id: EntityId) -> bool {
        self.place == id || self.other_roles().any(|(_, it)| it == id)
    }

    /// What it says of one detail. One that is not known is nobody.
    pub(crate) fn detail(&self, detail: &Detail, view: &impl View) -> Value {
        let rules = view.rules();
        match detail {
            Detail::Actor => self.actor.value(),
            Detail::Target => self.target.value(),
            Detail::Place => self.place.value(),
            Detail::Began => rules.clock.time(self.tick),
            Detail::Ended => rules.clock.time(self.until(view.tick())),
            Detail::Amount => self.amount,
            Detail::Alone => self.is_alone().into(),
            Detail::Role(name) => {
                self.roles(rules).find(|(it, _)| it == name).map_or(0, |(_, id)| id.value())
            }
        }
    }

    /// The same account with one detail changed, or left unknown by giving nobody.
    pub(crate) fn with(&self, detail: &Detail, value: Value, view: &impl View) -> Self {
        let (mut new, rules, id) = (self.clone(), view.rules(), EntityId::from_value(value));
        let when = || rules.clock.hours(value).min(view.tick());
        match detail {
            Detail::Actor => new.actor = id,
            Detail::Target => new.target = id,
            Detail::Place => new.place = id,
            Detail::Began => {
                new.tick = when();
                if let Some(until) = new.extras.as_mut().and_then(|it| it.until.as_mut()) {
                    *until = new.tick.saturating_add(self.until(view.tick()) - self.tick);
                }
            }
            Detail::Ended => new.extras_mut().until = Some(when().max(self.tick)),
            Detail::Amount => new.amount = value,
            Detail::Alone => new.extras_mut().is_alone = value != 0,
            Detail::Role(name) if self.other_role(name).is_some() => {
                let roles = new.extras_mut().roles.iter_mut();
                roles.filter(|(it, _)| it == name).for_each(|(_, old)| *old = id);
            }
            Detail::Role(name) if rules.news[self.news].target_roles.contains(name) => {
                new.target = id;
            }
            Detail::Role(name) => new.extras_mut().roles.push((name.clone(), id)),
        }
        new.is_distorted |= new.differs_in_detail(self);
        new.reworded_from(self, view)
    }

    /// What its target can tell without having seen it: not who did it, nor with what.
    pub(crate) fn aftermath(&self, view: &impl View) -> Self {
        let unseen = self.other_roles().map(|(name, _)| Detail::Role(name.to_owned()));
        let nameless = Self { witness: self.target, ..self.with(&Detail::Actor, 0, view) };
        unseen.fold(nameless, |claim, role| claim.with(&role, 0, view))
    }

    /// The same account, but that it happened at some time between two ticks.
    pub(crate) fn between(&self, [from, until]: [Tick; 2], view: &impl View) -> Self {
        let mut vague = Self { tick: from, ..self.clone() };
        vague.extras_mut().until = Some(until);
        vague.reworded_from(self, view)
    }

    /// Whether two claims say the same thing, on whoever's word. One may say more than the other.
    pub fn agrees_with(&self, other: &Self) -> bool {
        (self.about, self.news, self.actor) == (other.about, other.news, other.actor)
            && match self.news {
                NewsId::LIE => self.version == other.version,
                _ => !self.differs_in_detail(other),
            }
    }

    /// Whether two accounts of one event cannot both be true.
    pub(crate) fn is_rival_of(&self, other: &Self) -> bool {
        (self.about, self.news) == (other.about, other.news)
            && self.news != NewsId::LIE
            && (are_at_odds(self.actor, other.actor) || self.differs_in_detail(other))
    }

    fn differs_in_detail(&self, other: &Self) -> bool {
        let is_denied = |(name, id)| other.other_role(name).is_some_and(|it| are_at_odds(id, it));
        are_at_odds(self.target, other.target)
            || are_at_odds(self.place, other.place)
            || self.tick.max(other.tick) > self.end().min(other.end())
            || self.amount != other.amount && self.amount != 0 && other.amount != 0
            || self.is_alone() != other.is_alone()
            || self.other_roles().any(is_denied)
    }

    /// Whether it gives a detail besides the actor that another account leaves open, or denies.
    pub(crate) fn adds_to(&self, other: &Self) -> bool {
        let fills = |mine: EntityId, theirs: EntityId| mine.some().is_some_and(|it| it != theirs);
        let fills_role = |(name, id)| fills(id, other.other_role(name).unwrap_or_default());
        let is_sharper = self.end() == self.tick && other.end() != other.tick;
        self.news != NewsId::LIE
            && (fills(self.target, other.target)
                || fills(self.place, other.place)
                || is_sharper
                || self.differs_in_detail(other)
                || self.other_roles().any(fills_role))
    }

    /// The slots of its news rule, for one who holds it.
    pub(crate) fn slots(&self, view: &impl View, holder: EntityId) -> AccountSlots {
        let own = [holder.value(), self.actor.value(), self.target.value(), self.amount];
        self.slots_after(&own, &view.rules().news[self.news].details, view)
    }

    /// A rule's own slots, and then the details that it reads.
    pub(crate) fn slots_after(
        &self,
        own: &[Value],
        details: &[Detail],
        view: &impl View,
    ) -> AccountSlots {
        let mut slots = AccountSlots::from_slice(own);
        slots.extend(details.iter().map(|detail| self.detail(detail, view)));
        slots
    }
}

/// Whether both are known, and they differ.
fn are_at_odds(one: EntityId, other: EntityId) -> bool {
    one != other && one != EntityId::NOBODY && other != EntityId::NOBODY
}

/// How a character came to hold a belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// It saw it, or did it.
    Seen,
    /// It worked it out.
    Inferred,
    /// Someone told it.
    Told(EntityId),
    /// It made it up, and remembers so as to keep its story straight.
    MadeUp,
}

impl Source {
    /// `seen`, `inferred`, `told` or `made_up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Seen => "seen",
            Self::Inferred => "inferred",
            Self::Told(_) => "told",
            Self::MadeUp => "made_up",
        }
    }

    /// Who told it, or nobody.
    pub fn teller(self) -> EntityId {
        if let Self::Told(teller) = self { teller } else { EntityId::NOBODY }
    }
}
