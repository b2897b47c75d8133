//! Which actions could help with a wish, judged by the way in which they move each property.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use wagtongue_plan::{Binary, Unary};

use crate::rules::{
    Action, ActionId, Assignment, Change, Expr, Id, Kind, PropertyId, Rules, Shape, Value,
};

/// The ways in which a value is moved, or in which moving it could help. Setting a flag is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rules) struct Ways(u8);

impl Ways {
    const UP: Self = Self(1);
    const DOWN: Self = Self(2);
    const EITHER: Self = Self(3);

    fn reversed(self) -> Self {
        Self(((self.0 >> 1) | (self.0 << 1)) & 3)
    }

    fn overlap(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The changes that could help with something.
type Needs = BTreeMap<PropertyId, Ways>;

/// All that relevance depends on: what a wish needs, and an action that must be done.
pub(in crate::rules) type Wish = (Needs, Option<ActionId>);

/// The links from properties to actions and back.
#[derive(Debug, Default)]
pub(in crate::rules) struct Dependencies {
    /// For each property, the actions that may change it.
    changed_by: Vec<Vec<(ActionId, Ways)>>,
    /// For each action, the changes that could let it be done, or make more of it.
    needs: Vec<Vec<(PropertyId, Ways)>>,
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
                changed_by[effect.target.property.index()].push((id, rules.ways_of(effect)));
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
        let mut needed = vec![Ways::default(); self.changed_by.len()];
        let mut is_seen = vec![false; self.needs.len()];
        let (mut relevant, mut followed) = (Vec::new(), 0);
        let mut reach = |id: ActionId, relevant: &mut Vec<_>| {
            if !std::mem::replace(&mut is_seen[id.index()], true) && can_do(id) {
                relevant.push(id);
            }
        };
        to_do.iter().for_each(|&id| reach(id, &mut relevant));
        let mut follow = |property: PropertyId, ways: Ways, relevant: &mut Vec<_>| {
            let new = Ways(ways.0 & !needed[property.index()].0);
            if new != Ways::default() {
                needed[property.index()].0 |= new.0;
                let helpful = self.changed_by[property.index()].iter();
                helpful.filter(|it| it.1.overlap(new)).for_each(|it| reach(it.0, relevant));
            }
        };
        needs.iter().for_each(|(&property, &ways)| follow(property, ways, &mut relevant));
        while let Some(id) = relevant.get(followed) {
            let needs = &self.needs[id.index()];
            needs.iter().for_each(|&(property, ways)| follow(property, ways, &mut relevant));
            followed += 1;
        }
        relevant.sort_unstable();
        relevant
    }
}

impl Rules {
    pub(in crate::rules) fn wish(&self, wants: &Expr, to_do: Option<ActionId>) -> Wish {
        let mut needs = Needs::from([(PropertyId::PLACE, Ways::EITHER)]);
        self.add_needs(wants, Ways::UP, &mut needs);
        (needs, to_do)
    }

    fn ways_of(&self, effect: &Assignment) -> Ways {
        let Assignment { target, change, value, .. } = effect;
        match (change, value) {
            (Change::Set, _) if self.properties[target.property].kind != Kind::Flag => Ways::EITHER,
            (Change::Set, Expr::Constant(0)) => Ways::DOWN,
            (Change::Set, Expr::Constant(_)) => Ways::UP,
            (Change::Add, _) if value.is_never_negative(self) => Ways::UP,
            (Change::Subtract, _) if value.is_never_negative(self) => Ways::DOWN,
            _ => Ways::EITHER,
        }
    }

    fn needs_of(&self, action: &Action) -> Vec<(PropertyId, Ways)> {
        let mut needs = Needs::new();
        action.conditions().for_each(|condition| self.add_needs(condition, Ways::UP, &mut needs));
        for effect in action.conceivable_effects() {
            let parts = effect.when.iter().chain(&effect.target.ends[..]).chain([&effect.value]);
            parts.for_each(|part| self.add_needs(part, Ways::EITHER, &mut needs));
            // A limit that stops an action is a condition too.
            let (target, ways) = (&self.properties[effect.target.property], self.ways_of(effect));
            if target.kind == Kind::Number && !target.clamps {
                let floor = ways.overlap(Ways::DOWN) && target.min > Value::MIN;
                let ceiling = ways.overlap(Ways::UP) && target.max < Value::MAX;
                let away = Ways(u8::from(floor) * Ways::UP.0 + u8::from(ceiling) * Ways::DOWN.0);
                self.add_need(effect.target.property, away, &mut needs);
            }
        }
        needs.into_iter().collect()
    }

    /// Adds the changes that could move an expression in some ways.
    fn add_needs(&self, expr: &Expr, ways: Ways, needs: &mut Needs) {
        let is_fixed_scale = |it: &Expr| matches!(it, Expr::Constant(1..));
        let [of_first, of_rest] = match expr {
            Expr::Fact(fact) => {
                self.add_need(fact.property, ways, needs);
                [Ways::EITHER; 2]
            }
            Expr::Unary(Unary::Not | Unary::Negate, _) => [ways.reversed(); 2],
            Expr::Unary(Unary::Abs, _) => [Ways::EITHER; 2],
            Expr::Unary(..) => [ways; 2],
            Expr::Binary(operator, sides) => match operator {
                Binary::And | Binary::Or | Binary::Add | Binary::Min | Binary::Max => [ways; 2],
                Binary::Subtract | Binary::Greater | Binary::AtLeast => [ways, ways.reversed()],
                Binary::Less | Binary::AtMost => [ways.reversed(), ways],
                Binary::Multiply if sides.iter().any(is_fixed_scale) => [ways; 2],
                Binary::Divide if is_fixed_scale(&sides[1]) => [ways; 2],
                _ => [Ways::EITHER; 2],
            },
            Expr::If(_) => [Ways::EITHER, ways],
            _ => [Ways::EITHER; 2],
        };
        for (index, part) in expr.parts().iter().enumerate() {
            self.add_needs(part, if index == 0 { of_first } else { of_rest }, needs);
        }
    }

    fn add_need(&self, property: PropertyId, ways: Ways, needs: &mut Needs) {
        let row = &self.properties[property];
        let (changed, ways) = match row.shape {
            Shape::Tally { link, .. } => (link, Ways::EITHER),
            _ => (property, ways),
        };
        needs.entry(changed).or_default().0 |= ways.0;
        needs.extend(row.twin.map(|(twin, _)| (twin, Ways::EITHER)));
    }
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
        for (property, ways) in to_do.iter().flat_map(|id| &rules.dependencies.needs[id.index()]) {
            needs.entry(*property).or_default().0 |= ways.0;
        }
        // An action that meets a need is relevant anyway, so it need not set a list apart.
        let helps = |effect: &Assignment| {
            needs.get(&effect.target.property).is_some_and(|it| it.overlap(rules.ways_of(effect)))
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
            conditions.chain([wants]).for_each(|it| rules.add_needs(it, Ways::UP, &mut needs));
            let mut reads = BTreeSet::from_iter(needs.into_keys().chain([PropertyId::ALIVE]));
            reads.extend(relevant.iter().flat_map(|&id| rules.actions[id].changes()));
            reads.remove(&PropertyId::PLACE);
            Arc::new(reads)
        };
        Arc::clone(self.route_reads.entry(rules.wish(wants, to_do)).or_insert_with(work_out))
    }
}
