//! Accounts that cannot both be true, though they may be of different events.

use super::memories::{CREDIBLE, DAMNING, Memories, Memory, joint_weight};
use crate::mind::PublicWorld;
use crate::rules::{EntityId, NewsId, Tick, TypeId, Value};
use crate::world::{Claim, Source};

/// That a character was at a place: all through some time, or at one moment of it.
struct Placing {
    who: EntityId,
    place: EntityId,
    from: Tick,
    until: Tick,
    is_throughout: bool,
}

impl Placing {
    fn of(claim: &Claim, world: PublicWorld) -> Option<Self> {
        let news = &world.rules().news[claim.news];
        let is_placed = claim.news != NewsId::LIE && world.is(claim.actor, TypeId::CHARACTER);
        Some(Self {
            who: claim.actor,
            place: claim.place.some().filter(|_| is_placed)?,
            from: claim.tick,
            until: claim.until(world.tick()),
            is_throughout: news.is_presence(),
        })
    }

    /// Whether there is a moment of which both must be true. To leave as another comes is no such.
    fn coincides_with(&self, other: &Self) -> bool {
        match (self.is_throughout, other.is_throughout) {
            (true, true) => self.from.max(other.from) < self.until.min(other.until),
            (true, false) => self.from < other.from && other.until < self.until,
            (false, true) => other.coincides_with(self),
            (false, false) => false,
        }
    }
}

impl Claim {
    /// Whether they are rival accounts of one event, put someone in two places at once, or put
    /// someone where another was alone.
    pub(crate) fn contradicts(&self, other: &Self, world: PublicWorld) -> bool {
        if self.about == other.about {
            let is_guise =
                |it: &Self| it.actor.some().is_some_and(|it| world.is(it, TypeId::OBJECT));
            return self.is_rival_of(other) && !is_guise(self) && !is_guise(other);
        }
        let could_meet = self.tick <= other.end() && other.tick <= self.end();
        let both = || Placing::of(self, world).zip(Placing::of(other, world));
        could_meet
            && both().is_some_and(|(one, two)| {
                one.coincides_with(&two)
                    && match one.who == two.who {
                        true => one.place != two.place,
                        false => one.place == two.place && (self.is_alone() || other.is_alone()),
                    }
            })
    }

    fn bears_out(&self, other: &Self, world: PublicWorld) -> bool {
        let both = Placing::of(self, world).zip(Placing::of(other, world));
        self.agrees_with(other)
            || both.is_some_and(|(one, two)| {
                (one.who, one.place) == (two.who, two.place) && one.coincides_with(&two)
            })
    }
}

impl Memories {
    /// Whether the character goes along with an account. Of those that agree, only the strongest
    /// has credence, and one that names nobody may add to one that does.
    pub fn accepts(&self, memory: &Memory) -> bool {
        let (claim, is_heeded) =
            (&memory.claim, memory.confidence >= CREDIBLE && memory.source != Source::MadeUp);
        let goes_with = |best: &Memory| {
            let adds_to_it = claim.actor == EntityId::NOBODY
                && claim.news == best.claim.news
                && !claim.is_rival_of(&best.claim);
            best.credence > 0 && (adds_to_it || claim.agrees_with(&best.claim))
        };
        memory.credence > 0 || is_heeded && self.about(claim.about).any(goes_with)
    }

    /// The accounts that contradict one, but for its own lies.
    pub fn against<'a>(
        &'a self,
        claim: &'a Claim,
        world: PublicWorld<'a>,
    ) -> impl Iterator<Item = &'a Memory> {
        self.0
            .iter()
            .filter(move |it| it.source != Source::MadeUp && it.claim.contradicts(claim, world))
    }

    /// The strongest account of each other witness who contradicts one, and has not been found out.
    pub fn witnesses_against<'a>(
        &'a self,
        claim: &'a Claim,
        world: PublicWorld<'a>,
    ) -> Vec<&'a Memory> {
        let is_a_trace = |it: &Memory| !world.is(it.claim.witness, TypeId::CHARACTER);
        let is_overruled = |it: &Memory| is_a_trace(it) && self.has_rival(it) && !self.accepts(it);
        let stands = |it: &&Memory| {
            it.claim.witness != claim.witness
                && !self.is_discredited(&it.claim)
                && !is_overruled(it)
        };
        one_for_each_witness(self.against(claim, world).filter(stands))
    }

    /// Whether the character believes that an account was a lie.
    pub fn is_discredited(&self, claim: &Claim) -> bool {
        self.about(claim.about).any(|Memory { claim: charge, credence, .. }| {
            *credence > 0
                && (charge.news, charge.actor, charge.target, charge.version)
                    == (NewsId::LIE, claim.witness, claim.actor, claim.version)
        })
    }

    /// The weight of the accounts against one, if they show it up as a lie.
    pub fn outweighing(&self, claim: &Claim, world: PublicWorld) -> Option<Value> {
        let weight = |it: &Memory| it.weight(world.rules(), world.tick());
        let total = |all: &[&Memory]| all.iter().map(|it| weight(it)).fold(0, joint_weight);
        let against = self.witnesses_against(claim, world);
        // Two who were each doubted alone may yet be believed together.
        let is_refuted = |it: &Memory| self.is_discredited(&it.claim) && self.has_rival(it);
        let backs_it = |it: &&Memory| it.claim.bears_out(claim, world) && !is_refuted(it);
        let support = total(&one_for_each_witness(self.0.iter().filter(backs_it)));
        Some(total(&against)).filter(|against| *against >= support + DAMNING)
    }

    fn has_rival(&self, memory: &Memory) -> bool {
        let mut others = self.about(memory.claim.about).filter(|it| it.source != Source::MadeUp);
        others.any(|it| it.claim.is_rival_of(&memory.claim))
    }

    /// The position of a character's own charge of lying that rested on contradictions, if they no
    /// longer outweigh the account.
    pub fn groundless_charge(&self, me: EntityId, world: PublicWorld) -> Option<usize> {
        self.0.iter().position(|Memory { claim: charge, source, .. }| {
            let is_charged = |it: &&Memory| {
                it.claim.news != NewsId::LIE
                    && (it.claim.witness, it.claim.actor, it.claim.version)
                        == (charge.actor, charge.target, charge.version)
            };
            // Nobody needs witnesses against what is said of themselves.
            let is_cleared = |it: &Memory| {
                ![it.claim.actor, it.claim.target].contains(&me)
                    && !self.has_rival(it)
                    && self.outweighing(&it.claim, world).is_none()
            };
            (charge.news, charge.witness, *source) == (NewsId::LIE, me, Source::Inferred)
                && self.about(charge.about).find(is_charged).is_some_and(is_cleared)
        })
    }

    /// Each pair of accounts that cannot both be true, the earlier learnt first.
    pub fn contradictions(&self, world: PublicWorld) -> Vec<[&Memory; 2]> {
        let held: Vec<_> = self.0.iter().filter(|it| it.source != Source::MadeUp).collect();
        let mut pairs = Vec::new();
        for (index, later) in held.iter().enumerate() {
            let earlier =
                held[..index].iter().filter(|it| it.claim.contradicts(&later.claim, world));
            pairs.extend(earlier.map(|earlier| [*earlier, *later]));
        }
        pairs
    }
}

fn one_for_each_witness<'a>(all: impl Iterator<Item = &'a Memory>) -> Vec<&'a Memory> {
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|it| (it.claim.witness, std::cmp::Reverse(it.confidence)));
    all.dedup_by_key(|it| it.claim.witness);
    all
}
