//! Turns state into CBOR, and marks whatever refers to the rules or to an entity.

use ciborium::Value as Cbor;
use serde::Serialize;
use serde_content::{Data, Enum, Number, Serializer, Struct, Value as Node};

use super::forms::{Layout, SLOT_OWNERS};
use super::marks::{CAST, ENTITY, LOOSE, NAME, OR_ELSE, PHRASE, mark, mark_pair};
use super::{SaveError, Scene, Simulation, corrupt};
use crate::rules::{Id, Kind, LineId, Part, Point, PropertyId, Rules, Value};

/// Records that mean something else with a part missing, and so are dropped whole.
const INDIVISIBLE: [&str; 7] =
    ["BoundAction", "Intention", "Network", "Phrase", "Quest", "RouteSearch", "Search"];

type Written = Result<Cbor, SaveError>;

pub(super) struct Writer<'a> {
    rules: &'a Rules,
    /// For each type of id, where its names start in the legend, and how many there are.
    tables: Vec<(&'static str, usize, usize)>,
    /// How many arguments each line needs.
    holes: Vec<usize>,
}

/// What a value is part of.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    is_indivisible: bool,
    /// The rule that slots belong to: its place in the legend, and its layout.
    rule: Option<(usize, Layout<'a>)>,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut end = 0;
        let tables = rules.named_tables().into_iter().map(|table| {
            end += table.names.len();
            (table.id, end - table.names.len(), table.names.len())
        });
        let needed = |part: &Part| if let Part::Hole(index, _) = part { index + 1 } else { 0 };
        let holes = rules.lines().map(|(_, parts)| parts.iter().map(needed).max().unwrap_or(0));
        Self { rules, tables: tables.collect(), holes: holes.collect() }
    }

    pub fn write(&self, simulation: &Simulation, scene: &Scene) -> Written {
        Ok(Cbor::Array(vec![self.whole(simulation)?, self.whole(scene)?]))
    }

    fn whole(&self, state: &impl Serialize) -> Written {
        self.node(&Serializer::new().serialize(state).map_err(corrupt)?, Within::default())
    }

    fn node(&self, node: &Node, within: Within<'a>) -> Written {
        let loose = |items| if within.is_indivisible { items } else { mark(LOOSE, items) };
        Ok(match node {
            Node::Struct(record) => self.record(record, within)?,
            Node::Enum(choice) => self.choice(choice, within)?,
            Node::Option(Some(inner)) if within.is_indivisible => self.node(inner, within)?,
            Node::Option(Some(inner)) => mark_pair(OR_ELSE, self.node(inner, within)?, Cbor::Null),
            Node::Seq(items) if items.is_empty() => Cbor::Array(Vec::new()),
            Node::Seq(items) => {
                let items = items.iter().map(|item| self.node(item, within));
                loose(Cbor::Array(items.collect::<Result<_, _>>()?))
            }
            Node::Map(pairs) => {
                let pair = |(key, item): &(Node, Node)| {
                    Ok((self.node(key, within)?, self.node(item, within)?))
                };
                loose(Cbor::Map(pairs.iter().map(pair).collect::<Result<_, _>>()?))
            }
            // Nothing in a tuple says what its absence would mean.
            Node::Tuple(parts) => {
                Cbor::Array(self.parts(parts.iter(), Within { is_indivisible: true, ..within })?)
            }
            plain => Cbor::serialized(plain).map_err(corrupt)?,
        })
    }

    fn record(&self, record: &Struct, mut within: Within<'a>) -> Written {
        if let Some((place, _)) = self.table_id(record)? {
            return Ok(mark(NAME, place as u64));
        }
        within.is_indivisible |= INDIVISIBLE.contains(&&*record.name);
        match (&*record.name, &record.data) {
            ("EntityId", Data::NewType { value }) => Ok(mark(ENTITY, self.node(value, within)?)),
            ("Slots", Data::NewType { value: Node::Seq(slots) }) => cast(slots, within),
            ("Phrase", _) => self.phrase(&record.data, within),
            ("Point", data) if !is_on_the_map(data) => Err(corrupt("a position is off the map")),
            (_, data) => self.data(data, within),
        }
    }

    fn choice(&self, choice: &Enum, within: Within<'a>) -> Written {
        let variant = Cbor::from(&*choice.variant);
        if matches!(choice.data, Data::Unit) {
            return Ok(variant);
        }
        let written = Cbor::Map(vec![(variant, self.data(&choice.data, within)?)]);
        // An event stays in the chronicle when its rule goes.
        Ok(if choice.name == "Topic" {
            mark_pair(OR_ELSE, written, "None".into())
        } else {
            written
        })
    }

    fn data(&self, data: &Data, mut within: Within<'a>) -> Written {
        match data {
            Data::Unit => Ok(Cbor::Null),
            Data::NewType { value } => self.node(value, within),
            Data::Tuple { values } => self.parts(values.iter(), within).map(Cbor::Array),
            Data::Struct { fields } => {
                let values = || fields.iter().map(|(_, value)| value);
                if let Some(rule) = self.slot_owner(values())? {
                    within.rule = Some(rule);
                    let slots = values().filter_map(|value| newtype(value, "Slots"));
                    let is_short = |slots: &Node| matches!(slots, Node::Seq(slots) if slots.len() < rule.1.fewest_slots());
                    if slots.into_iter().any(is_short) {
                        return Err(corrupt("a role is unfilled"));
                    }
                }
                let names = fields.iter().map(|(name, _)| Cbor::from(&**name));
                Ok(Cbor::Map(names.zip(self.parts(values(), within)?).collect()))
            }
        }
    }

    /// A number that directly follows a fact is its value, and so an entity if the fact is a link.
    fn parts<'n>(
        &self,
        parts: impl Iterator<Item = &'n Node<'n>>,
        within: Within<'a>,
    ) -> Result<Vec<Cbor>, SaveError> {
        let mut follows_link = false;
        let part = |part: &Node| {
            let written = self.node(part, within)?;
            let is_entity = follows_link && signed(part).is_some();
            follows_link = self.is_link(part);
            Ok(if is_entity { mark(ENTITY, written) } else { written })
        };
        parts.map(part).collect()
    }

    fn is_link(&self, node: &Node) -> bool {
        let Node::Struct(fact) = node else { return false };
        let property = (fact.name == "Fact").then(|| field(&fact.data, "property")).flatten();
        let index = property.and_then(|property| position(newtype(property, "PropertyId")?));
        let row = index.and_then(|index| self.rules.properties.get(PropertyId::from_index(index)));
        row.is_some_and(|row| matches!(row.kind, Kind::Entity(_)))
    }

    /// An id's place in the legend and in its own table, if the record is one.
    fn table_id(&self, record: &Struct) -> Result<Option<(usize, usize)>, SaveError> {
        let Data::NewType { value } = &record.data else { return Ok(None) };
        let Some(&(id, start, count)) = self.tables.iter().find(|(id, ..)| *id == record.name)
        else {
            return Ok(None);
        };
        let index = position(value).filter(|index| *index < count);
        index.map(|index| Some((start + index, index))).ok_or_else(|| corrupt(format!("bad {id}")))
    }

    fn slot_owner<'n>(
        &self,
        fields: impl Iterator<Item = &'n Node<'n>>,
    ) -> Result<Option<(usize, Layout<'a>)>, SaveError> {
        let ranked = fields.filter_map(|field| {
            let Node::Struct(record) = field else { return None };
            Some((SLOT_OWNERS.iter().position(|id| *id == record.name)?, record))
        });
        let Some((_, owner)) = ranked.min_by_key(|(rank, _)| *rank) else { return Ok(None) };
        let layout = |(place, index)| (place, Layout::of(self.rules, &owner.name, index));
        Ok(self.table_id(owner)?.map(layout))
    }

    fn phrase(&self, phrase: &Data, within: Within<'a>) -> Written {
        let line = field(phrase, "line").and_then(|line| position(newtype(line, "LineId")?));
        let (Some(line), Some(all @ Node::Seq(arguments))) = (line, field(phrase, "arguments"))
        else {
            return Err(corrupt("a phrase has no line"));
        };
        let line = match self.holes.get(line) {
            Some(&holes) if holes <= arguments.len() => Cbor::from(line as u64),
            None if line == LineId::VERBATIM.index() => Cbor::Null,
            _ => return Err(corrupt("a phrase does not fill its line")),
        };
        Ok(mark_pair(PHRASE, line, self.node(all, within)?))
    }
}

