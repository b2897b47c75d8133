//! Turns a quest into a planner's task, by what its giver and its player know between them.

use wagtongue_plan::{Cost, Effect, Formula, Operator, Task, VarId};

use super::formulate::Formulator;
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
}

impl<'a> Survey<'a> {
    pub fn new(world: &'a World, giver: &Mind, commission: Commission<'a>) -> Self {
        let beliefs = giver.beliefs.pooled_with(&commission.hands[0].beliefs, world.tick());
        Self { world, commission, beliefs, giver: giver.me, is_patient: false }
    }

    pub fn outlook(&self) -> Outlook<'_> {
        let mut outlook = Outlook::new(self.world, self.commission.hands[0].me, &self.beliefs);
        outlook.confidant = self.giver;
        outlook
    }

    /// The task, and the deed that each operator stands for. The last operator stands for none:
    /// it is the handing in, which every plan ends with.
    pub fn task(&self) -> (Task, Vec<Deed>) {
        let (outlook, Commission { rule, slots, .. }) = (self.outlook(), &self.commission);
        let weighed = rule.relevant.iter().flat_map(|&id| outlook.effects_of(id));
        let changed = weighed.chain(&rule.starts).map(|effect| effect.target.property);
        let mut formulator = Formulator::new(outlook, changed);
        let (done, handed_in) = (formulator.marker(), formulator.marker());

        self.objective().for_each(|part| formulator.require(part, slots));
        if self.commission.to_do.is_some() {
            formulator.require_formula(Formula::Var(done));
        }
        rule.effects.iter().for_each(|effect| formulator.apply(effect, slots));
        formulator.mark(handed_in);
        let handing_in = formulator.take_operator(1);

        let (mut operators, mut deeds) = (Vec::new(), Vec::new());
        let mut add = |formulator: &mut Formulator, deed: Deed| {
            if let Some(operator) = self.operator(formulator, &deed, done) {
                operators.push(operator);
                deeds.push(deed);
            }
        };
        self.deeds().into_iter().for_each(|deed| add(&mut formulator, deed));
        for place in formulator.places().into_iter().filter(|_| outlook.can_walk()) {
            add(&mut formulator, Deed::toward(ActionId::GO, outlook.me, place));
        }
        operators.extend(handing_in);

        self.starts().iter().for_each(|effect| formulator.apply(effect, slots));
        let accepting = formulator.take_operator(0).unwrap_or_default();
        formulator.require_formula(Formula::Var(handed_in));
        let goal = formulator.take_conditions();
        let mut task = formulator.task(operators, goal);
        start_after(&mut task, &accepting);
        // A player on the road sets out from where the road leads.
        if let Some(travel) = &task.travel {
            task.variables[travel.var.index()].start = travel.sites[0];
        }
        (task, deeds)
    }

    /// Whether some deeds, done in turn, would leave the quest ready to hand in.
    pub fn would_work(&self, deeds: &[&Deed]) -> bool {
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

    fn operator(&self, formulator: &mut Formulator, deed: &Deed, done: VarId) -> Option<Operator> {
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
        formulator.take_operator(cost.max(1) as Cost)
    }

    /// An object that suits one action is weighed for the others too: what can be read can be taken.
    fn deeds(&self) -> Vec<Deed> {
        let Commission { rule, slots, .. } = &self.commission;
        let mut concerned: Vec<_> = rule.roles_in(slots).map(|(_, entity)| entity).collect();
        let first = self.deeds_concerning(&concerned);
        let cast = first.iter().flat_map(|deed| deed.roles(self.world.rules())).map(|(_, id)| id);
        let mut props: Vec<_> = cast.filter(|&id| self.world.is(id, TypeId::OBJECT)).collect();
        props.sort_unstable();
        props.dedup();
        concerned.extend(props.iter().take(MOST_PROPS));
        if props.is_empty() { first } else { self.deeds_concerning(&concerned) }
    }

    fn deeds_concerning(&self, concerned: &[EntityId]) -> Vec<Deed> {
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
                let casts = casting.casts(&action.roles, &parties.map(EntityId::value));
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
