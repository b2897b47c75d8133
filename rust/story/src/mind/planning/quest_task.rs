//! Turns a quest into a planner's task, by what its giver and its player know between them.

use std::borrow::Cow;
use std::sync::Arc;

use wagtongue_plan::{Condition, Cost, Effect, Formula, Operator, Task, VarId, Work};

use crate::mind::PublicWorld;
use crate::mind::planning::casting::Omissions;
use crate::mind::planning::{Changeable, Formulator, Frozen, Supposed, Variants};
use crate::mind::{Approach, BeliefView, Beliefs, Casting, Mind};
use crate::rules::{
    ACTOR, ActionId, Assignment, Change, EntityId, Expr, Fact, Kind, PropertyId, QuestRule, Rules,
    Shape, TypeId, Value, View,
};
use crate::world::{BoundAction, Supposing, outcome};

/// The most objects that one action's candidates can bring to the notice of another.
const MOST_PROPS: usize = 16;

/// What is left to do of a quest, and who could have a hand in it.
pub(crate) struct QuestRemainder<'a> {
    pub rule: &'a QuestRule,
    pub slots: &'a [Value],
    pub is_accepted: bool,
    /// The action that it still asks for.
    pub to_do: Option<ActionId>,
    /// The player, and then those who might act for the player.
    pub hands: Vec<&'a Mind>,
    pub is_closed: &'a dyn Fn(&BoundAction) -> bool,
}

pub(crate) struct QuestTask<'a> {
    world: PublicWorld<'a>,
    remainder: QuestRemainder<'a>,
    beliefs: Beliefs,
    giver: EntityId,
    /// Whether to count on what upkeep changes, as on wounds that heal, and on what the game supplies.
    pub is_patient: bool,
    /// How widely roles are cast.
    pub width: u8,
}

impl<'a> QuestTask<'a> {
    /// A quest's task is made at one go, so its making is bounded. Past this, the search gives up.
    pub const MOST_WORK: Work = 400_000;

    pub fn new(world: PublicWorld<'a>, giver: &Mind, remainder: QuestRemainder<'a>) -> Self {
        let beliefs = giver.beliefs.pooled_with(&remainder.hands[0].beliefs, world);
        Self { world, remainder, beliefs, giver: giver.me, is_patient: false, width: 0 }
    }

