//! Getting to someone or something whose whereabouts may be only a belief.

use super::Simulation;
use super::check::Obstacle;
use super::perception::GUESSWORK;
use crate::mind::{Belief, Casting};
use crate::rules::{ActionId, EngineLine, EntityId, EventKind, Expr, Fact, ONE, PropertyId, Topic};
use crate::world::{BoundAction, Event, EventId, Source};

/// How often a character sets out after someone, before giving up.
const MOST_WALKS: u8 = 6;

impl Simulation {
    /// The walk toward an action's venue, or nothing if the venue is on its way here.
    pub(super) fn approach(
        &mut self,
        bound_action: &BoundAction,
        venue: EntityId,
    ) -> Result<Option<BoundAction>, Obstacle> {
        let who = bound_action.actor();
        let lost = || Obstacle::lasting(EngineLine::WhyNotFound.with([venue.into()]));
        if self.mind(who).is_some_and(|mind| !mind.view(&self.world).can_walk()) {
            return Err(Obstacle::passing(EngineLine::WhyOutOfReach.with([venue.into()])));
        }
        let intention = self
            .intention_mut(who)
            .filter(|intention| intention.walks < MOST_WALKS)
            .ok_or_else(lost)?;
        intention.walks += 1;
        if intention.walks == 1 {
            intention.searched.clear();
        }
        if let Some(expected) = self.missed_at(who, venue) {
            self.intention_mut(who).ok_or_else(lost)?.searched.push(expected);
            let has_lead =
                self.ask_the_way(who, venue).is_some() || self.guess_again(who, venue).is_some();
            self.check_absence(bound_action, venue)?;
            has_lead.then_some(()).ok_or_else(lost)?;
        }
        let view = self.mind(who).ok_or_else(lost)?.view(&self.world);
        let (site, is_in_view) =
            (view.site(venue), !view.is_hidden(venue) || self.can_see(who, venue));
        let is_coming_here =
            is_in_view && site.place.some().is_some_and(|place| self.world.is_in_reach(who, place));
        let Some(arrival) = self.world.arrival(venue).filter(|_| is_coming_here) else {
            return Ok(Some(BoundAction::toward(
                ActionId::GO,
                who,
                site.place.some().unwrap_or(venue),
            )));
        };
        let soonest = self.world.tick() + self.rules().clock.ticks_per_second;
        self.agenda.wake(who, arrival.saturating_add(1).max(soonest));
        Ok(None)
    }

    /// The place where a character expected someone to be, if it can see that they are not there.
    fn missed_at(&self, who: EntityId, sought: EntityId) -> Option<EntityId> {
        let view = self.mind(who)?.view(&self.world);
        let expected = view.site(sought);
        let is_there =
            expected.place.some().is_some_and(|place| self.world.is_in_reach(who, place));
        // A game that keeps someone out of sight may yet let them be found by walking up to them.
        let is_screened = self.people.get(sought).is_some_and(|person| person.watchers.is_some());
        let has_looked = is_there || (!is_screened && self.can_see_spot(who, expected.point));
        (view.is_hidden(sought) && has_looked && !self.can_see(who, sought))
            .then_some(expected.place)
    }

    /// Asks those at hand. Someone friendly who has seen the one sought lately says where.
    fn ask_the_way(&mut self, who: EntityId, sought: EntityId) -> Option<EventId> {
        let (fact, now) = (Fact::of(sought, PropertyId::PLACE), self.world.tick());
        let leads = self.company(who).into_iter().filter_map(|other| {
            let mind = self.mind(other).filter(|mind| mind.confides_in(&self.world, who))?;
            let belief =
                mind.beliefs.of(fact, now).filter(|belief| belief.source == Source::Seen)?;
            let place = EntityId::from_value(belief.value).some()?;
            self.is_worth_searching(who, place).then_some((belief.tick, other))
        });
        let (_, teller) = leads.max()?;
        self.people.mind_mut(who)?.beliefs.facts.retain(|belief| belief.fact != fact);
        let (event, place) = self.tell_whereabouts(teller, who, sought)?;
        self.intention_mut(who)?.searched.push(place);
        Some(event.id)
    }

    /// Has one character tell another where it last knew someone to be.
    pub(super) fn tell_whereabouts(
        &mut self,
        teller: EntityId,
        listener: EntityId,
        sought: EntityId,
    ) -> Option<(Event, EntityId)> {
        let now = self.world.tick();
        let known =
            self.mind(teller)?.beliefs.of(Fact::of(sought, PropertyId::PLACE), now)?.clone();
        let place = EntityId::from_value(known.value).some()?;
        let what = EngineLine::Whereabouts.with([sought.into(), place.into()]);
        let told = Event::new(
            EventKind::Told,
            Topic::None,
            [teller, listener],
            EngineLine::Told.with([teller.into(), listener.into(), what.into()]),
        );
        let event = self.record(told.because(known.cause).quietly());
        let mind = self.people.mind_mut(listener)?;
        let confidence = known.confidence * mind.trust_in(&self.world, teller) / ONE;
        mind.beliefs.learn(
            Belief { source: Source::Told(teller), confidence, cause: Some(event.id), ..known },
            &self.world,
        );
        Some((event, place))
    }

    /// Infers that someone is at the likeliest of their haunts that has not been searched.
    fn guess_again(&mut self, who: EntityId, sought: EntityId) -> Option<EntityId> {
        let (rules, now) = (self.world.rules(), self.world.tick());
        let view = self.mind(who)?.view(&self.world);
        let casts = Casting::new(view).casts(&rules.hearsay.haunts, &[who.value(), sought.value()]);
        let haunts = casts.iter().filter_map(|cast| cast.get(2).copied().map(EntityId::from_value));
        let guess = haunts
            .chain(self.world.link(sought, PropertyId::HOME).some())
            .find(|&place| self.is_worth_searching(who, place));
        let fact = Fact::of(sought, PropertyId::PLACE);
        let belief = Belief {
            confidence: GUESSWORK,
            ..Belief::new(rules, fact, guess.unwrap_or_default().value(), Source::Inferred, now)
        };
        self.people.mind_mut(who)?.beliefs.learn(belief, &self.world);
        self.intention_mut(who)?.searched.extend(guess);
        guess
    }

    fn is_worth_searching(&self, who: EntityId, place: EntityId) -> bool {
        let intention = self.mind(who).and_then(|mind| mind.intention.as_ref());
        !intention.is_some_and(|intention| intention.searched.contains(&place))
            && !self.can_see_spot(who, self.world.position(place))
    }

    /// Fails an action that needs someone to be where they plainly are not, as a keeper in a shop.
    fn check_absence(&self, bound_action: &BoundAction, sought: EntityId) -> Result<(), Obstacle> {
        let Some(view) = self.mind(bound_action.actor()).map(|mind| mind.view(&self.world)) else {
            return Ok(());
        };
        let turns_on_it = |expr: &Expr| {
            let mut reads = false;
            expr.each_fact(|fact| {
                reads |=
                    fact.fact(&view, &bound_action.slots) == Fact::of(sought, PropertyId::PLACE)
            });
            reads
        };
        let needs = &self.rules().actions[bound_action.action].needs;
        let unmet = needs
            .iter()
            .find(|need| turns_on_it(&need.expr) && !need.expr.holds(&view, &bound_action.slots));
        unmet.map_or(Ok(()), |need| Err(Obstacle::passing(self.unmet(need, bound_action).why)))
    }
}
