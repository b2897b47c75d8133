//! Finds the goals that no action can reach, and the actions that nobody's personality permits.

use super::bounds::Bounds;
use super::shift::{Compass, Shift, Way};
use crate::rules::{
    Action, ActionId, Assignment, Blueprint, Clause, Goal, GoalId, Kind, PropertyId, Rules, TypeId,
};
use crate::source::{Element, Problem, Storyworld};

/// Where characters get their starting values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// From the storyworld's cast and stereotypes, if it has any.
    AsDeclared,
    /// From a scene too, so they may be anything.
    Anywhere,
}

impl Rules {
    /// What is allowed but can hardly be meant. `source` is what these rules were compiled from.
    pub fn warnings(&self, source: &Storyworld, starts: Starts) -> Vec<Problem> {
        let review = Review::new(self, starts);
        let warn = |kind: &str, name: &str, why: String| {
            let is_it = |element: &&Element| {
                element.is(kind)
                    && element.attribute("name").is_some_and(|it| it.to_lowercase() == name)
            };
            let in_patterns = source.declarations.iter().flat_map(|it| it.all("goal"));
            Some(Problem::new(
                source.declarations.iter().chain(in_patterns).filter(is_it).last()?.at(),
                why,
            ))
        };
        let actions = self.actions.iter().filter_map(|(id, _)| {
            let (name, why) = (self.actions.name(id), review.why_forbidden(id)?);
            warn("action", name, format!("nobody's personality permits `{name}`: {why}"))
        });
        let goals = self.goals.iter().filter_map(|(id, goal)| {
            let (name, why) = (self.goals.name(id), review.why_out_of_reach(id, goal)?);
            warn("goal", name, format!("no action can reach the goal `{name}`: {why}"))
        });
        actions.chain(goals).collect()
    }

    /// The effects that come about whether or not any action can be done.
    fn unplanned_effects(&self) -> impl Iterator<Item = &Assignment> {
        let reactions = self.reactions.iter().flat_map(|it| &it.effects);
        let upkeep = self.upkeep.iter().flat_map(|(_, it)| &it.effects);
        let quests = self.quests.iter().flat_map(|(_, it)| it.starts.iter().chain(&it.effects));
        let advice = self.advice.iter().flat_map(|(_, it)| &it.effects);
        reactions.chain(upkeep).chain(quests).chain(advice)
    }
}

struct Review<'a> {
    rules: &'a Rules,
    compass: Compass<'a>,
    /// Each character and stereotype that a planner drives, with the bounds on its own traits.
    cast: Vec<(Blueprint, Bounds<'a>)>,
}

impl<'a> Review<'a> {
    fn new(rules: &'a Rules, starts: Starts) -> Self {
        let declared = rules.declared.iter().map(|(_, declared)| &declared.blueprint);
        let sheets = declared.chain(rules.stereotypes.iter().map(|(_, it)| &it.blueprint));
        let is_driven = |sheet: &Blueprint| {
            sheet.types.contains(&TypeId::CHARACTER) && !sheet.types.contains(&TypeId::PLAYER)
        };
        let sheets: Vec<_> = sheets
            .flat_map(|it| variants(rules, it))
            .filter(is_driven)
            .filter(|_| starts == Starts::AsDeclared)
            .collect();
        let mut bounds =
            if sheets.is_empty() { Bounds::limits(rules) } else { Bounds::at_start(rules) };
        let effects = loop {
            // Gates are left aside, since a player skips them.
            let possible =
                rules.actions.iter().filter(|(_, it)| obstacle(rules, &bounds, it).is_none());
            let chance = |action: &'a Action| action.outcomes.iter().flat_map(|it| &it.effects);
            let planned =
                possible.flat_map(|(_, action)| action.effects.iter().chain(chance(action)));
            let effects: Vec<_> = planned.chain(rules.unplanned_effects()).collect();
            if effects.iter().filter(|effect| bounds.widen(effect)).count() == 0 {
                break effects;
            }
        };
        let cast =
            sheets.into_iter().map(|it| (it.clone(), bounds.for_sheet(&it, &effects))).collect();
        Self { rules, compass: Compass::new(rules), cast }
    }

    fn why_forbidden(&self, id: ActionId) -> Option<String> {
        let action = &self.rules.actions[id];
        if self.is_for_players(&action.by) {
            return None;
        }
        let holders = self.cast.iter().filter(|(sheet, _)| has_action(self.rules, sheet, id));
        let mut shut: Vec<_> = holders.map(|(_, bounds)| shut_gate(bounds, action)).collect();
        if shut.is_empty() {
            // Whoever has it joins from a scene, with any traits.
            shut.push(shut_gate(&Bounds::limits(self.rules), action));
        }
        let gate = shut.into_iter().collect::<Option<Vec<_>>>()?.swap_remove(0);
        Some(format!("it takes `{}`; loosen the gate, or give someone such traits", gate.source))
    }

