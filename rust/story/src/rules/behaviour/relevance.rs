//! Which actions could help with a wish, judged by the way in which they move each property.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use wagtongue_plan::Span;

use crate::rules::{
    Action, ActionId, Assignment, Change, Expr, Id, Kind, PropertyId, Rules, Shape, Value, Way,
};

/// The changes that could help with something.
type Needs = BTreeMap<PropertyId, Way>;

/// All that relevance depends on: what a wish needs, and an action that must be done.
pub(in crate::rules) type Wish = (Needs, Option<ActionId>);

/// The links from properties to actions and back.
#[derive(Debug, Default)]
pub(in crate::rules) struct Dependencies {
    /// For each property, the actions that may change it.
    changed_by: Vec<Vec<(ActionId, Way)>>,
    /// For each action, the changes that could let it be done, or make more of it.
    needs: Vec<Vec<(PropertyId, Way)>>,
}

/// The actions that could help with a wish, in order of id. They are listed when first asked for,
/// since listing them for every goal would cost goals times actions.
#[derive(Debug)]
pub(crate) struct Relevant {
    wish: Wish,
    dependencies: Arc<Dependencies>,
    actions: OnceLock<Vec<ActionId>>,
}

impl Relevant {
    /// Those that could help someone who can do only some. What only the others need drops out.
    pub fn among(&self, can_do: impl FnMut(ActionId) -> bool) -> Vec<ActionId> {
        self.dependencies.work_back(&self.wish, can_do)
    }

    /// The same, with those that could help to meet some further conditions.
    pub fn among_with<'a>(
        &self,
        rules: &Rules,
        conditions: impl Iterator<Item = &'a Expr>,
        can_do: impl FnMut(ActionId) -> bool,
    ) -> Vec<ActionId> {
        let mut wish = self.wish.clone();
        conditions.for_each(|condition| rules.add_needs(condition, Way::Up, &mut wish.0));
        self.dependencies.work_back(&wish, can_do)
    }
}

impl Deref for Relevant {
    type Target = [ActionId];

    fn deref(&self) -> &[ActionId] {
        self.actions.get_or_init(|| self.among(|_| true))
    }
}

impl Dependencies {
    pub fn of(rules: &Rules) -> Self {
        let mut changed_by = vec![Vec::new(); rules.properties.count()];
        for (id, action) in rules.actions.iter() {
            for effect in action.conceivable_effects() {
                changed_by[effect.target.property.index()].push((id, rules.way_of(effect)));
            }
        }
        let needs = rules.actions.iter().map(|(_, action)| rules.needs_of(action)).collect();
        Self { changed_by, needs }
    }

    /// Works back from a wish, through the actions that bring about what it needs.
    fn work_back(
        &self,
        (needs, to_do): &Wish,
        mut can_do: impl FnMut(ActionId) -> bool,
    ) -> Vec<ActionId> {
        let mut needed: SmallVec<[Option<Way>; 256]> = smallvec![None; self.changed_by.len()];
        let mut is_seen: SmallVec<[bool; 256]> = smallvec![false; self.needs.len()];
        let (needed, is_seen) = (&mut needed[..], &mut is_seen[..]);
        let (mut relevant, mut followed) = (Vec::with_capacity(self.needs.len().min(32)), 0);
        let mut reach = |id: ActionId, relevant: &mut Vec<_>| {
            if !std::mem::replace(&mut is_seen[id.index()], true) && can_do(id) {
                relevant.push(id);
            }
        };
        to_do.iter().for_each(|&id| reach(id, &mut relevant));
        let mut follow = |property: PropertyId, way: Way, relevant: &mut Vec<_>| {
            let known = &mut needed[property.index()];
            let new = match *known {
                None => way,
                Some(old) if old.or(way) == old => return,
                Some(old) => old.reversed(),
            };
            *known = Some(known.map_or(way, |old| old.or(way)));
            let helpful = self.changed_by[property.index()].iter();
            helpful.filter(|it| it.1.overlaps(new)).for_each(|it| reach(it.0, relevant));
        };
        needs.iter().for_each(|(&property, &way)| follow(property, way, &mut relevant));
        while let Some(id) = relevant.get(followed) {
            let needs = &self.needs[id.index()];
            needs.iter().for_each(|&(property, way)| follow(property, way, &mut relevant));
            followed += 1;
        }
        relevant.sort_unstable();
        relevant
    }
}

impl Rules {
    pub(in crate::rules) fn wish(&self, wants: &Expr, to_do: Option<ActionId>) -> Wish {
        let mut needs = Needs::from([(PropertyId::PLACE, Way::Any)]);
        self.add_needs(wants, Way::Up, &mut needs);
        (needs, to_do)
    }

    /// Whether any action moves something that a condition reads, in a way that could help.
    pub(crate) fn could_bring_about(&self, condition: &Expr) -> bool {
        let mut needs = Needs::new();
        self.add_needs(condition, Way::Up, &mut needs);
        !self.dependencies.work_back(&(needs, None), |_| true).is_empty()
    }

