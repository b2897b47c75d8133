//! What each of a save's ids, lines and ticks stands for under today's rules.

use super::forms::Layout;
use super::legend::{Fate, Legend, Name};
use super::{SaveError, corrupt};
use crate::rules::{EntityId, Id, Kind, Language, LineId, ONE, Part, PropertyId, Rules, Tick};
use crate::world::Renumbering;

/// One of the rules' tables, as the save had it.
pub(super) struct SavedTable {
    /// The name of its id's type.
    pub id: &'static str,
    /// Where its names start in the legend.
    pub start: usize,
    pub count: usize,
}

pub(super) struct Mapping<'a> {
    legend: &'a Legend,
    rules: &'a Rules,
    pub tables: Vec<SavedTable>,
    pub entities: Renumbering,
    /// One for each of the legend's names.
    pub fates: Vec<Fate>,
    lines: Vec<Option<LineId>>,
    /// How many arguments it takes to fill each of the legend's lines.
    arguments: Vec<usize>,
    /// What every tick is moved by, once it is on today's clock.
    shift: i128,
}

impl<'a> Mapping<'a> {
    /// `now` is the tick at which the story was saved.
    pub fn new(legend: &'a Legend, rules: &'a Rules, now: Tick) -> Result<Self, SaveError> {
        let entities = Renumbering::new(&legend.entities, legend.declared, rules);
        let entities = entities.ok_or_else(|| corrupt("its entities are out of order"))?;
        let tables = rules.named_tables().into_iter().map(|table| {
            let is_its = |row: &Name| row.noun == table.noun;
            let start = legend.names.iter().position(is_its).unwrap_or(legend.names.len());
            let count = legend.names[start..].iter().take_while(|row| is_its(row)).count();
            SavedTable { id: table.id, start, count }
        });
        let (fates, lines) = (legend.fates(rules), legend.line_fates(rules));
        let arguments = legend.lines.iter().map(|(_, parts)| {
            Part::holes(parts).iter().map(|(index, _)| index.saturating_add(1)).max().unwrap_or(0)
        });
        let (tables, arguments) = (tables.collect(), arguments.collect());
        let mut mapping =
            Self { legend, rules, tables, entities, fates, lines, arguments, shift: 0 };
        if let Some(start_hour) = legend.start_hour {
            let day = i128::from(rules.clock.ticks_per_day);
            let hours_earlier = i128::from(start_hour) - i128::from(rules.clock.hour(0));
            let into_day = i128::from(mapping.tick(now)) % day;
            let same_hour = into_day + hours_earlier * day / i128::from(24 * ONE);
            mapping.shift = same_hour.rem_euclid(day) - into_day;
        }
        Ok(mapping)
    }

    pub fn has_another_clock(&self) -> bool {
        self.legend.ticks_per_day != self.rules.clock.ticks_per_day || self.shift != 0
    }

    /// The same day and hour. It rounds up, so that nothing by the clock happens twice.
    pub fn tick(&self, saved: Tick) -> Tick {
        if saved == 0 || saved == Tick::MAX {
            return saved;
        }
        let [then, now] = [self.legend.ticks_per_day.max(1), self.rules.clock.ticks_per_day];
        let scaled = (u128::from(saved) * u128::from(now)).div_ceil(then.into());
        scaled.saturating_add_signed(self.shift).try_into().unwrap_or(Tick::MAX)
    }

    /// The slots of a rule that has kept its form.
    pub fn layout(&self, table: usize, name: usize) -> Option<Layout<'a>> {
        let Fate::Kept(index) = self.fates[name] else { return None };
        Some(Layout::of(self.rules, self.tables[table].id, index))
    }

    pub fn is_link(&self, property: usize) -> bool {
        let row = self.rules.properties.get(PropertyId::from_index(property));
        row.is_some_and(|row| matches!(row.kind, Kind::Entity(_)))
    }

    /// A saved line's words, and today's line if the same arguments fill it.
    pub fn line(&self, saved: usize) -> Option<(&'a [Part], Option<LineId>)> {
        Some((&self.legend.lines.get(saved)?.1, self.lines[saved]))
    }

    pub fn is_filled(&self, line: usize, arguments: usize) -> bool {
        self.arguments.get(line).is_some_and(|&needed| needed <= arguments)
    }

    pub fn language(&self) -> &'a Language {
        &self.rules.grammar.language
    }

    pub fn key(&self, saved: EntityId) -> Option<&'a str> {
        self.legend.entities.get(saved.index()).map(|(_, key)| &key[..])
    }

    /// Today's position for each row of a saved table, by the name of its id's type.
    pub fn rows(&self, id: &str) -> impl Iterator<Item = Option<usize>> {
        let table = self.tables.iter().filter(move |table| table.id == id);
        table.flat_map(|it| &self.fates[it.start..][..it.count]).map(|fate| match *fate {
            Fate::Kept(index) | Fate::Reshaped(index) => Some(index),
            Fate::Gone => None,
        })
    }

    pub fn what_became_of(&self, name: usize) -> String {
        let fate = if self.fates[name] == Fate::Gone { "is gone" } else { "has changed" };
        let Name { noun, name, .. } = &self.legend.names[name];
        format!("the {noun} `{name}` {fate}")
    }

    /// The rules that have gone, or changed their form, in words.
    pub fn changes(&self) -> impl Iterator<Item = String> {
        let changed =
            (0..self.fates.len()).filter(|&name| !matches!(self.fates[name], Fate::Kept(_)));
        changed.map(|name| self.what_became_of(name))
    }
}
