//! Finds the steps that could move a fact, and what each of them needs.

use wagtongue_plan::{Binary, Unary};

use super::graph::{Graph, MET, NodeId, Obstacle, Point};
use super::makers::Maker;
use super::needs::{self, Need, Part, filled};
use super::reach::Reach;
use crate::mind::{Approach, BeliefView, BoundGoal};
use crate::rules::{
    ACTOR, ActionId, Assignment, Change, Clause, EntityId, Expr, Fact, FactExpr, Fate, PATRON,
    PropertyId, Slots, TypeId, Value, View, Way,
};
use crate::world::{Access, BoundAction};

/// Makers are looked at so many at a time, since the first few are often enough.
const BATCH: usize = 16;

/// One way of doing an action. It has no slots if it is an obstacle, or is left to others.
pub(super) struct Attempt {
    pub node: NodeId,
    pub slots: Option<Slots>,
    /// Whether it stands for other casts too.
    pub is_sample: bool,
}

impl From<NodeId> for Attempt {
    fn from(node: NodeId) -> Self {
        Self { node, slots: None, is_sample: true }
    }
}

fn is_out_of_range(view: &BeliefView, bound_action: &BoundAction, venue: EntityId) -> bool {
    let range = view.rules().actions[bound_action.action].range.as_ref();
    let within = range.and_then(|it| Some(it.within.as_ref()?.value(view, &bound_action.slots)));
    within.is_some_and(|it| !view.position(view.me).is_within(it, view.position(venue)))
}

impl<'a> Graph<'a> {
    /// The node that is met if a bound goal can be.
    pub fn bound_goal(&mut self, bound_goal: &BoundGoal) -> NodeId {
        let rules = self.view.rulebook();
        let goal = &rules.goals[bound_goal.goal];
        let mut all = self.require(needs::parts(Need::Unsaid, &goal.wants, &bound_goal.slots));
        if let Some(id) = goal.action {
            let given = rules.actions[id].roles.iter().filter_map(|role| {
                Some((role.slot, bound_goal.roles(rules).find(|(name, _)| *name == role.name)?.1))
            });
            all.push(self.doing(id, &given.collect::<Vec<_>>()));
        }
        self.add(Point::All, all)
    }

    /// That the character itself do an action.
    pub fn doing(&mut self, id: ActionId, given: &[(usize, EntityId)]) -> NodeId {
        if !self.has(id) {
            return self.add(Point::Obstacle(id, Obstacle::NotItsAction), Vec::new());
        }
        let ways = self.attempts(id, self.view.me, given).iter().map(|it| it.node).collect();
        self.add(Point::Any, ways)
    }

    pub fn has(&self, id: ActionId) -> bool {
        id.is_built_in() || self.mind.actions.binary_search(&id).is_ok()
    }

    /// Looks for what could bring about a link or a reach.
    pub fn open(&mut self, node: NodeId, from: usize) {
        let (rules, batch) = (self.view.rulebook(), from..from + BATCH);
        let fact = match self.nodes[node].point {
            Point::Link(link, to, is_same) => {
                let view = self.view;
                let is_own_place = link == Fact::of(view.me, PropertyId::PLACE);
                if is_own_place
                    && view.can_walk()
                    && !(is_same && (view.is_cut_off(to) || view.is_sealed_off(to)))
                {
                    if let Some(opening) = self.being_at(to).filter(|_| is_same) {
                        let all = self.require(vec![opening]);
                        let way = self.add(Point::Step(ActionId::GO), all);
                        return self.attach(node, way);
                    }
                    return self.meet(node, MET, 1);
                }
                for mut maker in self.makers.of(rules, link, Way::Any, batch) {
                    if is_same {
                        maker.matches.push((&maker.effect.value, to.value()));
                    } else if maker.value == Expr::Constant(to.value()) {
                        continue;
                    }
                    for attempt in self.making(&maker) {
                        self.attach(node, attempt.node);
                    }
                }
                link
            }
            Point::Reach(Reach { fact, way, .. }) => {
                for maker in self.makers.of(rules, fact, way, batch) {
                    for attempt in self.making(&maker) {
                        self.supply(node, &maker, attempt);
                    }
                }
                fact
            }
            _ => return,
        };
        if from + BATCH < self.makers.count(rules, fact.property) {
            self.unopened.push_back((node, from + BATCH));
        }
    }

    /// The ways in which an effect could touch the fact that it was found for.
    fn making(&mut self, maker: &Maker<'a>) -> Vec<Attempt> {
        let mut given = Vec::new();
        for &(part, value) in &maker.matches {
            match part {
                Expr::Slot(slot) => given.push((*slot, EntityId::from_value(value))),
                Expr::Constant(other) if *other != value => return Vec::new(),
                _ => {}
            }
        }
        let (id, me) = (maker.action, self.view.me);
        let actor = given.iter().find(|(slot, _)| matches!(*slot, ACTOR | PATRON)).map(|it| it.1);
        let mut attempts = Vec::new();
        if self.has(id) && actor.is_none_or(|actor| actor == me) && self.spend(1) {
            attempts = self.attempts(id, me, &given);
        }
        if let Some(help) = self.help.filter(|_| actor != Some(me)) {
            let Some(others) = help.others_with(id, actor, me) else {
                return vec![self.helped().into()];
            };
            for other in others {
                self.was_helped = true;
                attempts.extend(self.attempts(id, other, &given));
            }
        }
        attempts.into_iter().filter_map(|attempt| self.touching(maker, attempt)).collect()
    }