    fn why_out_of_reach(&self, id: GoalId, goal: &Goal) -> Option<String> {
        // A task brings its own steps, and a quest leaves the work to a player.
        let is_for_players = !goal.by.is_empty() && self.is_for_players(&goal.by);
        if goal.task.is_some() || !goal.quests.is_empty() || is_for_players {
            return None;
        }
        let has_goal = |sheet: &Blueprint| has(sheet, sheet.goals.as_deref(), id, &goal.by);
        let holders = self.cast.iter().filter(|(sheet, _)| has_goal(sheet));
        let mut reasons: Vec<_> =
            holders.map(|(sheet, bounds)| self.why_not(goal, Some(sheet), bounds)).collect();
        if reasons.is_empty() {
            reasons.push(self.why_not(goal, None, &Bounds::limits(self.rules)));
        }
        Some(reasons.into_iter().collect::<Option<Vec<_>>>()?.swap_remove(0))
    }

    /// Why one character, or anyone at all, can do nothing toward a goal.
    fn why_not(&self, goal: &Goal, sheet: Option<&Blueprint>, bounds: &Bounds) -> Option<String> {
        let rules = self.rules;
        let hindrance = |id: ActionId| {
            let action = &rules.actions[id];
            let why = match shut_gate(bounds, action) {
                _ if sheet.is_some_and(|sheet| !has_action(self.rules, sheet, id)) => {
                    "belongs to nobody who has the goal".to_owned()
                }
                Some(gate) => format!("takes `{}`, which nobody with the goal meets", gate.source),
                None => obstacle(rules, bounds, action)?,
            };
            Some(format!("`{}` {why}", rules.actions.name(id)))
        };
        if let Some(action) = goal.action {
            return hindrance(action);
        }
        let wanted = self.compass.wanted_by(&goal.wants);
        // Walking needs no action.
        if wanted.iter().any(|shift| shift.property == PropertyId::PLACE) {
            return None;
        }
        let never = goal.wants.conjuncts().into_iter().find(|part| !bounds.may_hold(part));
        let wanted = never.map_or(wanted, |part| self.compass.wanted_by(part));
        let helps = |action: &Action| {
            let given = self.compass.given_by(action);
            given.iter().any(|&change| wanted.iter().any(|&need| change.serves(need)))
        };
        let helpful = rules.actions.iter().filter(|(_, action)| helps(action));
        match helpful.map(|(id, _)| hindrance(id)).collect::<Option<Vec<_>>>() {
            Some(reasons) if !reasons.is_empty() => Some(reasons.join("; ")),
            Some(_) => Some(self.nothing_helps(&wanted)),
            None => never.map(|_| "no value that its actions lead to is what it wants".into()),
        }
    }

    fn nothing_helps(&self, wanted: &[Shift]) -> String {
        let words = |&Shift { property, way, .. }: &Shift| {
            let name = self.rules.properties.name(property);
            match (self.rules.properties[property].kind, way) {
                (Kind::Flag, Way::Up) => format!("makes `{name}` true"),
                (Kind::Flag, Way::Down) => format!("makes `{name}` false"),
                (_, Way::Up) => format!("raises `{name}`"),
                (_, Way::Down) => format!("lowers `{name}`"),
                (_, Way::Any) => format!("changes `{name}`"),
            }
        };
        let mut changes: Vec<_> = wanted.iter().map(words).collect();
        changes.dedup();
        if changes.is_empty() {
            return "it wants nothing that an action could change".into();
        }
        format!("none {}; add one that does", changes.join(" or "))
    }

    fn is_for_players(&self, by: &[TypeId]) -> bool {
        by.iter().all(|&of| self.rules.lineage(of).any(|above| above == TypeId::PLAYER))
    }
}

/// What keeps an action from ever being done, its gates aside.
fn obstacle(rules: &Rules, bounds: &Bounds, action: &Action) -> Option<String> {
    const REMEDY: &str = "if the game sets it, mark the property external=\"true\"";
    if let Some(need) = action.needs.iter().find(|need| !bounds.may_hold(&need.expr)) {
        return Some(format!("needs `{}`, which never holds ({REMEDY})", need.source));
    }
    let short = rules.properties.name(bounds.shortage(action)?);
    Some(format!("spends more `{short}` than anyone can come by ({REMEDY})"))
}

fn shut_gate<'a>(bounds: &Bounds, action: &'a Action) -> Option<&'a Clause> {
    let in_person = action.gates_in_person.iter().filter(|_| !action.delegable);
    action.gates.iter().chain(in_person).find(|gate| !bounds.may_hold(&gate.expr))
}

/// A sheet as it is with each of the roles that it may draw.
fn variants(rules: &Rules, sheet: &Blueprint) -> Vec<Blueprint> {
    let roles =
        sheet.roles.iter().flat_map(|&role| variants(rules, &rules.stereotypes[role].blueprint));
    let mut all: Vec<_> = roles.collect();
    all.iter_mut().for_each(|role| role.overlay(sheet.clone()));
    if all.is_empty() { vec![sheet.clone()] } else { all }
}

fn has_action(rules: &Rules, sheet: &Blueprint, id: ActionId) -> bool {
    let mut pool = rules.abilities.iter().flat_map(|abilities| &abilities.pool);
    let may_draw = sheet.leaning.is_some() && pool.any(|(action, _)| *action == id);
    let may_be_granted = !rules.actions[id].granted.is_empty();
    may_draw || may_be_granted || has(sheet, sheet.actions.as_deref(), id, &rules.actions[id].by)
}

fn has<I: PartialEq>(sheet: &Blueprint, own: Option<&[I]>, id: I, by: &[TypeId]) -> bool {
    own.map_or_else(|| by.iter().any(|of| sheet.types.contains(of)), |own| own.contains(&id))
}
