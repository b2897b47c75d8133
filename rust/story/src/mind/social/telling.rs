//! Choosing what to tell, and whether to tell it truly.

use crate::mind::PublicWorld;
use crate::mind::{BeliefView, Casting, Memory, Mind};
use crate::rules::{EntityId, Fact, Lie, LieId, NewsId, ONE, Value, View};
use crate::world::{Claim, EventId, Source};

/// The occasion for telling something.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occasion<'a> {
    pub listener: EntityId,
    pub asked: bool,
    pub rude: bool,
    /// Empty for any.
    pub news: &'a [NewsId],
    pub concerning: Option<EntityId>,
    pub about: Option<EventId>,
}

/// Something that a character is ready to say.
#[derive(Clone, Debug)]
pub(crate) struct Telling {
    pub claim: Claim,
    /// How sure the teller sounds.
    pub confidence: Value,
    pub hops: u8,
    /// What the teller goes by, or is covering up.
    pub basis: Option<EventId>,
    pub is_lie: bool,
    pub motive: Option<LieId>,
}

impl Telling {
    pub fn of(memory: &Memory) -> Self {
        let is_lie = memory.source == Source::MadeUp;
        Self {
            claim: memory.claim,
            confidence: memory.confidence,
            hops: memory.hops,
            basis: Some(memory.cause),
            is_lie,
            motive: None,
        }
    }

    /// A liar says that they saw it themselves.
    pub fn lie(claim: Claim, liar: EntityId, basis: Option<EventId>) -> Self {
        let claim = Claim { witness: liar, lie: None, ..claim };
        Self { claim, confidence: ONE, hops: 0, basis, is_lie: true, motive: None }
    }
}

impl Claim {
    /// Something that never happened. It gets its `about` when it is first told.
    pub(crate) fn invented(
        world: PublicWorld,
        news: NewsId,
        [actor, target]: [EntityId; 2],
    ) -> Self {
        let (place, tick) = (world.home_of(target), world.tick());
        let nobody = EntityId::NOBODY;
        Self {
            about: EventId::NONE,
            news,
            actor,
            target,
            place,
            tick,
            amount: 0,
            witness: nobody,
            real_actor: nobody,
            lie: None,
        }
    }
}

impl Occasion<'_> {
    fn suits(&self, claim: &Claim) -> bool {
        (self.news.is_empty() || self.news.contains(&claim.news))
            && self.about.is_none_or(|about| about == claim.about)
            && self.concerning.is_none_or(|who| [claim.actor, claim.target].contains(&who))
    }
}

impl Mind {
    /// What the character would tell, starting with what matters most to it.
    pub(crate) fn tellings(&self, world: PublicWorld, occasion: &Occasion) -> Vec<Telling> {
        let view = self.view(world);
        let (rules, now) = (view.rulebook(), world.tick());
        let mut believed: Vec<_> = self
            .memories
            .0
            .iter()
            .filter(|memory| memory.credence > 0 && memory.strength(rules, now) > 0)
            .collect();
        believed.sort_by_key(|memory| std::cmp::Reverse(memory.strength(rules, now)));
        let told = believed.into_iter().filter_map(|memory| {
            // To call someone a liar about a secret would give the secret away.
            let is_secret = || {
                self.memories
                    .about(memory.claim.about)
                    .any(|held| held.credence > 0 && self.is_secret(&view, &held.claim))
            };
            self.twist(&view, memory, occasion)
                .or_else(|| (!is_secret()).then(|| Telling::of(memory)))
        });
        told.chain(self.invention(world, occasion))
            .filter(|telling| occasion.suits(&telling.claim))
            .collect()
    }

    fn is_secret(&self, view: &BeliefView, claim: &Claim) -> bool {
        let secret = view.rules().news[claim.news].secret.as_ref();
        secret.is_some_and(|secret| secret.holds(view, &claim.slots(self.me)))
    }

    /// The story with the blame shifted, if the character has a motive.
    fn twist(&self, view: &BeliefView, memory: &Memory, occasion: &Occasion) -> Option<Telling> {
        let truth = &memory.claim;
        let earlier = self.memories.about(truth.about).find(|other| other.source == Source::MadeUp);
        let mut motives =
            view.rules().lies.iter().filter(|(_, lie)| lie.about.contains(&truth.news));
        motives.find_map(|(id, lie)| {
            let casts = self.motivated(view, lie, [truth.actor, truth.target], occasion);
            let blamed = casts
                .into_iter()
                .map(|cast| cast[0])
                .find(|blamed| ![truth.actor, truth.target].contains(blamed))?;
            let fresh =
                || Telling::lie(Claim { actor: blamed, ..*truth }, self.me, Some(memory.cause));
            let telling = Telling { motive: Some(id), ..earlier.map_or_else(fresh, Telling::of) };
            (telling.claim.actor != occasion.listener).then_some(telling)
        })
    }

