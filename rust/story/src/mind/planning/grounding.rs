//! Turns a character's actions, and the friends it could send, into a task for one goal. It can
//! stop after any action, and go on in a later tick.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Condition, Cost, Formula, Operator, SingleStep, VarId, Work};

use super::changeable::Changeable;
use super::chores::{Chore, Chores};
use super::errands::Errands;
use super::formulate::Formulator;
use super::held_back::HeldBack;
use super::landmark::{Landmark, may_serve};
use super::operator::{Markers, describe, least_cost};
use super::packed::Packed;
use super::solving::{FEW_SITES, Frozen};
use super::tables::{MY_PLACE, Tables};
use super::variants::{Supposed, Variants};
use crate::mind::{BeliefView, BoundGoal, Casting};
use crate::rules::{
    ACTOR, ActionId, Assignment, EntityId, Expr, PATRON, Point, PropertyId, TypeId, View,
};
use crate::world::{BoundAction, created_by};

/// How many objects one action's candidates can bring to the notice of another.
const MOST_PROPS: usize = 48;
/// How many of a task's sites are taken as places to look around from.
const MOST_STOPS: usize = 16;
/// Room that spares most tasks from growing their lists.
const USUAL_OPERATORS: usize = 12;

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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grounding {
    /// The actions whose effects can be planned for.
    weighed: Vec<ActionId>,
    errands: Errands,
    chores: Chores,
    /// Actions that have been cast, and have no operator yet.
    waiting: VecDeque<BoundAction>,
    /// Nothing if every action that is weighed gets its operators.
    held_back: Option<HeldBack>,
    /// Whether anything has been written since what is held back was last reviewed.
    has_grown: bool,
    /// What is held back could better the best single step only by costing less than this.
    slack: Option<Cost>,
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
        let may_send = self.weighed.iter().any(|&id| view.rules().actions[id].sends.is_some());
        let own_slots = if may_send { &[PATRON][..] } else { &[ACTOR, PATRON] };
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
                grounder.state.tables = grounder.formulator.tables;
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

    /// All that have been cast, but for those that are waiting or hopeless.
    fn casts(&self) -> impl Iterator<Item = &BoundAction> {
        self.bound_actions.iter().chain(self.held_back.iter().flat_map(|it| &it.casts))
    }

    /// The actions that could help, and that the character would do.
    fn choose_actions(&mut self, view: BeliefView, brief: Brief) -> Vec<ActionId> {
        let (rules, me) = (view.rulebook(), [view.me; 2]);
        let is_open = |id: &ActionId| view.shut_gate(&rules.actions[*id].gates, me).is_none();
        let is_asking = |id: &ActionId| rules.actions[*id].sends.is_some();
        let is_known = |id: &ActionId| brief.abilities.binary_search(id).is_ok();
        let does = |id| is_known(&id) && !is_asking(&id) && is_open(&id);
        let relevant = &rules.goals[brief.bound_goal.goal].relevant;
        let useful = match self.opens_passages {
            true => relevant.among_with(rules, view.workable_conditions(), does),
            false => relevant.among(does),
        };
        self.weighed.clone_from(&useful);
        if brief.may_send && useful.iter().any(|&id| view.would_delegate(id)) {
            let ways = brief.abilities.iter().copied().filter(is_asking);
            let ways = ways.filter(|id| is_open(id) && would_do_in_person(view, *id));
            self.errands = Errands::by(ways.collect());
            self.weighed.extend(self.errands.ways());
        }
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

/// The action itself, or the one that a friend is sent to do.
fn deed_of(bound_action: &BoundAction) -> ActionId {
    bound_action.errand.as_deref().unwrap_or(bound_action).action
}

fn creates(view: BeliefView, action: ActionId) -> bool {
    view.effects_of(action).iter().any(Assignment::creates)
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
    fn begin(&mut self, mut useful: Vec<ActionId>) -> bool {
        let (view, bound_goal) = (self.view, self.brief.bound_goal);
        let goal = &view.rulebook().goals[bound_goal.goal];
        (0..Markers::COUNT).for_each(|_| _ = self.formulator.tables.marker());
        self.formulator.require(&goal.wants, &bound_goal.slots);
        if goal.action.is_some() {
            self.formulator.require_formula(Formula::Var(Markers::DONE));
        }
        if self.formulator.draft.is_hopeless() {
            return false;
        }
        *self.state.goal = self.formulator.draft.take_conditions();
        self.state.operators.reserve(USUAL_OPERATORS);
        self.state.bound_actions.reserve(USUAL_OPERATORS);
        let landmark = self.landmark().map(|(landmark, _)| landmark);
        let serves = |landmark: Landmark, id| landmark.may_be_served_by(id, &view);
        let may_leave_out = !self.brief.wants_every_route
            && self.formulator.is_all_on_foot()
            && !landmark
                .is_some_and(|it| self.state.errands.ways().iter().any(|&id| serves(it, id)));
        let may_send = self.state.errands.are_possible();
        if !may_leave_out {
            self.state.chores = Chores::all_at_once(useful, may_send);
            return true;
        }
        let makers: Vec<_> = useful.extract_if(.., |id| creates(view, *id)).collect();
        let serving = landmark.map(|landmark| {
            let mut all: Vec<_> = useful.extract_if(.., |id| serves(landmark, *id)).collect();
            all.sort_by_cached_key(|&id| (least_cost(view, id, self.brief.abilities), id));
            all
        });
        self.state.chores = Chores::landmark_first(&makers, serving.as_deref(), may_send);
        self.state.held_back = Some(HeldBack::new(useful));
        true
    }

    fn cast_next(&mut self, actions: Vec<ActionId>) {
        let state = &mut *self.state;
        state.chores.cast_next(actions, state.errands.are_possible());
        state.slack.into_iter().for_each(|slack| self.leave_out_from(slack));
    }

    /// The action that the goal asks for, if it does.
    fn to_do(&self) -> Option<ActionId> {
        self.view.rules().goals[self.brief.bound_goal.goal].action
    }

    fn landmark(&self) -> Option<(Landmark, VarId)> {
        let doing = self.to_do().map(|action| (Landmark::Doing(action), Markers::DONE));
        doing.or_else(|| self.formulator.tables.landmark_of(&self.state.goal))
    }

    fn do_a_chore(&mut self) -> Option<Grounded> {
        if let Some(bound_action) = self.state.waiting.pop_front() {
            self.state.spent += 1;
            let deed = deed_of(&bound_action);
            let is_always_wanted = self.to_do() == Some(deed) || creates(self.view, deed);
            let wanted = match self.state.held_back.as_mut().filter(|_| !is_always_wanted) {
                Some(held_back) => held_back.sift(&self.view, bound_action),
                None => Some(bound_action),
            };
            self.add(wanted?, Supposed::new());
            return None;
        }
        match self.state.chores.take_next() {
            Some(Chore::Cast(action)) => self.cast(action),
            Some(Chore::Narrow) => {
                self.best_step().into_iter().for_each(|best| self.leave_out_from(best.cost));
            }
            Some(Chore::Delegate) => {
                let state = &mut *self.state;
                state.spent += state.errands.send(self.view, &mut state.waiting);
            }
            Some(Chore::TryShortCut) => return self.short_cut(),
            Some(Chore::Review) => self.review(),
            Some(Chore::CastAgain(action)) => self.cast_again(action),
            Some(Chore::AddVariants) => {
                let state = &mut *self.state;
                if let Some((bound_action, supposed)) =
                    state.variants.next(&state.operators, &mut state.spent)
                {
                    state.chores.put_first(Chore::AddVariants);
                    self.add(bound_action, supposed);
                }
            }
            None if self.state.has_grown && self.state.held_back.is_some() => {
                self.state.chores.end_with_review();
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

    fn cast(&mut self, id: ActionId) {
        let (rules, me) = (self.view.rulebook(), [self.view.me.value(); 2]);
        let rules_out = |condition: &Expr| {
            !condition.holds(&self.view, &me)
                && self.formulator.changeable().leaves_false(condition, rules)
        };
        if rules.actions[id].common_conditions().iter().any(rules_out) {
            return self.state.spent += 4;
        }
        let concerned = std::mem::take(&mut self.concerned);
        let (mut casts, has_farther) = self.casts_of(id, &concerned, &[]);
        self.concerned = concerned;
        let (view, state) = (self.view, &mut *self.state);
        if view.would_delegate(id) {
            state.errands.note_jobs(&casts);
        }
        if would_do_in_person(view, id) {
            state.waiting.extend(casts.drain(..));
            if has_farther {
                state.chores.cast_again_later(id);
            }
        }
    }

    /// What can be taken can be eaten, and the best shop may be the one beside the field.
    fn cast_again(&mut self, id: ActionId) {
        let view = self.view;
        let others = self.state.casts().filter(|bound_action| bound_action.action != id);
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
        let stops: Vec<_> = self.formulator.tables.points().skip(1).take(MOST_STOPS).collect();
        let (mut casts, _) = self.casts_of(id, &concerned, &stops);
        let state = &mut *self.state;
        let known = state
            .casts()
            .filter(|bound_action| bound_action.action == id && bound_action.errand.is_none());
        let mut known: Vec<_> = known.map(|bound_action| &bound_action.slots[..]).collect();
        known.sort_unstable();
        casts.retain(|it| known.binary_search(&&it.slots[..]).is_err());
        state.spent += state.casts().count() as Work;
        state.waiting.extend(casts);
    }

    fn review(&mut self) {
        let (view, state) = (self.view, &mut *self.state);
        state.has_grown = false;
        let Some(held_back) = state.held_back.as_mut() else { return };
        // What is cast again has yet to be sifted.
        if held_back.is_empty() && state.chores.count() <= 1 {
            return;
        }
        let (tables, links) = (&self.formulator.tables, state.variants.links());
        let draft = (&mut *state.operators, &mut *state.goal);
        let wanted = tables.as_task(draft, Vec::new(), |task| tables.wanted_by(task, links));
        state.spent += (3 * state.operators.len() + held_back.actions.len()) as Work;
        state.spent += held_back.casts.len() as Work;
        // Any step may get the character somewhere, and any job may be an excuse to ask a friend.
        let may_want_anything = wanted.iter().any(|(fact, _)| fact.property == PropertyId::PLACE)
            || state.errands.ways().iter().any(|&id| may_serve(&view, id, &wanted));
        if may_want_anything || held_back.has_had_last_round() {
            return self.stop_holding_back();
        }
        let actions = held_back.review(&view, wanted, &mut state.waiting);
        if !actions.is_empty() || !state.waiting.is_empty() {
            state.chores.put_first(Chore::Review);
            self.cast_next(actions);
        }
    }

    fn stop_holding_back(&mut self) {
        let state = &mut *self.state;
        let Some(HeldBack { actions, casts, .. }) = state.held_back.take() else { return };
        state.waiting.extend(casts);
        state.chores.leave_nothing_out();
        self.cast_next(actions);
    }

    fn best_step(&mut self) -> Option<SingleStep> {
        let (_, landmark) = self.landmark().filter(|_| !self.state.operators.is_empty())?;
        let state = &mut *self.state;
        state.spent += 4 * state.operators.len() as Work;
        let (draft, costs) = (
            (&mut *state.operators, &mut *state.goal),
            self.formulator.tables.journeys_from_here(&self.view),
        );
        self.formulator.tables.as_task(draft, costs, |task| task.cheapest_single_step(landmark))
    }

    fn short_cut(&mut self) -> Option<Grounded> {
        if !self.state.variants.is_empty() {
            return None;
        } else if self.state.operators.is_empty() {
            return Some(Grounded::Nothing);
        }
        match self.best_step() {
            Some(SingleStep { step, slack: 0, .. }) => {
                return Some(Grounded::Step(self.state.bound_actions.swap_remove(step)));
            }
            Some(SingleStep { step, slack, rivals, .. }) => {
                self.leave_out_from(slack);
                self.state.slack = Some(slack);
                let kept = || (0..).map(|it| it == step || rivals.binary_search(&it).is_ok());
                let (mut operators, mut bound_actions) = (kept(), kept());
                self.state.operators.retain(|_| operators.next() == Some(true));
                self.state.bound_actions.retain(|_| bound_actions.next() == Some(true));
            }
            None => {}
        }
        None
    }

    /// Leaves uncast the actions that cost at least so much, whoever does them.
    fn leave_out_from(&mut self, limit: Cost) {
        let (view, abilities, state) = (self.view, self.brief.abilities, &mut *self.state);
        let is_cheaper = |id| least_cost(view, id, abilities) < limit;
        state.errands.keep_ways(is_cheaper);
        let may_send = state.errands.are_possible();
        let is_kept = |id| may_send && view.would_delegate(id) || is_cheaper(id);
        state.spent += state.chores.count() as Work;
        state.chores.cast_only(is_kept);
    }

    fn finish(&mut self) -> Grounded {
        // Ties between plans go to the action that was declared first.
        let state = &mut *self.state;
        let mut both: Vec<_> =
            state.bound_actions.drain(..).zip(state.operators.drain(..)).collect();
        both.sort_by_key(|(bound_action, _)| deed_of(bound_action));
        (state.bound_actions, *state.operators) = both.into_iter().unzip();
        state.spent += 2 * state.bound_actions.len() as Work;
        // Every step makes its own way, so a bare walk helps only if something asks where one is.
        let is_place_read = state.goal.iter().any(|it| it.reads(MY_PLACE))
            || state.operators.iter().any(|it| it.reads(MY_PLACE));
        if is_place_read && self.view.can_walk() {
            for place in self.formulator.tables.places(&self.view) {
                self.add(BoundAction::toward(ActionId::GO, self.view.me, place), Supposed::new());
            }
        }
        let state = &mut *self.state;
        state.spent += self.formulator.tables.points().count().min(FEW_SITES).pow(2) as Work / 16;
        let (operators, goal) =
            (std::mem::take(&mut *state.operators), std::mem::take(&mut *state.goal));
        Grounded::Task(self.formulator.tables.freeze(
            &self.view,
            operators,
            goal,
            std::mem::take(&mut state.bound_actions),
        ))
    }

    /// Lets the other actions use what one would create: fell a tree, and there is a log to haul.
    fn offer_creations(&mut self, maker: &BoundAction) {
        if creates(self.view, deed_of(maker)) {
            self.stop_holding_back();
        }
        let (view, state) = (self.view, &mut *self.state);
        for (unborn, _) in created_by(view.effects_of(maker.action), &view, &maker.slots) {
            if state.unborn.contains(&unborn) {
                continue;
            }
            state.unborn.push(unborn);
            for &id in &state.weighed {
                let action = &view.rules().actions[id];
                let could_use = action.roles.iter().any(|role| view.is(unborn, role.of));
                if could_use
                    && action.sends.is_none()
                    && would_do_in_person(view, id)
                    && !state.chores.will_cast_again(id)
                {
                    state.chores.cast_again_later(id);
                }
            }
        }
    }

    fn add(&mut self, bound_action: BoundAction, supposed: Supposed) {
        supposed.iter().for_each(|&(link, value)| self.formulator.draft.suppose(link, value));
        self.state.has_grown = true;
        let to_do = self.to_do();
        let row = self.view.rules().row_of(self.brief.bound_goal.goal);
        let row = row.filter(|_| to_do == Some(bound_action.action));
        let place = row.and_then(|row| row.place_for(self.view.me, &self.view));
        if let Some(place) = place.filter(|&it| self.view.exists(it)) {
            self.formulator.require_way_to(place);
        }
        let Some(cost) = describe(&mut self.formulator, &bound_action, self.brief.abilities, to_do)
        else {
            self.state.spent += 2;
            return self.formulator.draft.discard();
        };
        self.state.variants.note(&bound_action, supposed, &self.formulator.draft.guesses);
        self.state.spent += 5 + self.formulator.draft.size();
        if let Some(operator) = self.formulator.draft.take_operator(cost) {
            self.offer_creations(&bound_action);
            self.state.operators.push(operator);
            self.state.bound_actions.push(bound_action);
        }
    }
}
