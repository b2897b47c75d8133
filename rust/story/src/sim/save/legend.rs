//! The names behind a save's ids, and how they match those of today's rules.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::SaveError;
use super::forms::form;
use crate::rules::{ActionId, EntityId, Id, LineId, Part, Rules, Tick, Value};
use crate::source::folded;
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub(super) struct Legend {
    pub storyworld: String,
    /// Whether that was the built-in one of its name. Format 1 does not say, nor the starting hour.
    pub is_built_in: Option<bool>,
    pub ticks_per_day: Tick,
    pub start_hour: Option<Value>,
    /// Every rule, table by table.
    pub names: Vec<Name>,
    /// The key and words of every line.
    pub lines: Vec<(String, Vec<Part>)>,
    /// The number and id of every entity, in order. The storyworld's own come first.
    pub entities: Vec<(EntityId, String)>,
    /// How many of them are the storyworld's own.
    pub declared: usize,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(super) struct Name {
    pub noun: String,
    pub name: String,
    pub form: String,
}

/// What has become of a saved name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It has this position in its table now.
    Kept(usize),
    /// The same, but its roles or steps are not what they were.
    Reshaped(usize),
    Gone,
}

/// Every rule's name, with its position in its table.
fn names(rules: &Rules) -> Vec<(usize, Name)> {
    let tables = rules.named_tables().into_iter();
    let rows = tables.flat_map(|table| {
        table.names.into_iter().enumerate().map(move |(index, name)| {
            let form = form(rules, table.id, index);
            (index, Name { noun: table.noun.into(), name: name.into(), form })
        })
    });
    rows.collect()
}

impl Legend {
    pub fn of(world: &World) -> Self {
        let rules = world.rules();
        Self {
            storyworld: rules.name.clone(),
            is_built_in: Some(rules.is_built_in),
            ticks_per_day: rules.clock.ticks_per_day,
            start_hour: Some(rules.clock.hour(0)),
            names: names(rules).into_iter().map(|(_, name)| name).collect(),
            lines: rules.lines().map(|(key, parts)| (key.into(), parts.into())).collect(),
            entities: world.roll().map(|entity| (entity.id, entity.key.clone())).collect(),
            declared: rules.declared.count(),
        }
    }

    /// A storyworld may be renamed or rewritten. One that is both is taken to be another.
    pub fn check_storyworld(&self, rules: &Rules) -> Result<(), SaveError> {
        let actions = self.of_noun("action").skip(ActionId::HAND_OVER.index() + 1);
        let entities = self.entities.iter().take(self.declared).skip(1);
        let is_kept: Vec<_> = (actions.map(|name| rules.actions.find(name).is_some()))
            .chain(self.of_noun("goal").map(|name| rules.goals.find(name).is_some()))
            .chain(entities.map(|(_, key)| rules.declared.find(key).is_some()))
            .collect();
        let kept = is_kept.iter().filter(|is_kept| **is_kept).count();
        if self.storyworld == rules.name || 2 * kept >= is_kept.len() {
            return Ok(());
        }
        Err(SaveError::Unsuited(format!("it is of `{}`, not `{}`", self.storyworld, rules.name)))
    }

    fn of_noun(&self, noun: &str) -> impl Iterator<Item = &str> {
        self.names.iter().filter(move |row| row.noun == noun).map(|row| row.name.as_str())
    }

    /// One for each of `names`.
    pub fn fates(&self, rules: &Rules) -> Vec<Fate> {
        let now = names(rules);
        let now: FxHashMap<_, _> = now
            .iter()
            .map(|(index, row)| ((&row.noun, folded(&row.name)), (*index, &row.form)))
            .collect();
        // A property that has been renamed keeps its old name as an alias.
        let mut taken: FxHashSet<_> = self.of_noun("property").map(folded).collect();
        let mut name_now = |row: &Name| {
            let spelt = rules.property_spelt(&row.name).filter(|_| row.noun == "property");
            let renamed = spelt.map(|id| folded(rules.properties.name(id)));
            renamed.filter(|name| taken.insert(name.clone())).unwrap_or_else(|| folded(&row.name))
        };
        let fate = |row: &Name| match now.get(&(&row.noun, name_now(row))) {
            Some(&(index, form)) if folded(form) == folded(&row.form) => Fate::Kept(index),
            // A flag's values are of no use to a number.
            Some(&(index, _)) if row.noun != "property" => Fate::Reshaped(index),
            _ => Fate::Gone,
        };
        self.names.iter().map(fate).collect()
    }

    /// For each of `lines`, the line of the same key, if the saved arguments fill its holes.
    pub fn line_fates(&self, rules: &Rules) -> Vec<Option<LineId>> {
        let mut now = FxHashMap::<_, Vec<_>>::default();
        for (index, (key, parts)) in rules.lines().enumerate() {
            now.entry(key).or_default().push((LineId::from_index(index), parts));
        }
        // Methods of different tasks may share a key, and are then matched in order.
        now.values_mut().for_each(|lines| lines.reverse());
        let fate = |(key, old): &(String, Vec<Part>)| {
            let (id, parts) = now.get_mut(key.as_str())?.pop()?;
            let filled = Part::holes(old);
            Part::holes(parts).iter().all(|hole| filled.contains(hole)).then_some(id)
        };
        self.lines.iter().map(fate).collect()
    }
}
