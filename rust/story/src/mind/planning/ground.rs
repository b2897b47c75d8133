//! Turns a character's actions, and the friends it could send, into a task for one goal. It can
//! stop after any deed, and go on in a later tick.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Binary, Condition, Formula, Operator, Task, VarId, Work};

use super::changeable::Changeable;
use super::crux::Crux;
use super::formulate::Formulator;
use super::operator::{Markers, describe};
use super::packed::Packed;
use super::solving::Frozen;
use super::tables::Tables;
use super::variants::{Supposed, Variants};
use crate::mind::{Aim, Casting, Outlook};
use crate::rules::{ACTOR, ActionId, EntityId, Expr, PATRON, Point, TypeId, View};
use crate::world::Deed;

/// How many casts of an action are weighed for each friend who might be sent to do it.
const CASTS_FOR_A_FRIEND: usize = 2;
/// How many objects one action's candidates can bring to the notice of another.
const MOST_PROPS: usize = 48;
/// How many of a task's sites are taken as places to look around from.
const MOST_STOPS: usize = 16;

/// What is to be planned for, and how widely.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub aim: &'a Aim,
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
    requests: Vec<Deed>,
    chores: VecDeque<Chore>,
    /// Deeds that have been cast, and have no operator yet.
    waiting: VecDeque<Deed>,
    tables: Tables,
    goal: Packed<Vec<Condition>>,
    operators: Packed<Vec<Operator>>,
    /// What each operator stands for.
    deeds: Vec<Deed>,
    variants: Variants,
    /// Whether a wider casting would give more deeds.
    pub has_more: bool,
    pub has_abroad: bool,
    pub suitable: usize,
    pub spent: Work,
}

pub(super) enum Grounded {
    /// One step does it, and no plan is cheaper.
    Step(Deed),
    /// Nothing that was cast helps.
    Nothing,
    Task(Frozen),
}

