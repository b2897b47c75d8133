//! Makes characters up: a role from a stereotype, a name, abilities and looks.

mod abilities;
mod evolve;
mod file;
mod looks;

use std::sync::Arc;

pub use file::Character;

use crate::rules::{
    Blueprint, Kind, Leaning, Look, ONE, Rules, Shape, Start, StereotypeId, TypeId,
};
use crate::world::Stream;

/// Makes characters that belong to no story yet, for files and previews.
#[derive(Clone, Debug)]
pub struct Generator {
    rules: Arc<Rules>,
    /// The same seed makes the same characters.
    pub seed: u64,
    /// What they all start from. Otherwise each gets one by the storyworld's shares.
    pub stereotype: Option<StereotypeId>,
    /// Takes the place of the stereotype's orientation.
    pub leaning: Option<Leaning>,
    /// The looks to breed from. Without any, the storyworld's are used.
    pub picks: Vec<Look>,
    /// With more generations, looks keep closer to the picks.
    pub generations: usize,
}

impl Generator {
    /// How many generations a world breeds its characters' looks for.
    pub const USUAL_GENERATIONS: usize = 3;

    /// A generator that follows the storyworld in everything.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let (stereotype, leaning, picks) = (None, None, Vec::new());
        Self { rules, seed, stereotype, leaning, picks, generations: Self::USUAL_GENERATIONS }
    }

    /// Makes some characters. Asking for more gives the same ones first.
    pub fn characters(&self, count: usize) -> Result<Vec<Character>, String> {
        let rules = &*self.rules;
        if self.leaning.is_some() && rules.abilities.is_none() {
            return Err(format!("`{}` has no <abilities> to give an orientation", rules.name));
        }
        let mut made: Vec<Character> = Vec::new();
        let mut counts = std::collections::BTreeMap::new();
        for number in 0..count {
            let by_share = || by_share(rules, &[], |id| counts.get(&id).copied().unwrap_or(0));
            let stereotype = self.stereotype.or_else(by_share).ok_or_else(|| no_shares(rules))?;
            *counts.entry(stereotype).or_insert(0) += 1;
            let stream = &mut Stream::new(self.seed, &format!("generated/{number}"));
            let is_taken = |name: &str| made.iter().rev().take(64).any(|other| other.name == name);
            let name = name(rules, Some(stereotype), stream, is_taken);
            let name = name.unwrap_or_else(|| {
                format!("{} {}", rules.stereotypes.name(stereotype), number + 1)
            });
            made.push(self.character(name, stereotype, stream));
        }
        Ok(made)
    }

    fn character(&self, name: String, stereotype: StereotypeId, stream: &mut Stream) -> Character {
        let rules = &*self.rules;
        let mut blueprint =
            with_role(rules, rules.stereotypes[stereotype].blueprint.clone(), stream);
        blueprint.leaning = self.leaning.or(blueprint.leaning);
        abilities::draw(rules, &mut blueprint, stream);
        looks::inherit(rules, &mut blueprint, &self.picks, self.generations, stream);
        let drawn = blueprint.starts.iter().filter_map(|(property, start)| match *start {
            Start::Between(least, most) => Some((*property, stream.within(least, most))),
            _ => None,
        });
        let is_own = |(id, _): &(_, _)| {
            let property = &rules.properties[*id];
            property.shape == Shape::Plain && !matches!(property.kind, Kind::Entity(_))
        };
        let mut facts: Vec<_> = drawn.filter(is_own).collect();
        facts.sort();
        let is_trade = |of: &TypeId| rules.lineage(TypeId::CHARACTER).all(|above| above != *of);
        let mut types: Vec<_> = blueprint.types.into_iter().filter(is_trade).collect();
        types.sort();
        types.dedup();
        Character { name, stereotype, types, facts, actions: blueprint.actions }
    }
}

/// Settles all that a character's blueprint leaves to the generator, but for its name.
pub(crate) fn flesh_out(rules: &Rules, blueprint: Blueprint, stream: &mut Stream) -> Blueprint {
    let mut blueprint = with_role(rules, blueprint, stream);
    abilities::draw(rules, &mut blueprint, stream);
    looks::inherit(rules, &mut blueprint, &[], Generator::USUAL_GENERATIONS, stream);
    blueprint
}

/// Lays a blueprint over one of its stereotype's roles: one whose trade it has, or else any.
fn with_role(rules: &Rules, mut blueprint: Blueprint, stream: &mut Stream) -> Blueprint {
    let roles = std::mem::take(&mut blueprint.roles);
    let is_asked_for = |role: &StereotypeId| {
        rules.stereotypes[*role].trade().is_some_and(|of| blueprint.types.contains(&of))
    };
    let asked_for: Vec<_> = roles.iter().copied().filter(is_asked_for).collect();
    let Some(role) = stream.pick(if asked_for.is_empty() { &roles } else { &asked_for }) else {
        return blueprint;
    };
    let mut base = with_role(rules, rules.stereotypes[role].blueprint.clone(), stream);
    base.overlay(blueprint);
    base
}

/// One word from each list of names. After a few tries, a name that is taken has to do.
pub(crate) fn name(
    rules: &Rules,
    stereotype: Option<StereotypeId>,
    stream: &mut Stream,
    is_taken: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut draw = || {
        let lists = rules.names.iter().filter(|names| names.audience.includes(stereotype));
        let parts = lists.map(|names| &names.choices[stream.below(names.choices.len())][..]);
        parts.collect::<Vec<_>>().join(" ")
    };
    let free = (0..8).map(|_| draw()).find(|name| !is_taken(name));
    Some(free.unwrap_or_else(draw)).filter(|name| !name.is_empty())
}

/// The stereotype with the greatest shortfall against its share, among those that have the types
/// asked for. Only a player gets a player's.
pub(crate) fn by_share(
    rules: &Rules,
    types: &[TypeId],
    count_of: impl Fn(StereotypeId) -> u64,
) -> Option<StereotypeId> {
    let fitting = rules.stereotypes.iter().filter(|(_, it)| it.share > 0 && it.suits(types));
    let shortfall = |id, share| share * (ONE * ONE) as u64 / (2 * count_of(id) + 1);
    let ranked = fitting.map(|(id, it)| (shortfall(id, it.share), std::cmp::Reverse(id)));
    ranked.max().map(|(_, id)| id.0)
}

pub(crate) fn no_shares(rules: &Rules) -> String {
    format!("`{}` has nobody to generate; give a <stereotype> a `share`", rules.name)
}