    pub fn view(&self) -> BeliefView<'_> {
        let mut view = BeliefView::new(self.world, self.remainder.hands[0].me, &self.beliefs);
        view.confidant = self.giver;
        view
    }

    /// The task, and what its casting left out. The last operator stands for no action: it is the
    /// handing in, which every plan ends with.
    pub fn task(&self) -> (Frozen, Omissions) {
        let (view, QuestRemainder { rule, slots, .. }) = (self.view(), &self.remainder);
        let relevant = view.relevant_with_passages(&rule.relevant);
        let weighed = relevant.iter().flat_map(|&id| view.effects_of(id));
        let changeable = Changeable::by(view.rules(), weighed.chain(&rule.starts), &[]);
        let mut formulator = Formulator::new(view, changeable);
        let (done, handed_in) = (formulator.tables.marker(), formulator.tables.marker());

        self.objective().for_each(|part| formulator.require(part, slots));
        if self.remainder.to_do.is_some() {
            formulator.require_formula(Formula::Var(done));
        }
        self.handing_in().iter().for_each(|effect| formulator.apply(effect, slots));
        formulator.draft.mark(handed_in);
        let handing_in = formulator.draft.take_operator(1);

        let mut omissions = Omissions::default();
        let mut cut = Vec::new();
        let mut note = |action, left_out: Omissions| {
            cut.extend(left_out.has_more.then_some(action));
            omissions.work += left_out.work;
        };
        let cast =
            handing_in.as_ref().map(|_| self.bound_actions(formulator.changeable(), &mut note));
        let (mut operators, mut bound_actions, mut variants) =
            (Vec::new(), Vec::new(), Variants::default());
        let (mut cast, mut walks) = (cast.into_iter().flatten(), None);
        while let Some((bound_action, supposed)) = (cast
            .next()
            .map(|bound_action| (bound_action, Supposed::new())))
        .or_else(|| variants.next(&operators, &mut omissions.work))
        .or_else(|| {
            let places = walks.get_or_insert_with(|| formulator.tables.places(&view).into_iter());
            let place = places.next().filter(|_| view.can_walk())?;
            Some((BoundAction::toward(ActionId::GO, view.me, place), Supposed::new()))
        }) {
            if omissions.work > Self::MOST_WORK {
                omissions.has_more = true;
                break;
            }
            supposed.iter().for_each(|&(link, value)| formulator.draft.suppose(link, value));
            let cost = self.describe(&mut formulator, &bound_action, done);
            variants.note(&bound_action, supposed, &formulator.draft.guesses);
            omissions.work += 8 + formulator.draft.size();
            if let Some(operator) = cost.and_then(|cost| formulator.draft.take_operator(cost)) {
                operators.push(operator);
                bound_actions.push(bound_action);
            }
            formulator.draft.discard();
        }
        // More candidates are of no use if none of them could touch something that is asked for.
        let is_out_of_reach = |condition: &Condition| {
            let (Condition::Within(var, ..) | Condition::Differs(var, _)) = *condition else {
                return false;
            };
            let landmark =
                formulator.tables.landmark_of(std::slice::from_ref(condition)).map(|it| it.0);
            landmark
                .is_some_and(|landmark| cut.iter().all(|&id| !landmark.may_be_served_by(id, &view)))
                && operators.iter().flat_map(|it| &it.effects).all(|effect| effect.var() != var)
        };
        let mut asked_for = handing_in.iter().flat_map(|operator| &operator.conditions);
        omissions.has_more |= !cut.is_empty() && !asked_for.any(is_out_of_reach);
        operators.extend(handing_in);

        self.starts().iter().for_each(|effect| formulator.apply(effect, slots));
        let accepting = formulator.draft.take_operator(0).unwrap_or_default();
        formulator.require_formula(Formula::Var(handed_in));
        let goal = formulator.draft.take_conditions();
        let mut frozen = formulator.tables.freeze(&view, operators, goal, bound_actions);
        let task = Arc::make_mut(&mut frozen.task);
        start_after(task, &accepting);
        // A player on the road sets out from where the road leads.
        if let Some(travel) = &task.travel {
            task.variables[travel.var.index()].start = travel.sites[0];
        }
        (frozen, omissions)
    }

    /// Whether some actions can be done in turn and, if they are the whole way, would leave the quest
    /// ready to hand in.
    pub fn would_work(&self, bound_actions: &[&BoundAction], is_whole: bool) -> bool {
        let (view, slots) = (self.view(), self.remainder.slots);
        let mut supposed = Supposing::new(view);
        let mut works = supposed.apply(self.starts(), slots);
        for bound_action in bound_actions {
            if let Some(venue) = self.venue(bound_action, &supposed) {
                works &= self.opening_to(venue).is_none_or(|it| it.holds(&supposed, &[]));
                let place = view.site(venue).place.value();
                supposed.set(Fact::of(view.me, PropertyId::PLACE), place);
            }
            works &= !(self.remainder.is_closed)(bound_action)
                && self.living(bound_action).all(|fact| supposed.fact(fact) != 0)
                && self
                    .conditions(bound_action)
                    .all(|part| part.holds(&supposed, &bound_action.slots))
                && supposed.apply(
                    &self.counted_on(view.effects_of(bound_action.action)),
                    &bound_action.slots,
                );
        }
        if !is_whole {
            return works;
        }
        works
            && (self.remainder.to_do.is_none()
                || bound_actions.iter().any(|bound_action| self.is_asked_for(bound_action)))
            && self.objective().all(|part| part.holds(&supposed, slots))
            && supposed.apply(&self.handing_in(), slots)
    }

    /// What it takes to open the way to a venue, unless the player can wait for it to open.
    fn opening_to(&self, venue: EntityId) -> Option<Expr> {
        let view = self.view();
        match view.approach(view.site(venue).point) {
            Approach::Behind(opening, _) if !self.can_be_awaited(&opening, &[]) => Some(opening),
            _ => None,
        }
    }

    /// Whether a route leaves it to the game to provide something.
    fn is_supplied(&self, property: PropertyId) -> bool {
        self.is_patient && is_the_games(self.world.rules(), property)
    }

    /// Some effects, without those that spend what the game supplies.
    fn counted_on<'e>(&self, effects: &'e [Assignment]) -> Cow<'e, [Assignment]> {
        let is_left_out =
            |it: &Assignment| it.change == Change::Subtract && self.is_supplied(it.target.property);
        match effects.iter().any(is_left_out) {
            true => effects.iter().filter(|it| !is_left_out(it)).cloned().collect(),
            false => effects.into(),
        }
    }

    /// What handing in does. Whoever is off stage may come back for their part, so it is left out.
    fn handing_in(&self) -> Cow<'_, [Assignment]> {
        let (view, QuestRemainder { rule, slots, .. }) = (self.view(), &self.remainder);
        let is_away = |end: &Expr| {
            let Expr::Slot(slot) = *end else { return false };
            let who = slots.get(slot).copied().map(EntityId::from_value);
            who.is_some_and(|who| who != view.me && view.is_alive(who) && !view.exists(who))
        };
        let mut effects = self.counted_on(&rule.effects);
        if effects.iter().any(|it| it.target.ends.iter().any(is_away)) {
            effects.to_mut().retain(|it| !it.target.ends.iter().any(is_away));
        }
        effects
    }

    fn starts(&self) -> &[Assignment] {
        if self.remainder.is_accepted { &[] } else { &self.remainder.rule.starts }
    }

    /// What no action can change is left to the game, which may yet bring it about.
    fn objective(&self) -> impl Iterator<Item = &Expr> {
        let (rules, QuestRemainder { rule, slots, .. }) = (self.world.rules(), &self.remainder);
        let is_changeable = move |property: PropertyId| {
            let stored = match rules.properties[property].shape {
                Shape::Tally { link, .. } => link,
                _ => property,
            };
            let twin = rules.properties[property].twin.map(|(twin, _)| twin);
            let mut changed = rules.actions.iter().flat_map(|(_, action)| action.changes());
            stored == PropertyId::PLACE || changed.any(|it| it == stored || Some(it) == twin)
        };
        // An author who writes an objective knows of a way, if only through reactions.
        let is_vouched_for = move |part: &Expr| {
            self.is_patient
                && rule.objectives.iter().any(|it| it.condition().conjuncts().contains(&part))
        };
        rule.needs.iter().flat_map(Expr::conjuncts).filter(move |part| {
            !is_vouched_for(part)
                && part
                    .has_part(|it| matches!(it, Expr::Fact(fact) if is_changeable(fact.property)))
                && !self.can_be_awaited(part, slots)
        })
    }

    fn conditions<'s>(&'s self, bound_action: &'s BoundAction) -> impl Iterator<Item = &'s Expr> {
        let parts =
            self.world.rules().actions[bound_action.action].conditions().flat_map(Expr::conjuncts);
        parts.filter(|part| !self.can_be_awaited(part, &bound_action.slots))
    }

    /// A player can wait for the hour to come round, and for someone to get home.
    fn can_be_awaited(&self, condition: &Expr, slots: &[Value]) -> bool {
        let (view, rules) = (self.view(), self.world.rules());
        let passes = |part: &Expr| {
            let Expr::Fact(fact) = part else { return false };
            let subject = || fact.fact(&view, slots).subject;
            let mut upkeep = rules.upkeep.iter().flat_map(|(_, upkeep)| &upkeep.effects);
            if fact.property == PropertyId::PLACE {
                subject() != view.me && view.is(subject(), TypeId::CHARACTER)
            } else {
                self.is_supplied(fact.property)
                    || self.is_patient
                        && upkeep.any(|effect| effect.target.property == fact.property)
            }
        };
        condition.drifts() || condition.has_part(passes)
    }

    fn living(&self, bound_action: &BoundAction) -> impl Iterator<Item = Fact> {
        let roles = self.world.rules().actions[bound_action.action].roles.iter();
        let slots = roles.filter(|role| !role.may_be_dead).map(|role| role.slot).chain([ACTOR]);
        slots.map(|slot| Fact::of(bound_action.entity(slot), PropertyId::ALIVE))
    }

    fn venue(&self, bound_action: &BoundAction, view: &impl View) -> Option<EntityId> {
        match bound_action.action {
            ActionId::GO => Some(bound_action.target(view.rules())),
            _ if bound_action.actor() != self.remainder.hands[0].me => Some(bound_action.actor()),
            _ => bound_action.venue(view),
        }
    }

    /// Nobody suggests being robbed, or having their own goods sold back to them.
    fn costs_the_giver(&self, bound_action: &BoundAction) -> bool {
        let view = self.view();
        let gains = || {
            outcome(view.effects_of(bound_action.action), &view, &bound_action.slots)
                .gains(&view, self.giver)
        };
        let is_a_trade = |good| {
            let mut handed_in = self.remainder.rule.effects.iter();
            view.rules().actions[bound_action.action].consent.is_some()
                && handed_in.all(|effect| effect.target.property != good)
        };
        self.giver != view.me
            && !self.is_asked_for(bound_action)
            && gains().into_iter().any(|(good, gain)| gain < 0 && !is_a_trade(good))
    }

    fn is_asked_for(&self, bound_action: &BoundAction) -> bool {
        let QuestRemainder { rule, slots, hands, .. } = &self.remainder;
        bound_action.actor() == hands[0].me
            && rule.is_done_by(bound_action, slots, self.world.rules())
    }

    /// Drafts an action's operator and gives its cost, unless its venue is gone.
    fn describe(
        &self,
        formulator: &mut Formulator,
        bound_action: &BoundAction,
        done: VarId,
    ) -> Option<Cost> {
        let view = self.view();
        if let Some(venue) = self.venue(bound_action, &view) {
            view.exists(venue).then_some(())?;
            self.opening_to(venue).iter().for_each(|opening| formulator.require(opening, &[]));
            formulator.at(venue);
        }
        self.living(bound_action).for_each(|fact| formulator.require_fact(fact));
        self.conditions(bound_action)
            .for_each(|part| formulator.require(part, &bound_action.slots));
        self.counted_on(view.effects_of(bound_action.action))
            .iter()
            .for_each(|it| formulator.apply(it, &bound_action.slots));
        if self.is_asked_for(bound_action) {
            formulator.draft.mark(done);
        }
        let cost = view.rules().actions[bound_action.action].cost.value(&view, &bound_action.slots);
        Some(cost.max(1) as Cost)
    }

    /// An object that suits one action is weighed for the others too: what can be read can be taken.
    fn bound_actions(
        &self,
        changeable: &Changeable,
        note: &mut impl FnMut(ActionId, Omissions),
    ) -> Vec<BoundAction> {
        let QuestRemainder { rule, slots, .. } = &self.remainder;
        let mut concerned: Vec<_> = rule.roles_in(slots).map(|(_, entity)| entity).collect();
        let first = self.actions_concerning(&concerned, changeable, note);
        let cast = first
            .iter()
            .flat_map(|bound_action| bound_action.roles(self.world.rules()))
            .map(|(_, id)| id);
        let mut props: Vec<_> = cast.filter(|&id| self.world.is(id, TypeId::OBJECT)).collect();
        props.sort_unstable();
        props.dedup();
        concerned.extend(props.iter().take(MOST_PROPS));
        if props.is_empty() { first } else { self.actions_concerning(&concerned, changeable, note) }
    }

    fn actions_concerning(
        &self,
        concerned: &[EntityId],
        changeable: &Changeable,
        note: &mut impl FnMut(ActionId, Omissions),
    ) -> Vec<BoundAction> {
        let (view, QuestRemainder { rule, slots, hands, .. }) = (self.view(), &self.remainder);
        let (mut bound_actions, relevant) =
            (Vec::new(), view.relevant_with_passages(&rule.relevant));
        for (hand, &id) in hands.iter().flat_map(|hand| relevant.iter().map(move |id| (hand, id))) {
            let (action, parties) = (&view.rules().actions[id], [hand.me; 2]);
            let mut gates = [&action.gates, &action.gates_in_person].into_iter();
            if !hand.actions.contains(&id)
                || action.sends.is_some()
                || gates.any(|gates| view.shut_gate(gates, parties).is_some())
            {
                continue;
            }
            let mut cast = |given: &[(&str, EntityId)]| {
                let casting = Casting::new(view).concerning(concerned).given(given);
                let casting = casting.widened(self.width).for_plan(changeable, &[]);
                let casts = casting.casts(&action.roles, &parties.map(EntityId::value));
                note(id, casting.omissions());
                bound_actions.extend(casts.into_iter().map(|slots| BoundAction::new(id, slots)));
            };
            if hand.me != view.me {
                // What the game supplies is for the player to go and get.
                if action.effects.iter().any(|it| is_the_games(view.rules(), it.target.property)) {
                    continue;
                }
                // Another character takes part only by acting directly on the player.
                let roles = action.roles.iter().filter(|role| view.is(view.me, role.of));
                roles.for_each(|role| cast(&[(&role.name, view.me)]));
            } else if self.remainder.to_do == Some(id) {
                cast(&rule.roles_in(slots).collect::<Vec<_>>());
            } else {
                cast(&[]);
                // Those whom the quest concerns are weighed even while they are out of reach.
                let target = action.roles.iter().find(|role| Some(role.slot) == action.target);
                for (role, (_, entity)) in target.into_iter().cycle().zip(rule.roles_in(slots)) {
                    if view.is(entity, role.of) && entity != view.me {
                        cast(&[(&role.name, entity)]);
                    }
                }
            }
        }
        let is_fair = |bound_action: &BoundAction| {
            bound_action.roles(view.rules()).all(|(_, id)| !self.world.is_off_limits(id))
        };
        bound_actions.retain(|bound_action| {
            is_fair(bound_action)
                && !self.costs_the_giver(bound_action)
                && !(self.remainder.is_closed)(bound_action)
        });
        bound_actions
    }
}

fn is_the_games(rules: &Rules, property: PropertyId) -> bool {
    rules.properties[property].external && rules.properties[property].kind == Kind::Number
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