/// Every slot holds an entity, but for the numbers and flags that `now(...)` froze.
fn cast(slots: &[Node], within: Within) -> Written {
    let (rule, Layout { frozen, .. }) = within.rule.ok_or_else(|| corrupt("slots of no rule"))?;
    let first_frozen = slots.len().saturating_sub(frozen.len());
    let slot = |(index, slot): (usize, &Node)| {
        let value = Cbor::from(signed(slot).unwrap_or_default());
        match index.checked_sub(first_frozen).map(|index| frozen[index].1) {
            Some(Kind::Number | Kind::Flag) => value,
            _ => mark(ENTITY, value),
        }
    };
    let slots = slots.iter().enumerate().map(slot).collect();
    Ok(mark_pair(CAST, (rule as u64).into(), Cbor::Array(slots)))
}

fn is_on_the_map(point: &Data) -> bool {
    let near = -Point::FARTHEST..=Point::FARTHEST;
    ["x", "y"].iter().filter_map(|axis| signed(field(point, axis)?)).all(|at| near.contains(&at))
}

fn field<'n>(data: &'n Data<'n>, name: &str) -> Option<&'n Node<'n>> {
    let Data::Struct { fields } = data else { return None };
    fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
}

fn newtype<'n>(node: &'n Node<'n>, name: &str) -> Option<&'n Node<'n>> {
    let Node::Struct(record) = node else { return None };
    let Data::NewType { value } = &record.data else { return None };
    (record.name == name).then_some(value)
}

fn position(node: &Node) -> Option<usize> {
    if let Node::Number(Number::U32(index)) = node { Some(*index as usize) } else { None }
}

fn signed(node: &Node) -> Option<Value> {
    if let Node::Number(Number::I64(value)) = node { Some(*value) } else { None }
}
