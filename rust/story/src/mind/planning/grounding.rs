//! Turns a character's actions, and the friends it could send, into a task for one goal. It can
//! stop after any action, and go on in a later tick.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Binary, Condition, Formula, Operator, Task, VarId, Work};

use super::changeable::Changeable;
use super::formulate::Formulator;
use super::landmark::Landmark;
use super::operator::{Markers, describe};
use super::packed::Packed;
use super::solving::Frozen;
use super::tables::Tables;
use super::variants::{Supposed, Variants};
use crate::mind::{BeliefView, BoundGoal, Casting};
use crate::rules::{
    ACTOR, ActionId, Assignment, EntityId, Expr, Fate, PATRON, Point, TypeId, View,
};
use crate::world::{BoundAction, created_by};

/// How many casts of an action are weighed for each friend who might be sent to do it.
const CASTS_FOR_A_FRIEND: usize = 2;
/// How many objects one action's candidates can bring to the notice of another.
const MOST_PROPS: usize = 48;
/// How many of a task's sites are taken as places to look around from.
const MOST_STOPS: usize = 16;

/// What is to be planned for, and how widely.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub bound_goal: &'a BoundGoal,
    pub abilities: &'a [ActionId],
    pub may_send: bool,
    /// Whether dearer routes are wanted too, so that no short cut may be taken.
    pub wants_every_route: bool,
    pub width: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Chore {
    Cast(ActionId),
    /// Stops here if the actions so far settle the matter.
    TryShortCut,
    /// Casts again, now that the other actions' sites and objects are known.
    CastAgain(ActionId),
    AddVariants,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grounding {
    /// The actions whose effects can be planned for.
    weighed: Vec<ActionId>,
    requests: Vec<BoundAction>,
    chores: VecDeque<Chore>,
    /// Actions that have been cast, and have no operator yet.
    waiting: VecDeque<BoundAction>,
    tables: Tables,
    goal: Packed<Vec<Condition>>,
    operators: Packed<Vec<Operator>>,
    /// What each operator stands for.
    bound_actions: Vec<BoundAction>,
    variants: Variants,
    /// What those operators would create.
    unborn: Vec<EntityId>,
    /// Whether a wider casting would give more actions.
    pub has_more: bool,
    pub has_abroad: bool,
    /// Whether the actions that could open passages are weighed too.
    opens_passages: bool,
    pub suitable: usize,
    pub spent: Work,
}

pub(super) enum Grounded {
    /// One step does it, and no plan is cheaper.
    Step(BoundAction),
    /// Nothing that was cast helps.
    Nothing,
    Task(Frozen),
}

impl Grounding {
    /// Works until it has spent `total` in all, or has its result.
    pub(super) fn work_until(
        &mut self,
        total: Work,
        view: BeliefView,
        brief: Brief,
    ) -> Option<Grounded> {
        let is_new = self.tables.is_empty();
        let useful = if is_new { self.choose_actions(view, brief) } else { Vec::new() };
        let effects = self.weighed.iter().flat_map(|&id| view.effects_of(id));
        let own_slots = if self.requests.is_empty() { &[ACTOR, PATRON][..] } else { &[PATRON] };
        let changeable = Changeable::by(view.rules(), effects, own_slots);
        let formulator = Formulator::resume(view, changeable, std::mem::take(&mut self.tables));
        self.spent += 32 + self.weighed.len() as Work;
        let concerned = concerned(brief.bound_goal, view);
        let mut grounder = GroundingRun { view, brief, formulator, concerned, state: self };
        if is_new && !grounder.begin(useful) {
            return Some(Grounded::Nothing);
        }
        loop {
            let grounded = grounder.do_a_chore();
            if grounder.formulator.has_met_shut_passage && !grounder.state.opens_passages {
                *self = Self { opens_passages: true, spent: self.spent, ..Self::default() };
                return None;
            } else if let Some(grounded) = grounded {
                return Some(grounded);
            } else if grounder.state.spent >= total {
                grounder.state.tables = grounder.formulator.into_tables();
                return None;
            }
        }
    }

    /// Whether one that was read from a save names only what it has.
    pub(super) fn is_sound(&self) -> bool {
        let (operators, goal) = (self.operators.0.clone(), self.goal.0.clone());
        self.bound_actions.len() == operators.len()
            && (self.tables.is_empty()
                || self.tables.suit(operators, goal, Markers::COUNT)
                    && self.variants.are_sound(self.tables.count()))
    }

    /// The actions that could help, and that the character would do.
    fn choose_actions(&mut self, view: BeliefView, brief: Brief) -> Vec<ActionId> {
        let (rules, me) = (view.rulebook(), [view.me; 2]);
        let is_open = |id: &ActionId| view.shut_gate(&rules.actions[*id].gates, me).is_none();
        let is_asking = |id: &ActionId| rules.actions[*id].sends.is_some();
        let is_known = |id: &ActionId| brief.abilities.binary_search(id).is_ok();
        let relevant = &rules.goals[brief.bound_goal.goal].relevant;
        let can_do = |id| is_known(&id) && !is_asking(&id) && is_open(&id);
        let useful = match self.opens_passages {
            true => relevant.among_with(rules, view.workable_conditions(), can_do),
            false => relevant.among(can_do),
        };
        if brief.may_send && useful.iter().any(|&id| view.would_delegate(id)) {
            let ways_to_ask = brief.abilities.iter().copied().filter(is_asking);
            for id in ways_to_ask.filter(|id| is_open(id) && would_do_in_person(view, *id)) {
                let casting = Casting::new(view).of_action(id);
                self.requests.extend(bound_actions(id, &casting, view));
                self.spent += casting.omissions().work;
            }
        }
        self.weighed =
            useful.iter().copied().chain(self.requests.iter().map(|it| it.action)).collect();
        useful
    }
}

/// `casting` must be [`Casting::of_action`] for targets that lately failed to be passed over.
pub(crate) fn bound_actions(
    action: ActionId,
    casting: &Casting,
    view: BeliefView,
) -> Vec<BoundAction> {
    let roles = &view.rules().actions[action].roles;
    if view.avoids(action, EntityId::WORLD)
        || (roles.is_empty() && view.avoids(action, EntityId::NOBODY))
    {
        return Vec::new();
    }
    let casts = casting.casts(roles, &[view.me.value(); 2]);
    casts.into_iter().map(|slots| BoundAction::new(action, slots)).collect()
}

fn would_do_in_person(view: BeliefView, action: ActionId) -> bool {
    view.shut_gate(&view.rules().actions[action].gates_in_person, [view.me; 2]).is_none()
}

/// Those who fill the goal's roles, and those whose facts it reads.
fn concerned(bound_goal: &BoundGoal, view: BeliefView) -> Vec<EntityId> {
    let mut concerned: Vec<_> = bound_goal.roles(view.rules()).map(|(_, id)| id).collect();
    view.rules().goals[bound_goal.goal].wants.each_fact(|fact| {
        concerned
            .extend(fact.ends.iter().filter_map(|end| end.entity(&view, &bound_goal.slots).some()));
    });
    concerned
}

/// A grounding, with what it borrows for one spell of work.
struct GroundingRun<'a> {
    view: BeliefView<'a>,
    brief: Brief<'a>,
    formulator: Formulator<'a>,
    concerned: Vec<EntityId>,
    state: &'a mut Grounding,
}

