//! Turns a quest into a planner's task, by what its giver and its player know between them.

use std::sync::Arc;

use wagtongue_plan::{Condition, Cost, Effect, Formula, Operator, Task, VarId, Work};

use super::casting::Omissions;
use super::planning::{Changeable, Formulator, Frozen, Supposed, Variants};
use super::{Beliefs, Casting, Mind, Outlook};
use crate::rules::{
    ACTOR, ActionId, Assignment, EntityId, Expr, Fact, PropertyId, QuestRule, Shape, TypeId, Value,
    View,
};
use crate::world::{Deed, Supposing, World, outcome};

/// The most objects that one action's candidates can bring to the notice of another.
const MOST_PROPS: usize = 16;

/// What is left to do of a quest, and who could have a hand in it.
pub(crate) struct Commission<'a> {
    pub rule: &'a QuestRule,
    pub slots: &'a [Value],
    pub is_accepted: bool,
    /// The action that it still asks for.
    pub to_do: Option<ActionId>,
    /// The player, and then those who might act for the player.
    pub hands: Vec<&'a Mind>,
    pub is_closed: &'a dyn Fn(&Deed) -> bool,
}

pub(crate) struct Survey<'a> {
    world: &'a World,
    commission: Commission<'a>,
    beliefs: Beliefs,
    giver: EntityId,
    /// Whether to count on what upkeep changes, as on wounds that heal.
    pub is_patient: bool,
    /// How widely roles are cast.
    pub width: u8,
}

impl<'a> Survey<'a> {
    /// A quest's task is made at one go, so its making is bounded. Past this, the search gives up.
    pub const MOST_WORK: Work = 400_000;

    pub fn new(world: &'a World, giver: &Mind, commission: Commission<'a>) -> Self {
        let beliefs = giver.beliefs.pooled_with(&commission.hands[0].beliefs, world);
        Self { world, commission, beliefs, giver: giver.me, is_patient: false, width: 0 }
    }

