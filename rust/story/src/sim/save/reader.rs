//! Turns a save's marks back into the ids of today's rules, and drops what no longer fits.

use ciborium::Value as Cbor;
use rustc_hash::FxHashSet;

use super::legend::{Fate, Legend, Name};
use super::marks::{CAST, ENTITY, LOOSE, NAME, OR_ELSE, PHRASE};
use super::{SaveError, corrupt};
use crate::rules::{EntityId, Id, LineId, Part, PropertyId, Rules};
use crate::world::{Renumbering, Update};

/// The fields whose loss a game would notice, and what the report calls them.
const NOTABLE: [(&str, &str); 6] = [
    ("intention", "plan"),
    ("step", "step under way"),
    ("networks", "task"),
    ("job", "errand"),
    ("sent", "wait for an errand"),
    ("open_quests", "quest"),
];

/// Why a value cannot be carried over.
enum Misfit {
    /// It rests on this one of the legend's names.
    Lost(usize),
    Malformed,
}

type Read<T = Cbor> = Result<T, Misfit>;

/// The nearest notable field round a value, and the entity whose it is.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    what: Option<&'static str>,
    whose: Option<&'a str>,
}

pub(super) struct Reader<'a> {
    legend: &'a Legend,
    rules: &'a Rules,
    fates: Vec<Fate>,
    lines: Vec<Option<LineId>>,
    entities: Renumbering,
    dropped: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(legend: &'a Legend, rules: &'a Rules) -> Result<Self, SaveError> {
        legend.check_storyworld(rules)?;
        let entities = Renumbering::new(&legend.entities, legend.declared, rules);
        let entities = entities.ok_or_else(|| corrupt("its entities are out of order"))?;
        let (fates, lines) = (legend.fates(rules), legend.line_fates(rules));
        Ok(Self { legend, rules, fates, lines, entities, dropped: Vec::new() })
    }

    pub fn read(&mut self, state: Cbor) -> Result<Cbor, SaveError> {
        self.value(state, Within::default()).map_err(|misfit| match misfit {
            Misfit::Lost(name) => SaveError::Unsuited(self.what_became_of(name)),
            Misfit::Malformed => corrupt("a reference is malformed"),
        })
    }

    /// How the rules differ from the save's, for the simulation and in words.
    pub fn finish(self) -> (Update, Vec<String>) {
        let Self { legend, rules, ref fates, .. } = self;
        let changed = (0..fates.len()).filter(|&name| !matches!(fates[name], Fate::Kept(_)));
        let mut report: Vec<_> = changed.map(|name| self.what_became_of(name)).collect();
        if legend.clock != (rules.clock.ticks_per_second, rules.clock.ticks_per_day) {
            report.push("the clock has changed, so the day and hour have moved".into());
        }
        let added = self.entities.added(rules);
        report.extend(added.iter().map(|&id| format!("`{}` is new", rules.declared.name(id))));
        let mut seen = FxHashSet::default();
        report.extend(self.dropped.into_iter().filter(|line| seen.insert(line.clone())));

        let properties = legend.names.iter().zip(fates).filter(|(row, _)| row.noun == "property");
        let properties = properties.map(|(_, fate)| match fate {
            Fate::Kept(index) => Some(PropertyId::from_index(*index)),
            _ => None,
        });
        let update = Update {
            properties: properties.collect(),
            new_types: legend.new_names("type", rules.types.names()),
            new_actions: legend.new_names("action", rules.actions.names()),
            new_goals: legend.new_names("goal", rules.goals.names()),
            entities: self.entities,
            added,
        };
        (update, report)
    }

    fn what_became_of(&self, name: usize) -> String {
        let fate = if self.fates[name] == Fate::Gone { "is gone" } else { "has changed" };
        let Name { noun, name, .. } = &self.legend.names[name];
        format!("the {noun} `{name}` {fate}")
    }

    fn value(&mut self, value: Cbor, within: Within<'a>) -> Read {
        match value {
            Cbor::Tag(tag, inner) => self.marked(tag, *inner, within),
            Cbor::Array(items) => self.all(items, within).map(Cbor::Array),
            Cbor::Map(fields) => {
                let whose = fields.iter().find_map(|field| self.owner_in(field)).or(within.whose);
                let field = |(name, value): (Cbor, Cbor)| {
                    let what = NOTABLE.iter().find(|(field, _)| name.as_text() == Some(field));
                    let within = Within { what: what.map(|(_, what)| *what), whose };
                    Ok((self.value(name, within)?, self.value(value, within)?))
                };
                fields.into_iter().map(field).collect::<Read<_>>().map(Cbor::Map)
            }
            plain => Ok(plain),
        }
    }

    fn all(&mut self, items: Vec<Cbor>, within: Within<'a>) -> Read<Vec<Cbor>> {
        items.into_iter().map(|item| self.value(item, within)).collect()
    }

    fn owner_in(&self, (name, value): &(Cbor, Cbor)) -> Option<&'a str> {
        let (ENTITY, id) =
            value.as_tag().filter(|_| matches!(name.as_text(), Some("id" | "me")))?
        else {
            return None;
        };
        let (_, key) = self.legend.entities.get(EntityId::from_value(number(id).ok()?).index())?;
        Some(key)
    }

    fn marked(&mut self, tag: u64, inner: Cbor, within: Within<'a>) -> Read {
        match (tag, inner) {
            (NAME, name) => match self.fate(&name)? {
                (_, Fate::Kept(index) | Fate::Reshaped(index)) => Ok((index as u64).into()),
                (name, Fate::Gone) => Err(Misfit::Lost(name)),
            },
            (ENTITY, id) => Ok(self.entities.of(EntityId::from_value(number(&id)?)).value().into()),
            (CAST, both) => {
                match pair(both).and_then(|[rule, slots]| Ok((self.fate(&rule)?, slots)))? {
                    ((_, Fate::Kept(_)), slots) => self.value(slots, within),
                    ((name, _), _) => Err(Misfit::Lost(name)),
                }
            }
            (PHRASE, both) => self.phrase(pair(both)?, within),
            (OR_ELSE, both) => {
                let [value, fallback] = pair(both)?;
                let read = self.value(value, within);
                Ok(self.unless_lost(read, within)?.unwrap_or(fallback))
            }
            (LOOSE, Cbor::Array(items)) => {
                let kept = items.into_iter().filter_map(|item| {
                    let read = self.value(item, within);
                    self.unless_lost(read, within).transpose()
                });
                kept.collect::<Read<_>>().map(Cbor::Array)
            }
            (LOOSE, Cbor::Map(pairs)) => {
                let kept = pairs.into_iter().filter_map(|(key, item)| {
                    let key = self.value(key, within);
                    let read = key.and_then(|key| Ok((key, self.value(item, within)?)));
                    self.unless_lost(read, within).transpose()
                });
                kept.collect::<Read<_>>().map(Cbor::Map)
            }
            _ => Err(Misfit::Malformed),
        }
    }

    fn fate(&self, name: &Cbor) -> Read<(usize, Fate)> {
        let name: usize = number(name)?;
        Ok((name, *self.fates.get(name).ok_or(Misfit::Malformed)?))
    }

    fn unless_lost<T>(&mut self, read: Read<T>, within: Within) -> Read<Option<T>> {
        let Err(Misfit::Lost(name)) = read else { return read.map(Some) };
        if let Some(what) = within.what {
            let which = within
                .whose
                .map_or(format!("a {what}"), |whose| format!("the {what} of `{whose}`"));
            self.dropped.push(format!("{which} was dropped, since {}", self.what_became_of(name)));
        }
        Ok(None)
    }

    /// A phrase whose line is gone, or has other holes now, keeps the words that it had.
    fn phrase(&mut self, [line, arguments]: [Cbor; 2], within: Within<'a>) -> Read {
        let mut arguments = self.all(arguments.into_array().or(Err(Misfit::Malformed))?, within)?;
        let mut id = LineId::VERBATIM;
        if !line.is_null() {
            let line: usize = number(&line)?;
            match self.lines.get(line).ok_or(Misfit::Malformed)? {
                Some(kept) => id = *kept,
                None => arguments = spell_out(&self.legend.lines[line].1, arguments)?,
            }
        }
        let line = ("line".into(), (id.index() as u64).into());
        Ok(Cbor::Map(vec![line, ("arguments".into(), arguments.into())]))
    }
}