impl GroundingRun<'_> {
    /// Gives false if the goal asks for what no action could bring about, whoever filled its roles.
    fn begin(&mut self, useful: Vec<ActionId>) -> bool {
        let (view, bound_goal) = (self.view, self.brief.bound_goal);
        let goal = &view.rulebook().goals[bound_goal.goal];
        (0..Markers::COUNT).for_each(|_| _ = self.formulator.marker());
        self.formulator.require(&goal.wants, &bound_goal.slots);
        if goal.action.is_some() {
            self.formulator.require_formula(Formula::Var(Markers::DONE));
        }
        if self.formulator.is_hopeless() {
            return false;
        }
        *self.state.goal = self.formulator.take_conditions();
        let landmark = goal
            .action
            .map(Landmark::Doing)
            .or_else(|| self.formulator.landmark_of(&self.state.goal));
        let creates = |effect: &Assignment| matches!(effect.fate, Some(Fate::Create(_)));
        let landmark = landmark.filter(|landmark| {
            !self.brief.wants_every_route
                && self.formulator.is_all_on_foot()
                && !useful.iter().flat_map(|&id| view.effects_of(id)).any(creates)
                && !self.state.requests.iter().any(|it| landmark.may_be_served_by(it.action, &view))
        });
        let (first, rest): (Vec<_>, Vec<_>) = useful
            .into_iter()
            .partition(|&id| landmark.is_some_and(|landmark| landmark.may_be_served_by(id, &view)));
        let chores = &mut self.state.chores;
        chores.reserve(first.len() + rest.len() + 2);
        chores
            .extend(first.into_iter().map(Chore::Cast).chain(landmark.map(|_| Chore::TryShortCut)));
        chores.extend(rest.into_iter().map(Chore::Cast).chain([Chore::AddVariants]));
        true
    }

    fn do_a_chore(&mut self) -> Option<Grounded> {
        if let Some(bound_action) = self.state.waiting.pop_front() {
            self.add(bound_action, Supposed::new());
            return None;
        }
        match self.state.chores.pop_front() {
            Some(Chore::Cast(action)) => self.cast(action),
            Some(Chore::TryShortCut) => return self.short_cut(),
            Some(Chore::CastAgain(action)) => self.cast_again(action),
            Some(Chore::AddVariants) => {
                let state = &mut *self.state;
                if let Some((bound_action, supposed)) =
                    state.variants.next(&state.operators, &mut state.spent)
                {
                    state.chores.push_front(Chore::AddVariants);
                    self.add(bound_action, supposed);
                }
            }
            None => return Some(self.finish()),
        }
        None
    }

    fn casts_of(
        &mut self,
        id: ActionId,
        concerned: &[EntityId],
        stops: &[Point],
    ) -> (Vec<BoundAction>, bool) {
        let (view, Brief { bound_goal, width, .. }) = (self.view, self.brief);
        let (rules, state) = (view.rulebook(), &mut *self.state);
        let is_asked_for = rules.goals[bound_goal.goal].action == Some(id);
        let given: Vec<_> = bound_goal.roles(rules).filter(|_| is_asked_for).collect();
        let casting = Casting::new(view).of_action(id).concerning(concerned).given(&given);
        let casting = casting.widened(width).for_plan(self.formulator.changeable(), stops).pruned();
        let (bound_actions, omissions) = (bound_actions(id, &casting, view), casting.omissions());
        state.has_more |= omissions.has_more;
        state.has_abroad |= omissions.has_abroad;
        state.suitable = state.suitable.saturating_add(omissions.suitable);
        state.spent += 4 + omissions.work;
        (bound_actions, omissions.has_farther)
    }

    /// Whether a condition that names no role, such as the hour, rules out every cast.
    fn is_ruled_out(&self, condition: &Expr, may_delegate: bool) -> bool {
        if let Expr::Binary(Binary::And, sides) = condition {
            return sides.iter().any(|side| self.is_ruled_out(side, may_delegate));
        }
        let is_open = |part: &Expr| match *part {
            Expr::Slot(slot) => slot > PATRON || slot == ACTOR && may_delegate,
            _ => false,
        };
        !condition.has_part(is_open)
            && !condition.holds(&self.view, &[self.view.me.value(); 2])
            && self.formulator.changeable().leaves_false(condition, self.view.rules())
    }

    fn cast(&mut self, id: ActionId) {
        let action = &self.view.rulebook().actions[id];
        if !action.roles.is_empty()
            && action.conditions().any(|it| self.is_ruled_out(it, action.delegable))
        {
            return self.state.spent += 4;
        }
        let concerned = std::mem::take(&mut self.concerned);
        let (mut casts, has_farther) = self.casts_of(id, &concerned, &[]);
        self.concerned = concerned;
        let (view, state) = (self.view, &mut *self.state);
        for job in casts.iter().take(CASTS_FOR_A_FRIEND).filter(|_| view.would_delegate(id)) {
            state.waiting.extend(state.requests.iter().filter_map(|it| errand(view, it, job)));
        }
        if would_do_in_person(view, id) {
            state.waiting.extend(casts.drain(..));
            if has_farther {
                state.chores.insert(state.chores.len().saturating_sub(1), Chore::CastAgain(id));
            }
        }
    }

    /// What can be taken can be eaten, and the best shop may be the one beside the field.
    fn cast_again(&mut self, id: ActionId) {
        let (view, known) = (self.view, &self.state.bound_actions);
        let others = known.iter().filter(|bound_action| bound_action.action != id);
        let cast = others
            .flat_map(|bound_action| bound_action.roles(view.rules()))
            .map(|(_, entity)| entity);
        let mut concerned = self.concerned.clone();
        for prop in cast.filter(|&entity| view.is(entity, TypeId::OBJECT)) {
            if concerned.len() < self.concerned.len() + MOST_PROPS && !concerned.contains(&prop) {
                concerned.push(prop);
            }
        }
        concerned.extend(&self.state.unborn);
        let stops: Vec<_> = self.formulator.points().skip(1).take(MOST_STOPS).collect();
        let (casts, _) = self.casts_of(id, &concerned, &stops);
        let state = &mut *self.state;
        let known = state
            .bound_actions
            .iter()
            .filter(|bound_action| bound_action.action == id && bound_action.errand.is_none());
        let mut known: Vec<_> = known.map(|bound_action| &bound_action.slots[..]).collect();
        known.sort_unstable();
        state
            .waiting
            .extend(casts.into_iter().filter(|it| known.binary_search(&&it.slots[..]).is_err()));
        state.spent += state.bound_actions.len() as Work;
    }

    fn short_cut(&mut self) -> Option<Grounded> {
        let state = &mut *self.state;
        if !state.variants.is_empty() {
            return None;
        } else if state.operators.is_empty() {
            return Some(Grounded::Nothing);
        }
        let (operators, goal) =
            (std::mem::take(&mut *state.operators), std::mem::take(&mut *state.goal));
        let task = self.formulator.task_of_one_step(operators, goal);
        let step = task.cheapest_single_step();
        state.spent += 4 * task.operators.len() as Work;
        let Task { operators, goal, .. } = task;
        (*state.operators, *state.goal) = (operators, goal);
        step.map(|step| Grounded::Step(state.bound_actions.swap_remove(step)))
    }

    fn finish(&mut self) -> Grounded {
        // Ties between plans go to the action that was declared first.
        let state = &mut *self.state;
        let mut both: Vec<_> =
            state.bound_actions.drain(..).zip(state.operators.drain(..)).collect();
        both.sort_by_key(|(bound_action, _)| {
            bound_action.errand.as_deref().unwrap_or(bound_action).action
        });
        (state.bound_actions, *state.operators) = both.into_iter().unzip();
        state.spent += 2 * state.bound_actions.len() as Work;
        let can_walk = self.view.can_walk();
        for place in self.formulator.places().into_iter().filter(|_| can_walk) {
            self.add(BoundAction::toward(ActionId::GO, self.view.me, place), Supposed::new());
        }
        let state = &mut *self.state;
        let (operators, goal) =
            (std::mem::take(&mut *state.operators), std::mem::take(&mut *state.goal));
        Grounded::Task(self.formulator.freeze(
            operators,
            goal,
            std::mem::take(&mut state.bound_actions),
        ))
    }

    /// Lets the other actions use what one would create: fell a tree, and there is a log to haul.
    fn offer_creations(&mut self, maker: &BoundAction) {
        let (view, state) = (self.view, &mut *self.state);
        for (unborn, _) in created_by(view.effects_of(maker.action), &view, &maker.slots) {
            if state.unborn.contains(&unborn) {
                continue;
            }
            state.unborn.push(unborn);
            for &id in &state.weighed {
                let action = &view.rules().actions[id];
                let could_use = action.roles.iter().any(|role| view.is(unborn, role.of));
                let is_due =
                    |chore: &Chore| matches!(chore, Chore::CastAgain(other) if *other == id);
                if could_use
                    && action.sends.is_none()
                    && would_do_in_person(view, id)
                    && !state.chores.iter().any(is_due)
                {
                    state.chores.insert(state.chores.len().saturating_sub(1), Chore::CastAgain(id));
                }
            }
        }
    }

    fn add(&mut self, bound_action: BoundAction, supposed: Supposed) {
        supposed.iter().for_each(|&(link, value)| self.formulator.suppose(link, value));
        let to_do = self.view.rules().goals[self.brief.bound_goal.goal].action;
        let row = self.view.rules().row_of(self.brief.bound_goal.goal);
        let row = row.filter(|_| to_do == Some(bound_action.action));
        let place = row.and_then(|row| row.place.as_ref());
        let place = place.map(|it| it.entity(&self.view, &[self.view.me.value(); 2]));
        if let Some(place) = place.filter(|&it| self.view.exists(it)) {
            self.formulator.require_way_to(place);
        }
        let Some(cost) = describe(&mut self.formulator, &bound_action, self.brief.abilities, to_do)
        else {
            self.state.spent += 2;
            return self.formulator.discard();
        };
        let guesses: Vec<(VarId, _)> = self.formulator.take_guesses();
        self.state.variants.note(&bound_action, supposed, &guesses);
        self.state.spent += 5 + self.formulator.size_of_draft();
        if let Some(operator) = self.formulator.take_operator(cost) {
            self.offer_creations(&bound_action);
            self.state.operators.push(operator);
            self.state.bound_actions.push(bound_action);
        }
    }
}

/// A request that sends a friend to do a job, unless the friend would not or cannot.
fn errand(view: BeliefView, request: &BoundAction, job: &BoundAction) -> Option<BoundAction> {
    let actions = &view.rules().actions;
    let friend = request.entity(actions[request.action].sends?);
    let has_scruples = view.shut_gate(&actions[job.action].gates, [friend, view.me]).is_some();
    // What a player takes on is a quest, and is offered in talk.
    if has_scruples || job.slots.contains(&friend.value()) || view.is(friend, TypeId::PLAYER) {
        return None;
    }
    let mut job = job.clone();
    job.slots[ACTOR] = friend.value();
    Some(BoundAction { errand: Some(Box::new(job)), ..request.clone() })
}
