//! The part of a quest that turns on who is blamed for something.

use serde::{Deserialize, Serialize};

use super::{Leg, Quest, Route};
use crate::mind::{Memory, Mind};
use crate::rules::{EntityId, EventKind, NewsId, PropertyId, TypeId, View};
use crate::world::{Claim, Event, Source, World};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inquiry {
    /// The giver's account. Its actor is who is blamed, or nobody.
    pub claim: Claim,
    /// Whose mind has to change.
    pub judge: EntityId,
    /// Whether the player has changed it.
    pub is_settled: bool,
    asked: Vec<EntityId>,
    /// The accounts that the judge has had from the player: the news, and whom it names.
    tried: Vec<(NewsId, EntityId)>,
}

impl Inquiry {
    pub fn new(claim: Claim, judge: EntityId) -> Self {
        Self { claim, judge, is_settled: false, asked: Vec::new(), tried: Vec::new() }
    }

    /// Whether the judge sees it otherwise than the account does, or nothing if it knows of no such event.
    pub fn is_overturned(&self, judge: &Mind) -> Option<bool> {
        let held = || judge.accounts().about(self.claim.about);
        held().next()?;
        let believed =
            held().find(|memory| memory.credence > 0 && memory.claim.news == self.claim.news);
        Some(believed.map(|memory| memory.claim.actor).unwrap_or_default() != self.claim.actor)
    }

    /// Keeps track of what the player has asked and told. Returns whether the event was of that kind.
    pub fn note(&mut self, event: &Event) -> bool {
        let told = event
            .claim
            .as_ref()
            .filter(|it| it.about == self.claim.about && event.target == self.judge);
        match (event.kind, told) {
            (EventKind::Asked | EventKind::Demanded, _) if !self.asked.contains(&event.target) => {
                self.asked.push(event.target)
            }
            (EventKind::Told | EventKind::Lied, Some(&Claim { news, actor, .. })) => {
                self.tried.retain(|other| *other != (news, actor));
                self.tried.push((news, actor))
            }
            _ => return false,
        }
        true
    }

    /// Passing on what the player has heard, or else asking the next person who might know.
    pub fn route(
        &self,
        quest: &Quest,
        world: &World,
        player: &Mind,
        view: &impl View,
    ) -> Option<Route> {
        let is_evidence = |Memory { claim, source, .. }: &&Memory| {
            let disputes = match claim.news {
                NewsId::LIE => claim.target == self.claim.actor,
                _ => ![EntityId::NOBODY, self.claim.actor].contains(&claim.actor),
            };
            disputes
                && *source != Source::MadeUp
                && claim.actor != self.judge
                && !self.tried.contains(&(claim.news, claim.actor))
        };
        let evidence = player.accounts().about(self.claim.about).filter(is_evidence);
        if let Some(best) = evidence.max_by_key(|memory| (memory.credence, memory.confidence)) {
            return Some(Route { legs: vec![Leg::Tell(self.judge, Some(best.claim.clone()))] });
        }
        let scene = self.claim.place.some().unwrap_or(quest.giver);
        let witnesses = world.neighbours(scene, TypeId::CHARACTER).into_iter().filter(|&who| {
            world.is_alive(who)
                && !world.is_off_limits(who)
                && !world.is(who, TypeId::PLAYER)
                && ![quest.giver, self.judge].contains(&who)
                && !self.asked.contains(&who)
        });
        // The one who is blamed has most cause to know. Otherwise, whoever lives nearest the scene.
        let home = |who| world.link(who, PropertyId::HOME).some().unwrap_or(who);
        let next = witnesses
            .min_by_key(|&who| (who != self.claim.actor, view.distance(home(who), scene), who))?;
        Some(Route { legs: vec![Leg::Ask(next), Leg::Tell(self.judge, None)] })
    }
}
