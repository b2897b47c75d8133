//! Choosing what to tell, and what to make of being told.

use crate::mind::PublicWorld;
use crate::mind::{BeliefView, Memory, Mind};
use crate::rules::{EntityId, LieId, NewsId, ONE, Rules, Tick, Value, View};
use crate::world::{Claim, EventId, ONGOING, Source};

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
    /// Keeps to what touches on some time, and asks for whereabouts too.
    pub during: Option<[Tick; 2]>,
    /// Whether the listener has just shown that the teller's last account cannot be right.
    pub is_confrontation: bool,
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
    /// Whether another event has told of it already.
    pub is_quiet: bool,
}

impl Telling {
    pub fn of(memory: &Memory) -> Self {
        let is_lie = memory.source == Source::MadeUp;
        Self {
            claim: memory.claim.clone(),
            confidence: memory.confidence,
            hops: memory.hops,
            basis: Some(memory.cause),
            is_lie,
            motive: None,
            is_quiet: false,
        }
    }

    /// A liar says that they saw it themselves.
    pub fn lie(claim: Claim, liar: EntityId, basis: Option<EventId>) -> Self {
        let claim = Claim { witness: liar, lie: EventId::NONE, ..claim };
        Self { claim, confidence: ONE, hops: 0, basis, is_lie: true, motive: None, is_quiet: false }
    }
}

impl Occasion<'_> {
    /// Whereabouts make no gossip, and are told only to one who asks for them.
    fn is_open_to(&self, claim: &Claim, rules: &Rules) -> bool {
        let is_idle = self.during.is_none() && self.about.is_none();
        let is_wanted = match self.news {
            [] => !(is_idle && rules.news[claim.news].is_presence()),
            wanted => wanted.contains(&claim.news),
        };
        is_wanted && self.about.is_none_or(|about| about == claim.about)
    }

    fn suits(&self, claim: &Claim, rules: &Rules) -> bool {
        self.is_open_to(claim, rules)
            && self.concerning.is_none_or(|who| [claim.actor, claim.target].contains(&who))
            && self.during.is_none_or(|[from, until]| claim.tick <= until && from <= claim.end())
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
            .filter(|memory| memory.credence > 0 && occasion.is_open_to(&memory.claim, rules))
            .filter(|memory| memory.strength(rules, now) > 0)
            .collect();
        believed.sort_by_cached_key(|memory| std::cmp::Reverse(memory.strength(rules, now)));
        let told = believed.into_iter().filter_map(|memory| {
            // To call someone a liar about a secret would give the secret away.
            let is_secret = || {
                self.memories
                    .about(memory.claim.about)
                    .any(|held| held.credence > 0 && self.is_secret(&view, &held.claim))
            };
            let truth = || (memory.pressed > 0 || !is_secret()).then(|| Telling::of(memory));
            let mut telling = self.twist(&view, memory, occasion).or_else(truth)?;
            // A listener is not to think that a stay goes on for ever.
            if telling.claim.end() == ONGOING {
                telling.claim.extras_mut().until = Some(now);
            }
            Some(telling)
        });
        told.chain(self.invention(world, occasion))
            .filter(|telling| occasion.suits(&telling.claim, rules))
            .collect()
    }

    fn is_secret(&self, view: &BeliefView, claim: &Claim) -> bool {
        let secret = view.rules().news[claim.news].secret.as_ref();
        secret.is_some_and(|secret| secret.holds(view, &claim.slots(view, self.me)))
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
        let memory = Memory::new(telling.claim.clone(), Source::Told(teller), world.tick(), cause);
        self.appraise(world, Memory { confidence, hops: telling.hops.saturating_add(1), ..memory })
    }

    /// Settles how much a new memory matters to the character.
    pub(crate) fn appraise(&self, world: PublicWorld, memory: Memory) -> Memory {
        let importance = &world.rules().news[memory.claim.news].importance;
        let view = self.view(world);
        let importance = importance.value(&view, &memory.claim.slots(&view, self.me));
        Memory { importance, ..memory }
    }

    /// Whether the character knows a claim to be false from its own part in it: it is blamed for
    /// what it did not do, or named as the victim of what never happened.
    pub(crate) fn knows_better(&self, claim: &Claim) -> bool {
        let is_framed =
            claim.actor == self.me && (claim.real_actor != self.me || claim.is_distorted);
        claim.news != NewsId::LIE
            && (is_framed || (claim.target == self.me && claim.real_actor == EntityId::NOBODY))
    }

    /// Whether the character has already concluded that a claim's witness lied.
    pub(crate) fn has_seen_through(&self, claim: &Claim) -> bool {
        let is_charge = |memory: &Memory| {
            (memory.claim.news, memory.claim.actor, memory.claim.witness, memory.claim.version)
                == (NewsId::LIE, claim.witness, self.me, claim.version)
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
