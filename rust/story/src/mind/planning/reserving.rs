//! What a plan counts on, and so keeps from others.

use super::Found;
use crate::mind::goals::priority_of;
use crate::mind::{BeliefView, Intention, Mind, PublicWorld};
use crate::rules::{ActionId, EntityId, Fact, TypeId, Value, View};
use crate::world::{Access, BoundAction, Reservation, Supposing, created_by};

impl Mind {
    /// `in_hand` is the action of the step under way, which may be no part of the plan.
    pub(crate) fn reservation_for(
        &self,
        world: PublicWorld,
        intention: Option<&Intention>,
        in_hand: Option<&BoundAction>,
    ) -> Reservation {
        let view = self.view(world);
        let bound_goal = intention.and_then(|it| it.bound_goal.as_ref());
        let planned = || intention.into_iter().flat_map(|it| &it.plan);
        let for_goal = bound_goal.into_iter().flat_map(|bound_goal| {
            view.rules().goals[bound_goal.goal].roles.iter().filter_map(|role| {
                let entity = EntityId::from_value(bound_goal.slots[role.slot]);
                Some((entity, role.room_at(entity, &view)?))
            })
        });
        let for_steps = in_hand.into_iter().chain(planned()).flat_map(|it| it.limited_roles(&view));
        let mut things: Vec<_> = for_goal.chain(for_steps).collect();
        things.retain(|(thing, _)| !thing.is_unborn());
        things.sort_unstable();
        things.dedup_by_key(|(thing, _)| *thing);
        let goods = goods_used(view, planned());
        let at_hand = in_hand.filter(|it| it.action != ActionId::GO);
        let in_use = at_hand.into_iter().flat_map(|it| it.roles(view.rules())).map(|(_, id)| id);
        // A priority that rises as the holder draws near keeps the job from those further off.
        let now = bound_goal.map(|it| priority_of(&view, it));
        let priority = intention.map(|it| it.priority).max(now).unwrap_or_default();
        Reservation { priority, things, goods, in_use: in_use.collect() }
    }

    /// Whether others have reserved something that a plan needs, while it was being looked for.
    pub(super) fn is_forestalled(&self, world: PublicWorld, found: &Found) -> bool {
        let (view, urgency) = (self.view(world), self.urgency(world, &found.bound_goal));
        let mut wanted = found.steps.iter().flat_map(|step| step.limited_roles(&view));
        wanted.any(|thing| view.access(thing, Some(urgency)) == Access::Taken)
    }

    /// Notes that a plan has lost what it counted on to another's.
    pub(crate) fn note_displaced(&mut self, intention: &Intention) {
        self.network_of(intention).into_iter().for_each(|network| network.take_back_steps());
    }

    /// Puts an entity that has just been made in the place of the unborn one that the plan named.
    pub(crate) fn note_created(&mut self, world: PublicWorld, unborn: EntityId, made: EntityId) {
        let Some(mut intention) = self.intention.take() else { return };
        let view = self.view(world);
        for step in intention.plan.iter_mut().skip(1) {
            step.slots
                .iter_mut()
                .filter(|it| **it == unborn.value())
                .for_each(|it| *it = made.value());
            let created = created_by(view.effects_of(step.action), &view, &step.slots);
            if created.iter().any(|(other, _)| *other == unborn) {
                break;
            }
        }
        self.intention = Some(intention);
    }
}

/// Whether a plan leaves all the goods that others have reserved.
pub(super) fn spares_reserved_goods(view: BeliefView, intention: &Intention) -> bool {
    goods_used(view, intention.plan.iter()).into_iter().all(|(good, amount)| {
        let least = view.rules().properties[good.property].min;
        let withheld = view.with_urgency(Value::MIN).withheld(good);
        view.fact(good).saturating_sub(amount) >= least.saturating_add(withheld)
    })
}

/// The most that some steps take from each store, beyond what they have put in by then.
fn goods_used<'a>(
    view: BeliefView,
    steps: impl Iterator<Item = &'a BoundAction>,
) -> Vec<(Fact, Value)> {
    let (mut supposed, mut used) = (Supposing::new(view), Vec::<(Fact, Value)>::new());
    for step in steps.take_while(|step| view.rules().reserves_goods && step.errand.is_none()) {
        let effects = view.effects_of(step.action);
        let goods = effects.iter().filter(|it| view.rules().can_be_reserved(it.target.property));
        let mut goods: Vec<_> = goods.map(|it| it.target.fact(&supposed, &step.slots)).collect();
        goods.retain(|good| !view.is(good.subject, TypeId::CHARACTER) && !good.subject.is_unborn());
        // Shared work uses its materials once, however many have a hand in it.
        let site = step.progress(&view).map(|work| work.subject);
        goods.retain(|good| Some(good.subject) != site);
        supposed.apply(effects, &step.slots);
        for good in goods {
            let taken = view.fact(good).saturating_sub(supposed.fact(good));
            match used.iter_mut().find(|(other, _)| *other == good) {
                Some((_, most)) => *most = taken.max(*most),
                None => used.extend((taken > 0).then_some((good, taken))),
            }
        }
    }
    used
}