    /// Adds what must hold for the effect to apply, and to fall on the right fact.
    fn touching(&mut self, maker: &Maker<'a>, attempt: Attempt) -> Option<Attempt> {
        let Some(slots) = &attempt.slots else { return Some(attempt) };
        let mut conditions: Vec<_> = maker.effect.when.iter().map(|it| filled(it, slots)).collect();
        for &(part, value) in &maker.matches {
            if part.value(&self.view, slots) == value {
                continue;
            }
            if !part.has_part(|it| matches!(it, Expr::Fact(_))) {
                return None;
            }
            conditions.push(Expr::binary(
                Binary::Equal,
                filled(part, slots),
                Expr::Constant(value),
            ));
        }
        let parts = conditions.into_iter().map(|expr| Part { need: Need::Unsaid, expr });
        let mut all = self.require(parts.collect());
        if all.is_empty() {
            return Some(attempt);
        }
        all.insert(0, attempt.node);
        Some(Attempt { node: self.add(Point::Step(maker.action), all), ..attempt })
    }

    fn attempts(
        &mut self,
        id: ActionId,
        doer: EntityId,
        given: &[(usize, EntityId)],
    ) -> Vec<Attempt> {
        let action = &self.view.rulebook().actions[id];
        let casts = match self.closed_gate(&action.gates, false) {
            Some(gate) => Err(gate),
            None => self.casts(id, doer, given),
        };
        match casts {
            Ok(casts) if casts.is_partial && self.help.is_some() => vec![self.helped().into()],
            Ok(casts) => {
                let is_sample = casts.is_partial;
                let attempt = |slots: Slots| Attempt {
                    node: self.step(id, &slots),
                    slots: Some(slots),
                    is_sample,
                };
                casts.all.into_iter().map(attempt).collect()
            }
            Err(Obstacle::Role(position, None))
                if self.help.is_some_and(|help| help.may_fill(&action.roles[position])) =>
            {
                vec![self.helped().into()]
            }
            Err(obstacle) => {
                let node = self.add(Point::Obstacle(id, obstacle), Vec::new());
                let made = match obstacle {
                    Obstacle::Role(position, None) => self.creating(action.roles[position].of),
                    _ => None,
                };
                vec![made.map_or(node, |made| self.add(Point::Step(id), vec![made, node])).into()]
            }
        }
    }

    /// That the character create something of a type, if any of its actions does.
    fn creating(&mut self, of: TypeId) -> Option<NodeId> {
        let (view, mind) = (self.view, self.mind);
        (view.rules().is_created(of) && !self.is_creating && self.help.is_none()).then_some(())?;
        let makes_one = |effect: &Assignment| match effect.fate {
            Some(Fate::Create(made)) => view.rules().lineage(made).any(|it| it == of),
            _ => false,
        };
        let makers = mind.actions.iter().filter(|&&id| view.effects_of(id).iter().any(makes_one));
        self.is_creating = true;
        let ways: Vec<_> = makers.map(|&id| self.doing(id, &[])).collect();
        self.is_creating = false;
        let any = (!ways.is_empty()).then(|| self.add(Point::Any, ways))?;
        Some(self.add(Point::Need(Need::Made(of)), vec![any]))
    }

    /// A plan does not work at a gate, though one may open in time.
    pub fn closed_gate(&self, gates: &'a [Clause], in_person: bool) -> Option<Obstacle<'a>> {
        let gate = self.view.shut_gate(gates, [self.view.me; 2])?;
        let gate = Obstacle::Gate { source: &gate.source, expr: &gate.expr, in_person };
        self.help.is_none().then_some(gate)
    }

    fn step(&mut self, id: ActionId, slots: &Slots) -> NodeId {
        if let Some(&known) = self.steps.get(&(id, slots.clone())) {
            return known;
        }
        let bound_action = BoundAction::new(id, slots.clone());
        let node = match self.setback(&bound_action) {
            Some(obstacle) => self.add(Point::Obstacle(id, obstacle), Vec::new()),
            None => {
                let all = self.needs_of(&bound_action);
                self.add(Point::Step(id), all)
            }
        };
        self.steps.insert((id, bound_action.slots), node);
        node
    }

    pub fn setback(&self, bound_action: &BoundAction) -> Option<Obstacle<'a>> {
        let view = &self.view;
        let targets = [EntityId::WORLD, bound_action.target(view.rules())];
        let taken = bound_action
            .limited_roles(view)
            .find(|&it| view.access(it, view.urgency) == Access::Taken);
        let timed = view.rules().actions[bound_action.action].timed_conditions();
        let is_shut = || timed.iter().any(|it| !it.holds(view, &bound_action.slots));
        match bound_action.venue(view) {
            _ if self.help.is_some() => None,
            _ if taken.is_some() => taken.map(|(thing, _)| Obstacle::Reserved(thing)),
            // The hour says more than the failure that it caused.
            _ if targets.iter().any(|&target| view.avoids(bound_action.action, target))
                && !is_shut() =>
            {
                Some(Obstacle::FailedLately)
            }
            Some(venue) if !view.can_walk() && is_out_of_range(view, bound_action, venue) => {
                Some(Obstacle::OutOfRange)
            }
            Some(venue) if !view.exists(venue) => Some(Obstacle::Nowhere),
            Some(venue) if view.is_cut_off(venue) || view.is_sealed_off(venue) => {
                Some(Obstacle::WayBlocked(venue))
            }
            _ => None,
        }
    }

