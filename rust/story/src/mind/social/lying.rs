//! Whether to tell something truly, and what to say instead.

use super::{Occasion, Telling};
use crate::mind::{BeliefView, Casting, Memory, Mind, PublicWorld};
use crate::rules::{
    Detail, EntityId, Expr, Fact, Kind, Lie, LieId, NewsId, ONE, PropertyId, Slots, Value, View,
};
use crate::world::{Claim, Source};

impl Claim {
    /// Something that never happened. It gets its `about` when it is first told.
    pub(crate) fn invented(view: &impl View, news: NewsId, [actor, target]: [EntityId; 2]) -> Self {
        let home = view.fact(Fact::of(target, PropertyId::HOME));
        let mut claim = Self::new(news, [actor, target, EntityId::from_value(home)], view.tick());
        let rule = &view.rules().news[news];
        for (name, _) in rule.roles.iter().filter(|(it, _)| !rule.target_roles.contains(it)) {
            claim.extras_mut().roles.push((name.clone(), EntityId::NOBODY));
        }
        let claim = Self { witness: EntityId::NOBODY, real_actor: EntityId::NOBODY, ..claim };
        claim.with_words_fixed(view)
    }

    fn as_in_lie(&self, lie: &Lie, cast: &[Value], view: &impl View) -> Self {
        let change = |claim: Self, (part, said): &(Detail, Expr)| {
            claim.with(part, said.value(view, cast), view)
        };
        lie.instead.iter().fold(self.clone(), change)
    }
}

impl Mind {
    /// The lies that it has told about what it remembers, in order.
    pub(crate) fn lies_about<'a>(&'a self, truth: &'a Claim) -> impl Iterator<Item = &'a Memory> {
        self.memories.about(truth.about).filter(|it| it.source == Source::MadeUp)
    }

    /// The story with something changed, if the character has a motive. It keeps to its last lie,
    /// unless that has been shown up and it can think of another.
    pub(super) fn twist(
        &self,
        view: &BeliefView,
        memory: &Memory,
        occasion: &Occasion,
    ) -> Option<Telling> {
        let truth = &memory.claim;
        let mut motives =
            view.rules().lies.iter().filter(|(_, lie)| lie.about.contains(&truth.news));
        motives.find_map(|(id, lie)| {
            let start = self.lie_slots([truth.actor, truth.target], occasion, memory.pressed);
            let start = truth.slots_after(&start, &lie.details, view);
            let casts = Casting::new(*view).casts_when(&lie.when, &lie.roles, &start);
            let blames = lie.instead.iter().any(|(part, _)| *part == Detail::Actor);
            let is_a_lie = |told: &Claim| match blames {
                true => told.actor != truth.actor && told.actor.some() != Some(truth.target),
                false => told != truth,
            };
            let lies = casts.iter().map(|cast| truth.as_in_lie(lie, cast, view));
            let mut lies = lies.filter(is_a_lie).peekable();
            lies.peek()?;
            let told: Vec<_> = self.lies_about(truth).collect();
            let is_new = |new: &Claim| told.iter().all(|old| !old.claim.agrees_with(new));
            let fresh = lies.find(is_new).filter(|_| told.is_empty() || occasion.is_confrontation);
            let telling = match fresh {
                Some(claim) => {
                    let version = if claim.is_distorted { told.len() + 1 } else { 0 };
                    let claim = Claim { version: version.try_into().unwrap_or(u8::MAX), ..claim };
                    Telling::lie(claim, self.me, Some(memory.cause))
                }
                None => Telling::of(told.last()?),
            };
            let is_to_their_face = blames && telling.claim.actor == occasion.listener;
            (!is_to_their_face).then_some(Telling { motive: Some(id), ..telling })
        })
    }

    /// A character keeps up one invention at a time.
    pub(super) fn invention(&self, world: PublicWorld, occasion: &Occasion) -> Option<Telling> {
        let view = self.view(world);
        let is_invented = |memory: &&Memory| {
            memory.source == Source::MadeUp && memory.claim.real_actor == EntityId::NOBODY
        };
        let earlier = self.memories.0.iter().find(is_invented);
        view.rules().lies.iter().find_map(|(id, lie)| {
            let news = lie.invents?;
            let cast =
                self.motivated(&view, lie, [EntityId::NOBODY; 2], occasion).into_iter().next()?;
            let fresh = || {
                let parties = [0, 1].map(|role| lie.instead[role].1.entity(&view, &cast));
                let claim = Claim::invented(&view, news, parties).as_in_lie(lie, &cast, &view);
                Telling::lie(claim, self.me, None)
            };
            let telling = Telling { motive: Some(id), ..earlier.map_or_else(fresh, Telling::of) };
            (![telling.claim.actor, telling.claim.target].contains(&occasion.listener))
                .then_some(telling)
        })
    }

    fn lie_slots(
        &self,
        [culprit, victim]: [EntityId; 2],
        occasion: &Occasion,
        pressed: u8,
    ) -> [Value; 7] {
        let [me, listener, culprit, victim] =
            [self.me, occasion.listener, culprit, victim].map(EntityId::value);
        let pressed = Value::from(pressed) * ONE;
        [me, listener, culprit, victim, occasion.asked.into(), occasion.rude.into(), pressed]
    }

    /// The ways to fill the roles of a lie that twists no account, if the character has the motive.
    fn motivated(
        &self,
        view: &BeliefView,
        lie: &Lie,
        parties: [EntityId; 2],
        occasion: &Occasion,
    ) -> Vec<Slots> {
        Casting::new(*view).casts_when(&lie.when, &lie.roles, &self.lie_slots(parties, occasion, 0))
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
        let (truth, property) = (view.fact(fact), &view.rules().properties[fact.property]);
        let is_link = matches!(property.kind, Kind::Entity(_));
        let parties =
            [fact.subject, if is_link { EntityId::from_value(truth) } else { fact.toward }];
        let mut lies =
            view.rules().lies.iter().filter(|(_, lie)| lie.property == Some(fact.property));
        let lie = lies.find_map(|(id, lie)| {
            let (casts, (_, said)) =
                (self.motivated(&view, lie, parties, occasion), lie.instead.first()?);
            let values = casts.iter().map(|cast| said.value(&view, cast));
            let mut values = values.map(|value| value.clamp(property.min, property.max));
            Some((values.find(|said| *said != truth)?, ONE, Some(id)))
        });
        lie.or(Some((truth, confidence, None)))
    }
}
