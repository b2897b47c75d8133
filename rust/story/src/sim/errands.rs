//! Sending a friend: the stake goes out with the friend, and the result comes back.

use super::Simulation;
use crate::mind::{Errand, Sent};
use crate::rules::{EngineLine, EntityId, ONE, Phrase, PropertyId, Value};
use crate::world::{Borrowing, BoundAction, Causes, Changes, EventId, outcome};

/// The hours for which a patron leaves a goal to the friend, or does the job itself after a failure.
const WAITS: Value = 16 * ONE;

impl Simulation {
    /// The goods that a job uses up, which the patron must hand over first.
    pub(super) fn stake(&self, job: &BoundAction) -> Vec<(PropertyId, Value)> {
        let (friend, patron) = (job.actor(), job.patron());
        let view = Borrowing { view: self.world.truth(patron), friend, patron };
        let gains = outcome(&self.rules().actions[job.action].effects, &view, &job.slots)
            .gains(&view, friend);
        gains
            .into_iter()
            .filter(|(_, gain)| *gain < 0)
            .map(|(good, gain)| (good, gain.saturating_neg()))
            .collect()
    }

    pub(super) fn send_on_errand(
        &mut self,
        request: &BoundAction,
        job: &BoundAction,
        changes: &Changes,
        causes: Causes,
    ) {
        let (friend, patron) = (job.actor(), job.patron());
        let asking = &self.rules().actions[request.action];
        let priority = asking.errand_priority;
        let phrase = match asking.says {
            Some(_) => self.account_of(request),
            None => EngineLine::ErrandAgreed.with([
                patron.into(),
                friend.into(),
                job.label(&self.world.truth(patron)).into(),
            ]),
        };
        let owed = self.stake(job);
        let cause = self.enact(request, changes, phrase, causes);

        let until = self.world.tick() + self.rules().clock.hours(WAITS);
        self.drop_plan(friend);
        if let Some(mind) = self.people.mind_mut(friend) {
            mind.errand = Some(Errand {
                patron,
                job: Some(job.clone()),
                succeeded: false,
                owed,
                priority,
                cause,
                not_before: 0,
                until,
            });
        }
        let Some(mind) = self.people.mind_mut(patron) else { return };
        mind.sent = mind.intention.take().map(|mut rest| {
            rest.plan.pop_front();
            rest.walks = 0;
            Sent { friend, job: job.clone(), rest, until }
        });
    }

    pub(super) fn do_for_patron(
        &mut self,
        job: &BoundAction,
        changes: &Changes,
        account: Phrase,
        causes: Causes,
    ) -> EventId {
        let friend = job.actor();
        let gains = changes.gains(&self.world.truth(friend), friend);
        let phrase = EngineLine::OnBehalf.with([job.patron().into(), account.into()]);
        let event = self.enact(job, changes, phrase, causes);
        if let Some(errand) = self.people.mind_mut(friend).and_then(|mind| mind.errand.as_mut()) {
            errand.owe(gains);
            (errand.job, errand.succeeded, errand.cause) = (None, true, event);
        }
        event
    }

    /// A friend who was robbed on the way hands over what is left.
    pub(super) fn hand_over(&mut self, bound_action: &BoundAction, causes: Causes) -> EventId {
        let (friend, patron) = (bound_action.actor(), bound_action.target(self.rules()));
        let errand = self.people.mind_mut(friend).and_then(|mind| mind.errand.take());
        let (truth, mut changes) = (self.world.truth(friend), Changes::default());
        let owed = errand.iter().flat_map(|errand| &errand.owed);
        let handed = owed.map(|&(good, owed)| {
            (good, changes.transfer_up_to(&truth, good, owed, [friend, patron]))
        });
        let handed: Vec<_> = handed.filter(|(_, amount)| *amount > 0).collect();
        let phrase = match self.rules().goods_phrase(&handed) {
            Some(goods) => {
                EngineLine::HandedOver.with([friend.into(), patron.into(), goods.into()])
            }
            None => self.account_of(bound_action),
        };
        let event = self.enact(bound_action, &changes, phrase, causes);
        self.hear_back(patron, friend, errand.is_some_and(|errand| errand.succeeded), event);
        event
    }

    /// The patron takes up the rest of its plan, unless the job failed or it has better to do.
    fn hear_back(&mut self, patron: EntityId, friend: EntityId, succeeded: bool, event: EventId) {
        let rules = self.world.rules();
        let Some(mind) = self.people.mind_mut(patron) else { return };
        let Some(Sent { job, mut rest, .. }) = mind.sent.take_if(|sent| sent.friend == friend)
        else {
            return;
        };
        if !succeeded {
            return mind
                .beliefs
                .avoid_delegating(job.action, self.world.tick() + rules.clock.hours(WAITS));
        }
        let is_free = mind.errand.is_none()
            && mind.intention.as_ref().is_none_or(|own| own.priority < rest.priority);
        rest.causes.truncate(1);
        rest.causes.push(event);
        if let Some(rest) = self.conclude(patron, rest).filter(|_| is_free) {
            self.drop_plan(patron);
            self.resume(patron, Some(rest));
        }
    }
}