impl Grounding {
    /// Works until it has spent `total` in all, or has its result.
    pub(super) fn work_until(
        &mut self,
        total: Work,
        outlook: Outlook,
        brief: Brief,
    ) -> Option<Grounded> {
        let is_new = self.tables.is_empty();
        let useful = if is_new { self.choose_actions(outlook, brief) } else { Vec::new() };
        let effects = self.weighed.iter().flat_map(|&id| outlook.effects_of(id));
        let own_slots = if self.requests.is_empty() { &[ACTOR, PATRON][..] } else { &[PATRON] };
        let changeable = Changeable::by(outlook.rules(), effects, own_slots);
        let formulator = Formulator::resume(outlook, changeable, std::mem::take(&mut self.tables));
        self.spent += 32 + self.weighed.len() as Work;
        let concerned = concerned(brief.aim, outlook);
        let mut grounder = Grounder { outlook, brief, formulator, concerned, state: self };
        if is_new && !grounder.begin(useful) {
            return Some(Grounded::Nothing);
        }
        loop {
            if let Some(grounded) = grounder.do_a_chore() {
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
        self.deeds.len() == operators.len()
            && (self.tables.is_empty()
                || self.tables.suit(operators, goal, Markers::COUNT)
                    && self.variants.are_sound(self.tables.count()))
    }

    /// The actions that could help, and that the character would do.
    fn choose_actions(&mut self, outlook: Outlook, brief: Brief) -> Vec<ActionId> {
        let (rules, me) = (outlook.rulebook(), [outlook.me; 2]);
        let is_open = |id: &ActionId| outlook.shut_gate(&rules.actions[*id].gates, me).is_none();
        let is_asking = |id: &ActionId| rules.actions[*id].sends.is_some();
        let is_known = |id: &ActionId| brief.abilities.binary_search(id).is_ok();
        let relevant = &rules.goals[brief.aim.goal].relevant;
        let useful = relevant.among(|id| is_known(&id) && !is_asking(&id) && is_open(&id));
        if brief.may_send && useful.iter().any(|&id| outlook.would_delegate(id)) {
            let ways_to_ask = brief.abilities.iter().copied().filter(is_asking);
            for id in ways_to_ask.filter(|id| is_open(id) && would_do_in_person(outlook, *id)) {
                let casting = Casting::new(outlook).of_action(id);
                self.requests.extend(deeds(id, &casting, outlook));
                self.spent += casting.omissions().work;
            }
        }
        self.weighed =
            useful.iter().copied().chain(self.requests.iter().map(|it| it.action)).collect();
        useful
    }
}

/// `casting` must be [`Casting::of_action`] for targets that lately failed to be passed over.
pub(crate) fn deeds(action: ActionId, casting: &Casting, outlook: Outlook) -> Vec<Deed> {
    let roles = &outlook.rules().actions[action].roles;
    if outlook.avoids(action, EntityId::WORLD)
        || (roles.is_empty() && outlook.avoids(action, EntityId::NOBODY))
    {
        return Vec::new();
    }
    let casts = casting.casts(roles, &[outlook.me.value(); 2]);
    casts.into_iter().map(|slots| Deed::new(action, slots)).collect()
}

fn would_do_in_person(outlook: Outlook, action: ActionId) -> bool {
    outlook.shut_gate(&outlook.rules().actions[action].gates_in_person, [outlook.me; 2]).is_none()
}

/// Those who fill the goal's roles, and those whose facts it reads.
fn concerned(aim: &Aim, outlook: Outlook) -> Vec<EntityId> {
    let mut concerned: Vec<_> = aim.roles(outlook.rules()).map(|(_, id)| id).collect();
    outlook.rules().goals[aim.goal].wants.each_fact(|fact| {
        concerned
            .extend(fact.ends.iter().filter_map(|end| end.entity(&outlook, &aim.slots).some()));
    });
    concerned
}

/// A grounding, with what it borrows for one spell of work.
struct Grounder<'a> {
    outlook: Outlook<'a>,
    brief: Brief<'a>,
    formulator: Formulator<'a>,
    concerned: Vec<EntityId>,
    state: &'a mut Grounding,
}

impl Grounder<'_> {
    /// Gives false if the goal asks for what no action could bring about, whoever filled its roles.
    fn begin(&mut self, useful: Vec<ActionId>) -> bool {
        let (outlook, aim) = (self.outlook, self.brief.aim);
        let goal = &outlook.rulebook().goals[aim.goal];
        (0..Markers::COUNT).for_each(|_| _ = self.formulator.marker());
        self.formulator.require(&goal.wants, &aim.slots);
        if goal.action.is_some() {
            self.formulator.require_formula(Formula::Var(Markers::DONE));
        }
        if self.formulator.is_hopeless() {
            return false;
        }
        *self.state.goal = self.formulator.take_conditions();
        let crux =
            goal.action.map(Crux::Doing).or_else(|| self.formulator.crux_of(&self.state.goal));
        let crux = crux.filter(|crux| {
            !self.brief.wants_every_route
                && self.formulator.is_all_on_foot()
                && !self.state.requests.iter().any(|it| crux.may_be_served_by(it.action, &outlook))
        });
        let (first, rest): (Vec<_>, Vec<_>) = useful
            .into_iter()
            .partition(|&id| crux.is_some_and(|crux| crux.may_be_served_by(id, &outlook)));
        let chores = &mut self.state.chores;
        chores.reserve(first.len() + rest.len() + 2);
        chores.extend(first.into_iter().map(Chore::Cast).chain(crux.map(|_| Chore::TryShortCut)));
        chores.extend(rest.into_iter().map(Chore::Cast).chain([Chore::AddVariants]));
        true
    }

