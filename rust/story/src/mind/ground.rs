//! Turns a character's actions, and the friends it could send, into a task for one goal.

use std::collections::BTreeSet;

use wagtongue_plan::{Cost, Effect, Formula, Operator, Task, Unary, VarId};

use super::crux::Crux;
use super::formulate::Formulator;
use super::orientation::reluctance;
use super::{Aim, Casting, Outlook};
use crate::rules::{ACTOR, ActionId, EntityId, Expr, Fact, PropertyId, TypeId, View};
use crate::world::Deed;

/// How many casts of an action are weighed for each friend who might be sent to do it.
const CASTS_FOR_A_FRIEND: usize = 2;

/// How much of a task is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    EveryRoute,
    CheapestPlan,
}

/// The task, and the deed that each of its operators stands for.
pub(super) fn ground(
    outlook: Outlook,
    actions: &[ActionId],
    aim: &Aim,
    may_send: bool,
    extent: Extent,
) -> (Task, Vec<Deed>) {
    let rules = outlook.rulebook();
    let goal = &rules.goals[aim.goal];
    let me = [outlook.me; 2];
    let is_open = |id: &ActionId| {
        actions.contains(id) && outlook.shut_gate(&rules.actions[*id].gates, me).is_none()
    };
    let in_person =
        |id: ActionId| outlook.shut_gate(&rules.actions[id].gates_in_person, me).is_none();
    let is_asking = |id: &ActionId| rules.actions[*id].sends.is_some();
    let useful: Vec<_> =
        goal.relevant.iter().copied().filter(|id| is_open(id) && !is_asking(id)).collect();
    let may_send = may_send && useful.iter().any(|&id| outlook.would_delegate(id));
    let ways_to_ask = actions
        .iter()
        .copied()
        .filter(|id| may_send && is_asking(id) && is_open(id) && in_person(*id));
    let requests: Vec<_> =
        ways_to_ask.flat_map(|id| deeds(id, Casting::new(outlook), outlook)).collect();

    let weighed = useful.iter().copied().chain(requests.iter().map(|request| request.action));
    let changed =
        weighed.flat_map(|id| outlook.effects_of(id)).map(|effect| effect.target.property);
    let mut formulator = Formulator::new(outlook, changed);
    let (done, sent) = (formulator.marker(), formulator.marker());
    formulator.require(&goal.wants, &aim.slots);
    if goal.action.is_some() {
        formulator.require_formula(Formula::Var(done));
    }
    let wanted = formulator.take_conditions();
    let crux =
        goal.action.map(Crux::Doing).or_else(|| formulator.crux_of(&wanted)).filter(|crux| {
            extent == Extent::CheapestPlan
                && formulator.is_all_on_foot()
                && !requests.iter().any(|request| crux.may_be_served_by(request.action, &outlook))
        });

    let mut grounder = Grounder {
        outlook,
        formulator,
        abilities: actions,
        to_do: goal.action,
        done,
        sent,
        operators: Vec::new(),
        guesses: Vec::new(),
        deeds: Vec::new(),
    };
    let roles: Vec<_> = aim.roles(rules).collect();
    let concerned = concerned(aim, outlook);
    let add_action = |grounder: &mut Grounder, id| {
        let given = if goal.action == Some(id) { &roles[..] } else { &[] };
        let casts = deeds(id, Casting::new(outlook).concerning(&concerned).given(given), outlook);
        for job in casts.iter().take(CASTS_FOR_A_FRIEND).filter(|_| outlook.would_delegate(id)) {
            requests.iter().for_each(|request| grounder.add_errand(request, job));
        }
        casts.into_iter().filter(|_| in_person(id)).for_each(|deed| grounder.add(deed));
    };
    let (first, rest): (Vec<_>, Vec<_>) = useful
        .into_iter()
        .partition(|&id| crux.is_some_and(|crux| crux.may_be_served_by(id, &outlook)));
    first.into_iter().for_each(|id| add_action(&mut grounder, id));
    if crux.is_some() && grounder.guesses.is_empty() {
        let task =
            grounder.formulator.task(std::mem::take(&mut grounder.operators), wanted.clone());
        if task.operators.is_empty() || task.is_done_by_its_cheapest_operator() {
            return (task, grounder.deeds);
        }
        grounder.operators = task.operators;
    }
    rest.into_iter().for_each(|id| add_action(&mut grounder, id));
    grounder.put_in_order_of_action();
    grounder.add_variants();
    for place in grounder.formulator.places().into_iter().filter(|_| outlook.can_walk()) {
        grounder.add(Deed::toward(ActionId::GO, outlook.me, place));
    }
    (grounder.formulator.task(grounder.operators, wanted), grounder.deeds)
}

