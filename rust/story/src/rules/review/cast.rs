//! The characters and stereotypes that a planner drives, and which of them have a goal or an action.

use std::cell::OnceCell;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Starts;
use super::bounds::{Bounds, is_own_trait};
use crate::rules::{ActionId, Assignment, Blueprint, GoalId, Rules, TypeId};

/// A member is a position among the sheets.
pub(super) struct Cast<'a> {
    rules: &'a Rules,
    sheets: Vec<Blueprint>,
    /// For each member, once it is asked for. Most questions are settled by the first member.
    own_bounds: Vec<OnceCell<Bounds<'a>>>,
    shared_bounds: Bounds<'a>,
    trait_effects: Vec<&'a Assignment>,
    goals: Holders<GoalId>,
    actions: Holders<ActionId>,
    /// The actions that a sheet with a leaning may draw.
    drawn: FxHashSet<ActionId>,
}

impl<'a> Cast<'a> {
    pub fn new(rules: &'a Rules, starts: Starts) -> Self {
        let declared = rules.declared.iter().map(|(_, declared)| &declared.blueprint);
        let sheets = declared.chain(rules.stereotypes.iter().map(|(_, it)| &it.blueprint));
        let is_driven = |sheet: &Blueprint| {
            sheet.types.contains(&TypeId::CHARACTER) && !sheet.types.contains(&TypeId::PLAYER)
        };
        let sheets: Vec<_> = sheets
            .filter(|_| starts == Starts::AsDeclared)
            .flat_map(|it| variants(rules, it))
            .filter(is_driven)
            .collect();
        let mut shared_bounds =
            if sheets.is_empty() { Bounds::limits(rules) } else { Bounds::at_start(rules) };
        let mut trait_effects = shared_bounds.widen_fully();
        trait_effects.retain(|effect| is_own_trait(rules, effect.target.property));
        Self {
            rules,
            own_bounds: vec![OnceCell::new(); sheets.len()],
            shared_bounds,
            trait_effects,
            goals: Holders::among(&sheets, |sheet| sheet.goals.as_deref()),
            actions: Holders::among(&sheets, |sheet| sheet.actions.as_deref()),
            drawn: rules.abilities.iter().flat_map(|it| &it.pool).map(|(id, _)| *id).collect(),
            sheets,
        }
    }

    pub fn bounds(&self, member: usize) -> &Bounds<'a> {
        let work_out = || self.shared_bounds.for_sheet(&self.sheets[member], &self.trait_effects);
        self.own_bounds[member].get_or_init(work_out)
    }

    /// In no order, and perhaps with repeats.
    pub fn with_goal(&self, id: GoalId) -> impl Iterator<Item = usize> {
        self.goals.of(id, &self.rules.goals[id].by)
    }

    /// The same for an action.
    pub fn with_action(&self, id: ActionId) -> impl Iterator<Item = usize> {
        let action = &self.rules.actions[id];
        let is_open_to_others = self.drawn.contains(&id) || !action.granted.is_empty();
        let others = 0..if is_open_to_others { self.sheets.len() } else { 0 };
        self.actions.of(id, &action.by).chain(others.filter(move |&it| self.has_action(it, id)))
    }

    pub fn has_action(&self, member: usize, id: ActionId) -> bool {
        let (sheet, action) = (&self.sheets[member], &self.rules.actions[id]);
        let may_draw = sheet.leaning.is_some() && self.drawn.contains(&id);
        let has_it = match &sheet.actions {
            Some(own) => own.contains(&id),
            None => action.by.iter().any(|of| sheet.types.contains(of)),
        };
        has_it
            || may_draw
            || action.by.iter().any(|&of| self.rules.is_gained(of))
            || !action.granted.is_empty()
    }
}

/// A member has the goals or actions that it lists, or with no list, those of its types.
struct Holders<I> {
    by_list: FxHashMap<I, Vec<usize>>,
    by_type: FxHashMap<TypeId, Vec<usize>>,
}

impl<I: Copy + Eq + Hash> Holders<I> {
    fn among(sheets: &[Blueprint], list: impl Fn(&Blueprint) -> Option<&[I]>) -> Self {
        let mut all = Self { by_list: FxHashMap::default(), by_type: FxHashMap::default() };
        for (member, sheet) in sheets.iter().enumerate() {
            match list(sheet) {
                Some(own) => {
                    own.iter().for_each(|&id| all.by_list.entry(id).or_default().push(member))
                }
                None => sheet
                    .types
                    .iter()
                    .for_each(|&of| all.by_type.entry(of).or_default().push(member)),
            }
        }
        all.by_type.values_mut().for_each(Vec::dedup);
        all
    }

    fn of(&self, id: I, by: &[TypeId]) -> impl Iterator<Item = usize> {
        let by_type = by.iter().filter_map(|of| self.by_type.get(of));
        self.by_list.get(&id).into_iter().chain(by_type).flatten().copied()
    }
}

/// A sheet as it is with each of the roles that it may draw.
fn variants(rules: &Rules, sheet: &Blueprint) -> Vec<Blueprint> {
    let roles =
        sheet.roles.iter().flat_map(|&role| variants(rules, &rules.stereotypes[role].blueprint));
    let mut all: Vec<_> = roles.collect();
    all.iter_mut().for_each(|role| role.overlay(sheet.clone()));
    if all.is_empty() { vec![sheet.clone()] } else { all }
}