    pub fn outlook(&self) -> Outlook<'_> {
        let mut outlook = Outlook::new(self.world, self.commission.hands[0].me, &self.beliefs);
        outlook.confidant = self.giver;
        outlook
    }

    /// The task, and what its casting left out. The last operator stands for no deed: it is the
    /// handing in, which every plan ends with.
    pub fn task(&self) -> (Frozen, Omissions) {
        let (outlook, Commission { rule, slots, .. }) = (self.outlook(), &self.commission);
        let weighed = rule.relevant.iter().flat_map(|&id| outlook.effects_of(id));
        let changeable = Changeable::by(outlook.rules(), weighed.chain(&rule.starts), &[]);
        let mut formulator = Formulator::new(outlook, changeable);
        let (done, handed_in) = (formulator.marker(), formulator.marker());

        self.objective().for_each(|part| formulator.require(part, slots));
        if self.commission.to_do.is_some() {
            formulator.require_formula(Formula::Var(done));
        }
        rule.effects.iter().for_each(|effect| formulator.apply(effect, slots));
        formulator.mark(handed_in);
        let handing_in = formulator.take_operator(1);

        let mut omissions = Omissions::default();
        let mut cut = Vec::new();
        let mut note = |action, left_out: Omissions| {
            cut.extend(left_out.has_more.then_some(action));
            omissions.work += left_out.work;
        };
        let cast = handing_in.as_ref().map(|_| self.deeds(formulator.changeable(), &mut note));
        let (mut operators, mut deeds, mut variants) =
            (Vec::new(), Vec::new(), Variants::default());
        let (mut cast, mut walks) = (cast.into_iter().flatten(), None);
        while let Some((deed, supposed)) = (cast.next().map(|deed| (deed, Supposed::new())))
            .or_else(|| variants.next(&operators, &mut omissions.work))
            .or_else(|| {
                let places = walks.get_or_insert_with(|| formulator.places().into_iter());
                let place = places.next().filter(|_| outlook.can_walk())?;
                Some((Deed::toward(ActionId::GO, outlook.me, place), Supposed::new()))
            })
        {
            if omissions.work > Self::MOST_WORK {
                omissions.has_more = true;
                break;
            }
            supposed.iter().for_each(|&(link, value)| formulator.suppose(link, value));
            let cost = self.describe(&mut formulator, &deed, done);
            variants.note(&deed, supposed, &formulator.take_guesses());
            omissions.work += 8 + formulator.size_of_draft();
            if let Some(operator) = cost.and_then(|cost| formulator.take_operator(cost)) {
                operators.push(operator);
                deeds.push(deed);
            }
            formulator.discard();
        }
        // More candidates are of no use if none of them could touch something that is asked for.
        let is_out_of_reach = |condition: &Condition| {
            let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
                return false;
            };
            let crux = formulator.crux_of(std::slice::from_ref(condition));
            crux.is_some_and(|crux| cut.iter().all(|&id| !crux.may_be_served_by(id, &outlook)))
                && operators.iter().flat_map(|it| &it.effects).all(|effect| effect.var() != var)
        };
        let mut asked_for = handing_in.iter().flat_map(|operator| &operator.conditions);
        omissions.has_more |= !cut.is_empty() && !asked_for.any(is_out_of_reach);
        operators.extend(handing_in);

        self.starts().iter().for_each(|effect| formulator.apply(effect, slots));
        let accepting = formulator.take_operator(0).unwrap_or_default();
        formulator.require_formula(Formula::Var(handed_in));
        let goal = formulator.take_conditions();
        let mut frozen = formulator.freeze(operators, goal, deeds);
        let task = Arc::make_mut(&mut frozen.task);
        start_after(task, &accepting);
        // A player on the road sets out from where the road leads.
        if let Some(travel) = &task.travel {
            task.variables[travel.var.index()].start = travel.sites[0];
        }
        (frozen, omissions)
    }

    /// Whether some deeds can be done in turn and, if they are the whole way, would leave the quest
    /// ready to hand in.
    pub fn would_work(&self, deeds: &[&Deed], is_whole: bool) -> bool {
        let (outlook, Commission { rule, slots, .. }) = (self.outlook(), &self.commission);
        let mut view = Supposing::new(outlook);
        let mut works = view.apply(self.starts(), slots);
        for deed in deeds {
            if let Some(venue) = self.venue(deed, &view) {
                let place = outlook.site(venue).place.value();
                view.set(Fact::of(outlook.me, PropertyId::PLACE), place);
            }
            works &= !(self.commission.is_closed)(deed)
                && self.living(deed).all(|fact| view.fact(fact) != 0)
                && self.conditions(deed).all(|part| part.holds(&view, &deed.slots))
                && view.apply(outlook.effects_of(deed.action), &deed.slots);
        }
        if !is_whole {
            return works;
        }
        works
            && (self.commission.to_do.is_none() || deeds.iter().any(|deed| self.is_asked_for(deed)))
            && self.objective().all(|part| part.holds(&view, slots))
            && view.apply(&rule.effects, slots)
    }

    fn starts(&self) -> &[Assignment] {
        if self.commission.is_accepted { &[] } else { &self.commission.rule.starts }
    }

    /// What no action can change is left to the game, which may yet bring it about.
    fn objective(&self) -> impl Iterator<Item = &Expr> {
        let (rules, Commission { rule, slots, .. }) = (self.world.rules(), &self.commission);
        let is_changeable = move |property: PropertyId| {
            let stored = match rules.properties[property].shape {
                Shape::Tally { link, .. } => link,
                _ => property,
            };
            let twin = rules.properties[property].twin.map(|(twin, _)| twin);
            let mut changed = rules.actions.iter().flat_map(|(_, action)| action.changes());
            stored == PropertyId::PLACE || changed.any(|it| it == stored || Some(it) == twin)
        };
        rule.needs.iter().flat_map(Expr::conjuncts).filter(move |part| {
            part.has_part(|it| matches!(it, Expr::Fact(fact) if is_changeable(fact.property)))
                && !self.can_be_awaited(part, slots)
        })
    }

    fn conditions<'s>(&'s self, deed: &'s Deed) -> impl Iterator<Item = &'s Expr> {
        let parts = self.world.rules().actions[deed.action].conditions().flat_map(Expr::conjuncts);
        parts.filter(|part| !self.can_be_awaited(part, &deed.slots))
    }

    /// A player can wait for the hour to come round, and for someone to get home.
    fn can_be_awaited(&self, condition: &Expr, slots: &[Value]) -> bool {
        let (outlook, rules) = (self.outlook(), self.world.rules());
        let passes = |part: &Expr| {
            let Expr::Fact(fact) = part else { return false };
            let subject = || fact.fact(&outlook, slots).subject;
            let mut upkeep = rules.upkeep.iter().flat_map(|(_, upkeep)| &upkeep.effects);
            if fact.property == PropertyId::PLACE {
                subject() != outlook.me && outlook.is(subject(), TypeId::CHARACTER)
            } else {
                self.is_patient && upkeep.any(|effect| effect.target.property == fact.property)
            }
        };
        condition.drifts() || condition.has_part(passes)
    }

    fn living(&self, deed: &Deed) -> impl Iterator<Item = Fact> {
        let roles = self.world.rules().actions[deed.action].roles.iter();
        let slots = roles.filter(|role| !role.may_be_dead).map(|role| role.slot).chain([ACTOR]);
        slots.map(|slot| Fact::of(deed.entity(slot), PropertyId::ALIVE))
    }

    fn venue(&self, deed: &Deed, view: &impl View) -> Option<EntityId> {
        match deed.action {
            ActionId::GO => Some(deed.target(view.rules())),
            _ if deed.actor() != self.commission.hands[0].me => Some(deed.actor()),
            _ => deed.venue(view),
        }
    }

    /// Nobody suggests being robbed, or having their own goods sold back to them.
    fn costs_the_giver(&self, deed: &Deed) -> bool {
        let outlook = self.outlook();
        let gains = || {
            outcome(outlook.effects_of(deed.action), &outlook, &deed.slots)
                .gains(&outlook, self.giver)
        };
        let is_a_trade = |good| {
            let mut handed_in = self.commission.rule.effects.iter();
            outlook.rules().actions[deed.action].consent.is_some()
                && handed_in.all(|effect| effect.target.property != good)
        };
        self.giver != outlook.me
            && !self.is_asked_for(deed)
            && gains().into_iter().any(|(good, gain)| gain < 0 && !is_a_trade(good))
    }

    fn is_asked_for(&self, deed: &Deed) -> bool {
        let Commission { rule, slots, hands, .. } = &self.commission;
        deed.actor() == hands[0].me && rule.is_done_by(deed, slots, self.world.rules())
    }

    /// Drafts a deed's operator and gives its cost, unless its venue is gone.
    fn describe(&self, formulator: &mut Formulator, deed: &Deed, done: VarId) -> Option<Cost> {
        let outlook = self.outlook();
        if let Some(venue) = self.venue(deed, &outlook) {
            formulator.at(outlook.exists(venue).then_some(venue)?);
        }
        self.living(deed).for_each(|fact| formulator.require_fact(fact));
        self.conditions(deed).for_each(|part| formulator.require(part, &deed.slots));
        outlook.effects_of(deed.action).iter().for_each(|it| formulator.apply(it, &deed.slots));
        if self.is_asked_for(deed) {
            formulator.mark(done);
        }
        let cost = outlook.rules().actions[deed.action].cost.value(&outlook, &deed.slots);
        Some(cost.max(1) as Cost)
    }

    /// An object that suits one action is weighed for the others too: what can be read can be taken.
    fn deeds(
        &self,
        changeable: &Changeable,
        note: &mut impl FnMut(ActionId, Omissions),
    ) -> Vec<Deed> {
        let Commission { rule, slots, .. } = &self.commission;
        let mut concerned: Vec<_> = rule.roles_in(slots).map(|(_, entity)| entity).collect();
        let first = self.deeds_concerning(&concerned, changeable, note);
        let cast = first.iter().flat_map(|deed| deed.roles(self.world.rules())).map(|(_, id)| id);
        let mut props: Vec<_> = cast.filter(|&id| self.world.is(id, TypeId::OBJECT)).collect();
        props.sort_unstable();
        props.dedup();
        concerned.extend(props.iter().take(MOST_PROPS));
        if props.is_empty() { first } else { self.deeds_concerning(&concerned, changeable, note) }
    }

    fn deeds_concerning(
        &self,
        concerned: &[EntityId],
        changeable: &Changeable,
        note: &mut impl FnMut(ActionId, Omissions),
    ) -> Vec<Deed> {
        let (outlook, Commission { rule, slots, hands, .. }) = (self.outlook(), &self.commission);
        let mut deeds = Vec::new();
        for (hand, &id) in
            hands.iter().flat_map(|hand| rule.relevant.iter().map(move |id| (hand, id)))
        {
            let (action, parties) = (&outlook.rules().actions[id], [hand.me; 2]);
            let mut gates = [&action.gates, &action.gates_in_person].into_iter();
            if !hand.actions.contains(&id)
                || action.sends.is_some()
                || gates.any(|gates| outlook.shut_gate(gates, parties).is_some())
            {
                continue;
            }
            let mut cast = |given: &[(&str, EntityId)]| {
                let casting = Casting::new(outlook).concerning(concerned).given(given);
                let casting = casting.widened(self.width).for_plan(changeable, &[]);
                let casts = casting.casts(&action.roles, &parties.map(EntityId::value));
                note(id, casting.omissions());
                deeds.extend(casts.into_iter().map(|slots| Deed::new(id, slots)));
            };
            if hand.me != outlook.me {
                // Another character takes part only by acting directly on the player.
                let roles = action.roles.iter().filter(|role| outlook.is(outlook.me, role.of));
                roles.for_each(|role| cast(&[(&role.name, outlook.me)]));
            } else if self.commission.to_do == Some(id) {
                cast(&rule.roles_in(slots).collect::<Vec<_>>());
            } else {
                cast(&[]);
                // Those whom the quest concerns are weighed even while they are out of reach.
                let target = action.roles.iter().find(|role| Some(role.slot) == action.target);
                for (role, (_, entity)) in target.into_iter().cycle().zip(rule.roles_in(slots)) {
                    if outlook.is(entity, role.of) && entity != outlook.me {
                        cast(&[(&role.name, entity)]);
                    }
                }
            }
        }
        let is_fair =
            |deed: &Deed| deed.roles(outlook.rules()).all(|(_, id)| !self.world.is_off_limits(id));
        deeds.retain(|deed| {
            is_fair(deed) && !self.costs_the_giver(deed) && !(self.commission.is_closed)(deed)
        });
        deeds
    }
}

fn start_after(task: &mut Task, operator: &Operator) {
    let before = task.start();
    for effect in &operator.effects {
        let variable = &mut task.variables[effect.var().index()];
        let value = match effect {
            Effect::Set(_, value) => value.evaluate(&before),
            Effect::Add(_, value) => variable.start.saturating_add(value.evaluate(&before)),
        };
        variable.start = value.clamp(variable.min, variable.max);
    }
}