    /// A character keeps up one invention at a time.
    fn invention(&self, world: PublicWorld, occasion: &Occasion) -> Option<Telling> {
        let view = self.view(world);
        let is_invented = |memory: &&Memory| {
            memory.source == Source::MadeUp && memory.claim.real_actor == EntityId::NOBODY
        };
        let earlier = self.memories.0.iter().find(is_invented);
        view.rules().lies.iter().find_map(|(id, lie)| {
            let news = lie.invents?;
            let cast =
                self.motivated(&view, lie, [EntityId::NOBODY; 2], occasion).into_iter().next()?;
            let fresh =
                || Telling::lie(Claim::invented(world, news, [cast[0], cast[1]]), self.me, None);
            let telling = Telling { motive: Some(id), ..earlier.map_or_else(fresh, Telling::of) };
            (![telling.claim.actor, telling.claim.target].contains(&occasion.listener))
                .then_some(telling)
        })
    }

    /// The ways to fill a lie's roles, if the character has the motive.
    fn motivated(
        &self,
        view: &BeliefView,
        lie: &Lie,
        [culprit, victim]: [EntityId; 2],
        occasion: &Occasion,
    ) -> Vec<Vec<EntityId>> {
        let [me, listener, culprit, victim] =
            [self.me, occasion.listener, culprit, victim].map(EntityId::value);
        let start = [me, listener, culprit, victim, occasion.asked.into(), occasion.rude.into()];
        let casts = Casting::new(*view).casts_when(&lie.when, &lie.roles, &start).into_iter();
        casts
            .map(|cast| cast[start.len()..].iter().copied().map(EntityId::from_value).collect())
            .collect()
    }

    /// What the character says of a private fact, if it knows: the value, how sure it sounds, and
    /// its motive if that is a lie.
    pub(crate) fn answer(
        &self,
        world: PublicWorld,
        fact: Fact,
        occasion: &Occasion,
    ) -> Option<(Value, Value, Option<LieId>)> {
        let view = self.view(world);
        let confidence = if view.is_private(fact) {
            self.beliefs.of(fact, world.tick())?.confidence
        } else {
            ONE
        };
        let truth = EntityId::from_value(view.fact(fact));
        let lie = view
            .rules()
            .lies
            .iter()
            .filter(|(_, lie)| lie.property == Some(fact.property))
            .find_map(|(id, lie)| {
                let named = self
                    .motivated(&view, lie, [fact.subject, truth], occasion)
                    .into_iter()
                    .map(|cast| cast[0])
                    .find(|named| *named != truth)?;
                Some((named.value(), ONE, Some(id)))
            });
        lie.or(Some((truth.value(), confidence, None)))
    }

    /// Whether the character would gossip to someone.
    pub(crate) fn confides_in(&self, world: PublicWorld, listener: EntityId) -> bool {
        world
            .rules()
            .hearsay
            .confides
            .holds(&self.view(world), &[self.me.value(), listener.value()])
    }

    /// How far the character takes someone's word, from 0 to just short of 1.
    pub(crate) fn trust_in(&self, world: PublicWorld, teller: EntityId) -> Value {
        world
            .rules()
            .hearsay
            .trust
            .value(&self.view(world), &[self.me.value(), teller.value()])
            .clamp(0, ONE - 1)
    }

    /// What the character would make of being told something.
    pub(crate) fn impression(
        &self,
        world: PublicWorld,
        teller: EntityId,
        telling: &Telling,
        cause: EventId,
    ) -> Memory {
        let confidence = telling.confidence * self.trust_in(world, teller) / ONE;
        let memory = Memory::new(telling.claim, Source::Told(teller), world.tick(), cause);
        self.appraise(world, Memory { confidence, hops: telling.hops.saturating_add(1), ..memory })
    }

    /// Settles how much a new memory matters to the character.
    pub(crate) fn appraise(&self, world: PublicWorld, memory: Memory) -> Memory {
        let importance = &world.rules().news[memory.claim.news].importance;
        Memory {
            importance: importance.value(&self.view(world), &memory.claim.slots(self.me)),
            ..memory
        }
    }

    /// Whether the character knows a claim to be false from its own part in it: it is blamed for
    /// what it did not do, or named as the victim of what never happened.
    pub(crate) fn knows_better(&self, claim: &Claim) -> bool {
        let is_framed = claim.actor == self.me && claim.real_actor != self.me;
        claim.news != NewsId::LIE
            && (is_framed || (claim.target == self.me && claim.real_actor == EntityId::NOBODY))
    }

    /// Whether the character has already concluded that a claim's witness lied.
    pub(crate) fn has_seen_through(&self, claim: &Claim) -> bool {
        let is_charge = |memory: &Memory| {
            (memory.claim.news, memory.claim.actor, memory.claim.witness)
                == (NewsId::LIE, claim.witness, self.me)
        };
        self.memories.about(claim.about).any(is_charge)
    }

    /// Whether hearing something would be news to the character.
    pub(crate) fn would_heed(&self, world: PublicWorld, heard: &Memory) -> bool {
        let claim = &heard.claim;
        if claim.witness == self.me || (claim.actor == self.me && !self.knows_better(claim)) {
            return false;
        }
        self.memories.has_use_for(heard, world.rules(), world.tick())
    }

    pub(crate) fn believes(&self, claim: &Claim) -> bool {
        self.memories().iter().any(|memory| memory.credence > 0 && memory.claim.agrees_with(claim))
    }
}