    fn needs_of(&mut self, bound_action: &BoundAction) -> Vec<NodeId> {
        let (view, id, slots) = (self.view, bound_action.action, &bound_action.slots);
        let action = &view.rulebook().actions[id];
        let mut parts = Vec::new();
        if self.help.is_some() {
            if action.delegable && self.asking() == MET {
                return Vec::new();
            }
            for gate in action.gates.iter().chain(&action.gates_in_person) {
                parts.extend(needs::parts(Need::Written(&gate.source), &gate.expr, slots));
            }
        }
        if let Some(venue) = bound_action
            .venue(&view)
            .filter(|_| bound_action.actor() == view.me && action.range.is_none())
        {
            parts.extend(self.being_at(venue));
        }
        let limits = needs::limits(&view, view.effects_of(id), slots);
        if !parts.is_empty()
            || action.is_unseen
            || action.conditions().any(|it| !it.holds(&view, slots))
        {
            parts.extend(needs::written(view, id, slots));
        }
        parts.extend(limits);
        let mut all = self.require(parts);
        if let Some(gate) = self.closed_gate(&action.gates_in_person, true) {
            let mut either = vec![self.add(Point::Obstacle(id, gate), Vec::new())];
            either.extend(view.would_delegate(id).then(|| self.asking()));
            all.insert(0, self.add(Point::Any, either));
        }
        all
    }

    fn being_at(&self, venue: EntityId) -> Option<Part<'a>> {
        let view = &self.view;
        if view.can_walk() {
            let Approach::Behind(expr, source) = view.approach(view.site(venue).point) else {
                return None;
            };
            return Some(Part { need: Need::Written(source), expr });
        }
        let place_of = |entity| needs::reading(Fact::of(entity, PropertyId::PLACE));
        let is_place = view.is(venue, TypeId::PLACE);
        let there = if is_place { Expr::Constant(venue.value()) } else { place_of(venue) };
        let expr = Expr::binary(Binary::Equal, place_of(view.me), there);
        Some(Part { need: Need::At(venue), expr })
    }

    /// That some friend could be sent.
    fn asking(&mut self) -> NodeId {
        if let Some(known) = self.asking {
            return known;
        }
        let (mind, actions) = (self.mind, &self.view.rulebook().actions);
        let mut ways = mind.actions.iter().filter(|&&id| actions[id].sends.is_some());
        let node = if self.help.is_some() && ways.next().is_some() {
            self.helped()
        } else {
            let ways = ways.map(|&id| self.doing(id, &[])).collect();
            self.add(Point::Any, ways)
        };
        *self.asking.insert(node)
    }

    /// What a step uses up: each reach that limits how often it can be done, and how much it takes.
    pub fn stocks(&mut self, id: ActionId, slots: &Slots) -> Vec<(NodeId, Expr)> {
        let (view, rules) = (self.view, self.view.rulebook());
        let effects = view.effects_of(id);
        let mut stocks = Vec::new();
        for effect in effects.iter().filter(|effect| effect.when.is_none()) {
            let (fact, row) =
                (effect.target.fact(&view, slots), &rules.properties[effect.target.property]);
            let is_it =
                |it: &FactExpr| it.property == fact.property && it.fact(&view, slots) == fact;
            if effects.iter().filter(|other| is_it(&other.target)).count() > 1 {
                continue;
            }
            let is_needed = |is_so: bool| {
                let mut conditions = rules.actions[id].conditions().flat_map(Expr::conjuncts);
                conditions.any(|condition| match condition {
                    Expr::Fact(flag) => is_so && is_it(flag),
                    Expr::Unary(Unary::Not, flag) => {
                        !is_so && matches!(&**flag, Expr::Fact(flag) if is_it(flag))
                    }
                    _ => false,
                })
            };
            let used = match (effect.change, &effect.value) {
                (Change::Subtract, value) if !row.clamps => Some((Way::Up, filled(value, slots))),
                (Change::Set, Expr::Constant(0)) if is_needed(true) => Some((Way::Up, Expr::TRUE)),
                (Change::Set, Expr::Constant(1)) if is_needed(false) => {
                    Some((Way::Down, Expr::TRUE))
                }
                _ => None,
            };
            let used = used.filter(|_| row.min > Value::MIN);
            stocks.extend(used.map(|(way, amount)| (self.reach(fact, way), amount)));
        }
        stocks
    }
}