pub(super) fn deeds(action: ActionId, casting: Casting, outlook: Outlook) -> Vec<Deed> {
    let roles = &outlook.rules().actions[action].roles;
    let casts = casting.of_action(action).casts(roles, &[outlook.me.value(); 2]);
    let has_lately_failed = outlook.avoids(action, EntityId::WORLD)
        || (roles.is_empty() && outlook.avoids(action, EntityId::NOBODY));
    casts.into_iter().filter(|_| !has_lately_failed).map(|slots| Deed::new(action, slots)).collect()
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

struct Grounder<'a> {
    outlook: Outlook<'a>,
    formulator: Formulator<'a>,
    abilities: &'a [ActionId],
    to_do: Option<ActionId>,
    /// Whether the action that the goal asks for has been done.
    done: VarId,
    /// Whether a friend has been sent. A plan sends at most one.
    sent: VarId,
    operators: Vec<Operator>,
    deeds: Vec<Deed>,
    /// Deeds that read through a link, and were grounded for its present value.
    guesses: Vec<(Deed, VarId)>,
}

impl Grounder<'_> {
    fn add_errand(&mut self, request: &Deed, job: &Deed) {
        let actions = &self.outlook.rules().actions;
        let Some(friend) = actions[request.action].sends.map(|slot| request.entity(slot)) else {
            return;
        };
        let has_scruples =
            self.outlook.shut_gate(&actions[job.action].gates, [friend, self.outlook.me]).is_some();
        // What a player takes on is a quest, and is offered in talk.
        if has_scruples
            || job.slots.contains(&friend.value())
            || self.outlook.is(friend, TypeId::PLAYER)
        {
            return;
        }
        let mut job = job.clone();
        job.slots[ACTOR] = friend.value();
        self.add(Deed { errand: Some(Box::new(job)), ..request.clone() });
    }

    /// Ties between plans go to the action that was declared first.
    fn put_in_order_of_action(&mut self) {
        let mut both: Vec<_> = self.deeds.drain(..).zip(self.operators.drain(..)).collect();
        both.sort_by_key(|(deed, _)| deed.errand.as_deref().unwrap_or(deed).action);
        for (deed, operator) in both {
            self.deeds.push(deed);
            self.operators.push(operator);
        }
    }

    /// Grounds each deed that reads through a link again, for every other value that the task can
    /// give the link: to use a tool that is yet to be picked up, say.
    fn add_variants(&mut self) {
        let sets =
            self.operators.iter().flat_map(|operator| &operator.effects).filter_map(|effect| {
                match effect {
                    Effect::Set(link, Formula::Constant(value)) => Some((*link, *value)),
                    _ => None,
                }
            });
        let sets: BTreeSet<_> = sets.collect();
        for (deed, link) in std::mem::take(&mut self.guesses) {
            for &(_, value) in sets.iter().filter(|(other, _)| *other == link) {
                if self.formulator.suppose(link, value) {
                    self.add(deed.clone());
                }
            }
        }
    }

    fn add(&mut self, deed: Deed) {
        let outlook = self.outlook;
        let action = &outlook.rules().actions[deed.action];
        let is_walk = deed.action == ActionId::GO;
        if let Some(venue) =
            if is_walk { Some(deed.target(outlook.rules())) } else { deed.venue(&outlook) }
        {
            if !outlook.exists(venue) || outlook.is_cut_off(venue) {
                return self.formulator.discard();
            }
            self.formulator.at(venue);
        }
        self.describe(&deed);
        if let Some(job) = &deed.errand {
            self.formulator.require_formula(Formula::unary(Unary::Not, Formula::Var(self.sent)));
            self.formulator.mark(self.sent);
            self.formulator.lend_to(job.actor(), outlook.effects_of(job.action));
            self.describe(job);
        }
        let deeds = [Some(&deed), deed.errand.as_deref()].into_iter().flatten();
        let reluctance = deeds
            .map(|deed| reluctance(outlook.rules(), self.abilities, deed.action))
            .max()
            .unwrap_or(0);
        // Nothing is free, or a search could repeat it without end.
        let cost = if is_walk {
            1
        } else {
            action.cost.value(&outlook, &deed.slots).max(1).saturating_add(reluctance)
        };
        self.guesses
            .extend(self.formulator.take_guesses().into_iter().map(|link| (deed.clone(), link)));
        if let Some(operator) = self.formulator.take_operator(cost as Cost) {
            self.operators.push(operator);
            self.deeds.push(deed);
        }
    }

    fn describe(&mut self, deed: &Deed) {
        let action = &self.outlook.rulebook().actions[deed.action];
        let living = action.roles.iter().filter(|role| !role.may_be_dead).map(|role| role.slot);
        for slot in living.chain([ACTOR]) {
            self.formulator.require_fact(Fact::of(deed.entity(slot), PropertyId::ALIVE));
        }
        action
            .conditions()
            .for_each(|condition: &Expr| self.formulator.require(condition, &deed.slots));
        self.outlook
            .effects_of(deed.action)
            .iter()
            .for_each(|effect| self.formulator.apply(effect, &deed.slots));
        if self.to_do == Some(deed.action) {
            self.formulator.mark(self.done);
        }
    }
}