    fn do_a_chore(&mut self) -> Option<Grounded> {
        if let Some(deed) = self.state.waiting.pop_front() {
            self.add(deed, Supposed::new());
            return None;
        }
        match self.state.chores.pop_front() {
            Some(Chore::Cast(action)) => self.cast(action),
            Some(Chore::TryShortCut) => return self.short_cut(),
            Some(Chore::CastAgain(action)) => self.cast_again(action),
            Some(Chore::AddVariants) => {
                let state = &mut *self.state;
                if let Some((deed, supposed)) =
                    state.variants.next(&state.operators, &mut state.spent)
                {
                    state.chores.push_front(Chore::AddVariants);
                    self.add(deed, supposed);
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
    ) -> (Vec<Deed>, bool) {
        let (outlook, Brief { aim, width, .. }) = (self.outlook, self.brief);
        let (rules, state) = (outlook.rulebook(), &mut *self.state);
        let is_asked_for = rules.goals[aim.goal].action == Some(id);
        let given: Vec<_> = aim.roles(rules).filter(|_| is_asked_for).collect();
        let casting = Casting::new(outlook).of_action(id).concerning(concerned).given(&given);
        let casting = casting.widened(width).for_plan(self.formulator.changeable(), stops).pruned();
        let (deeds, omissions) = (deeds(id, &casting, outlook), casting.omissions());
        state.has_more |= omissions.has_more;
        state.has_abroad |= omissions.has_abroad;
        state.suitable = state.suitable.saturating_add(omissions.suitable);
        state.spent += 4 + omissions.work;
        (deeds, omissions.has_farther)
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
            && !condition.holds(&self.outlook, &[self.outlook.me.value(); 2])
            && self.formulator.changeable().leaves_false(condition, self.outlook.rules())
    }

    fn cast(&mut self, id: ActionId) {
        let action = &self.outlook.rulebook().actions[id];
        if !action.roles.is_empty()
            && action.conditions().any(|it| self.is_ruled_out(it, action.delegable))
        {
            return self.state.spent += 4;
        }
        let concerned = std::mem::take(&mut self.concerned);
        let (mut casts, has_farther) = self.casts_of(id, &concerned, &[]);
        self.concerned = concerned;
        let (outlook, state) = (self.outlook, &mut *self.state);
        for job in casts.iter().take(CASTS_FOR_A_FRIEND).filter(|_| outlook.would_delegate(id)) {
            state.waiting.extend(state.requests.iter().filter_map(|it| errand(outlook, it, job)));
        }
        if would_do_in_person(outlook, id) {
            state.waiting.extend(casts.drain(..));
            if has_farther {
                state.chores.insert(state.chores.len().saturating_sub(1), Chore::CastAgain(id));
            }
        }
    }

    /// What can be taken can be eaten, and the best shop may be the one beside the field.
    fn cast_again(&mut self, id: ActionId) {
        let (outlook, known) = (self.outlook, &self.state.deeds);
        let others = known.iter().filter(|deed| deed.action != id);
        let cast = others.flat_map(|deed| deed.roles(outlook.rules())).map(|(_, entity)| entity);
        let mut concerned = self.concerned.clone();
        for prop in cast.filter(|&entity| outlook.is(entity, TypeId::OBJECT)) {
            if concerned.len() < self.concerned.len() + MOST_PROPS && !concerned.contains(&prop) {
                concerned.push(prop);
            }
        }
        let stops: Vec<_> = self.formulator.points().skip(1).take(MOST_STOPS).collect();
        let (casts, _) = self.casts_of(id, &concerned, &stops);
        let state = &mut *self.state;
        let known = state.deeds.iter().filter(|deed| deed.action == id && deed.errand.is_none());
        let mut known: Vec<_> = known.map(|deed| &deed.slots[..]).collect();
        known.sort_unstable();
        state
            .waiting
            .extend(casts.into_iter().filter(|it| known.binary_search(&&it.slots[..]).is_err()));
        state.spent += state.deeds.len() as Work;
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
        step.map(|step| Grounded::Step(state.deeds.swap_remove(step)))
    }

    fn finish(&mut self) -> Grounded {
        // Ties between plans go to the action that was declared first.
        let state = &mut *self.state;
        let mut both: Vec<_> = state.deeds.drain(..).zip(state.operators.drain(..)).collect();
        both.sort_by_key(|(deed, _)| deed.errand.as_deref().unwrap_or(deed).action);
        (state.deeds, *state.operators) = both.into_iter().unzip();
        state.spent += 2 * state.deeds.len() as Work;
        let can_walk = self.outlook.can_walk();
        for place in self.formulator.places().into_iter().filter(|_| can_walk) {
            self.add(Deed::toward(ActionId::GO, self.outlook.me, place), Supposed::new());
        }
        let state = &mut *self.state;
        let (operators, goal) =
            (std::mem::take(&mut *state.operators), std::mem::take(&mut *state.goal));
        Grounded::Task(self.formulator.freeze(operators, goal, std::mem::take(&mut state.deeds)))
    }

    fn add(&mut self, deed: Deed, supposed: Supposed) {
        supposed.iter().for_each(|&(link, value)| self.formulator.suppose(link, value));
        let to_do = self.outlook.rules().goals[self.brief.aim.goal].action;
        let Some(cost) = describe(&mut self.formulator, &deed, self.brief.abilities, to_do) else {
            self.state.spent += 2;
            return self.formulator.discard();
        };
        let guesses: Vec<(VarId, _)> = self.formulator.take_guesses();
        self.state.variants.note(&deed, supposed, &guesses);
        self.state.spent += 5 + self.formulator.size_of_draft();
        if let Some(operator) = self.formulator.take_operator(cost) {
            self.state.operators.push(operator);
            self.state.deeds.push(deed);
        }
    }
}

/// A request that sends a friend to do a job, unless the friend would not or cannot.
fn errand(outlook: Outlook, request: &Deed, job: &Deed) -> Option<Deed> {
    let actions = &outlook.rules().actions;
    let friend = request.entity(actions[request.action].sends?);
    let has_scruples =
        outlook.shut_gate(&actions[job.action].gates, [friend, outlook.me]).is_some();
    // What a player takes on is a quest, and is offered in talk.
    if has_scruples || job.slots.contains(&friend.value()) || outlook.is(friend, TypeId::PLAYER) {
        return None;
    }
    let mut job = job.clone();
    job.slots[ACTOR] = friend.value();
    Some(Deed { errand: Some(Box::new(job)), ..request.clone() })
}