fn spell_out(parts: &[Part], arguments: Vec<Cbor>) -> Read<Vec<Cbor>> {
    let words = |words: &str| Cbor::Map(vec![("Words".into(), words.into())]);
    let mut arguments: Vec<_> = arguments.into_iter().map(Some).collect();
    let part = |part: &Part| match part {
        Part::Words(plain) => Ok(words(plain)),
        Part::Hole(index, _) => {
            let argument = arguments.get_mut(*index).ok_or(Misfit::Malformed)?;
            // Phrases nest, so repeating one at every level could fill all memory.
            let is_phrase = |it: &mut Cbor| {
                it.as_map().is_some_and(|it| it.iter().any(|(k, _)| k.as_text() == Some("Phrase")))
            };
            Ok(argument
                .take_if(is_phrase)
                .or_else(|| argument.clone())
                .unwrap_or_else(|| words("")))
        }
    };
    parts.iter().map(part).collect()
}

fn number<T: TryFrom<ciborium::value::Integer>>(value: &Cbor) -> Read<T> {
    value.as_integer().and_then(|number| number.try_into().ok()).ok_or(Misfit::Malformed)
}

fn pair(value: Cbor) -> Read<[Cbor; 2]> {
    value.into_array().ok().and_then(|both| both.try_into().ok()).ok_or(Misfit::Malformed)
}