    /// Which way an effect can move its target.
    pub(crate) fn way_of(&self, effect: &Assignment) -> Way {
        let Assignment { target, change, value, .. } = effect;
        match (change, value) {
            (Change::Set, _) if self.properties[target.property].kind != Kind::Flag => Way::Any,
            (Change::Set, Expr::Constant(0)) => Way::Down,
            (Change::Set, Expr::Constant(_)) => Way::Up,
            (Change::Add, _) if value.is_never_negative(self) => Way::Up,
            (Change::Subtract, _) if value.is_never_negative(self) => Way::Down,
            _ => Way::Any,
        }
    }

    fn needs_of(&self, action: &Action) -> Vec<(PropertyId, Way)> {
        let mut needs = Needs::new();
        action.conditions().for_each(|condition| self.add_needs(condition, Way::Up, &mut needs));
        if action.roles.iter().any(|role| self.is_created(role.of)) {
            add(&mut needs, PropertyId::ALIVE, Way::Up);
        }
        for effect in action.conceivable_effects() {
            let parts = effect.when.iter().chain(&effect.target.ends[..]).chain([&effect.value]);
            parts.for_each(|part| self.add_needs(part, Way::Any, &mut needs));
            // A limit that stops an action is a condition too.
            let (target, way) = (&self.properties[effect.target.property], self.way_of(effect));
            if target.kind == Kind::Number && !target.clamps {
                let floor = way.overlaps(Way::Down) && target.min > Value::MIN;
                let ceiling = way.overlaps(Way::Up) && target.max < Value::MAX;
                for (is_limited, away) in [(floor, Way::Up), (ceiling, Way::Down)] {
                    if is_limited {
                        add(&mut needs, effect.target.property, away);
                    }
                }
                needs.extend(target.twin.map(|(twin, _)| (twin, Way::Any)));
            }
        }
        needs.into_iter().collect()
    }

    /// Adds the changes that could move an expression one way.
    fn add_needs(&self, expr: &Expr, way: Way, needs: &mut Needs) {
        if let Expr::Fact(fact) = expr {
            let row = &self.properties[fact.property];
            match row.shape {
                Shape::Tally { link, .. } => add(needs, link, Way::Any),
                _ => add(needs, fact.property, way),
            }
            needs.extend(row.twin.map(|(twin, _)| (twin, Way::Any)));
        }
        // Only a number that is written out is trusted to keep its sign.
        let bounds = |factor: &Expr| match *factor {
            Expr::Constant(value @ 1..) => Span::point(value),
            _ => Span::ANY,
        };
        expr.parts_toward(way, bounds).for_each(|(part, way)| self.add_needs(part, way, needs));
    }
}

fn add(needs: &mut Needs, property: PropertyId, way: Way) {
    needs.entry(property).and_modify(|known| *known = known.or(way)).or_insert(way);
}

/// Lets goals and quests that need the same changes share one list.
#[derive(Default)]
pub(in crate::rules) struct RelevanceCache {
    relevant: FxHashMap<Wish, Arc<Relevant>>,
    route_reads: FxHashMap<Wish, Arc<BTreeSet<PropertyId>>>,
}

impl RelevanceCache {
    pub fn relevant_to(
        &mut self,
        rules: &Rules,
        wants: &Expr,
        to_do: Option<ActionId>,
    ) -> Arc<Relevant> {
        let (mut needs, _) = rules.wish(wants, to_do);
        for (property, way) in to_do.iter().flat_map(|id| &rules.dependencies.needs[id.index()]) {
            add(&mut needs, *property, *way);
        }
        // An action that meets a need is relevant anyway, so it need not set a list apart.
        let helps = |effect: &Assignment| {
            needs.get(&effect.target.property).is_some_and(|it| it.overlaps(rules.way_of(effect)))
        };
        let apart = to_do.filter(|id| !rules.actions[*id].conceivable_effects().any(helps));
        let known = self.relevant.entry((needs, apart));
        Arc::clone(known.or_insert_with_key(|wish| {
            let dependencies = Arc::clone(&rules.dependencies);
            Arc::new(Relevant { wish: wish.clone(), dependencies, actions: OnceLock::new() })
        }))
    }

    /// The properties that a quest's routes turn on.
    pub fn read_on_the_way(
        &mut self,
        rules: &Rules,
        wants: &Expr,
        to_do: Option<ActionId>,
    ) -> Arc<BTreeSet<PropertyId>> {
        let relevant = self.relevant_to(rules, wants, to_do);
        let work_out = || {
            let mut needs = Needs::new();
            let conditions = relevant.iter().flat_map(|&id| rules.actions[id].conditions());
            conditions.chain([wants]).for_each(|it| rules.add_needs(it, Way::Up, &mut needs));
            let mut reads = BTreeSet::from_iter(needs.into_keys().chain([PropertyId::ALIVE]));
            reads.extend(relevant.iter().flat_map(|&id| rules.actions[id].changes()));
            reads.remove(&PropertyId::PLACE);
            Arc::new(reads)
        };
        Arc::clone(self.route_reads.entry(rules.wish(wants, to_do)).or_insert_with(work_out))
    }
}
