//! Doors, stairs, ladders and ferries: the objects that join zones.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::context::Context;
use crate::rules::expression::read::one_line;
use crate::rules::model::entity::read_spot;
use crate::rules::{Clause, Directory, EntityId, Kind, Point, Rules, Scope, TypeId, Value, Zone};
use crate::source::{Element, Problem, Text};

/// Where a passage begins or ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PassageEnd {
    /// Wherever a place is.
    At(EntityId),
    /// A spot of its own.
    Spot(Point),
}

/// What a storyworld or a game says of a passage. It is of use once both ends are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    /// Where it leads from.
    pub from: Option<PassageEnd>,
    /// Where it leads to.
    pub to: Option<PassageEnd>,
    /// How far it counts as, in thousandths of a metre.
    pub length: Option<Value>,
    /// Whether it cannot be taken back.
    pub is_one_way: Option<bool>,
    /// Whether its condition is waived on the way back.
    pub has_free_return: Option<bool>,
    /// Its condition, which sees `actor` and `passage`.
    pub needs: Option<String>,
}

impl Passage {
    /// Lays another over this one. Where both speak, the other wins.
    pub(crate) fn overlay(&mut self, over: &Self) {
        *self = Self {
            from: over.from.or(self.from),
            to: over.to.or(self.to),
            length: over.length.or(self.length),
            is_one_way: over.is_one_way.or(self.is_one_way),
            has_free_return: over.has_free_return.or(self.has_free_return),
            needs: over.needs.clone().or(self.needs.take()),
        };
    }
}

/// What must hold for someone to go through a passage.
#[derive(Debug)]
pub(crate) struct PassageCondition {
    pub clause: Clause,
    /// Whether any action could help to meet it.
    pub is_workable: bool,
}

impl PassageCondition {
    pub fn compile(rules: &Rules, text: &Text) -> Result<Arc<Self>, Problem> {
        let mut scope = Scope::of(&["actor", "patron"]);
        scope.add_slot("passage", Kind::Entity(TypeId::OBJECT));
        let expr = scope.expr(rules, text, Kind::Flag)?;
        let is_workable = rules.could_bring_about(&expr);
        let clause = Clause { expr, source: one_line(text), otherwise: None };
        Ok(Arc::new(Self { clause, is_workable }))
    }

    pub fn slots(who: EntityId, passage: EntityId) -> [Value; 3] {
        [who, who, passage].map(EntityId::value)
    }
}

/// Its object has been declared already, with the other entities.
pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    let Some(id) = element.attribute("id").and_then(|id| cx.rules.declared.find(id)) else {
        return;
    };
    let [from, to] = ["from", "to"].map(|side| read_end(cx, element, side));
    let needs = element.attribute("needs");
    if let Some(text) = needs
        && let Some(condition) = cx.problems.keep(PassageCondition::compile(&cx.rules, text))
    {
        cx.rules.passage_conditions.insert(text.to_string(), condition);
    }
    let passage = Passage {
        from: Some(from),
        to: Some(to),
        length: cx.number(element, "length", 0..=Point::FARTHEST),
        is_one_way: Some(cx.flag(element, "one-way")),
        has_free_return: Some(cx.flag(element, "free-return")),
        needs: needs.map(Text::to_string),
    };
    let [start, end] = [from, to].map(|end| match end {
        PassageEnd::At(place) => cx.rules.declared[place].point,
        PassageEnd::Spot(point) => Some(point),
    });
    // A place with no position gets its zone from the scene.
    if start.zip(end).is_some_and(|(start, end)| start.is_in_zone_of(end))
        && passage.length.is_none()
    {
        let why = "both its ends are in one zone, so everyone would walk round it; put one side \
                   in a zone of its own, or give a `length` to make it a short cut";
        cx.problems.add(element.at(), why);
    }
    cx.rules.declared[id].point = Some(start.unwrap_or_default());
    cx.rules.passages.insert(id, passage);
}

/// A name is a place's if one has it, and otherwise a zone's. With none, the end is outdoors.
fn read_end(cx: &mut Context, element: &Element, side: &str) -> PassageEnd {
    let axes = ["x", "y", "elevation"].map(|axis| format!("{side}-{axis}"));
    let spot = read_spot(cx, element, axes.each_ref().map(String::as_str));
    let Some(name) = element.attribute(side) else {
        return PassageEnd::Spot(spot.unwrap_or_default());
    };
    let place = cx.rules.declared.find(name).filter(|&id| cx.rules.has_type(id, TypeId::PLACE));
    let is_zone = cx.rules.zones.of(Zone::named(name)).is_some();
    match (place, spot) {
        (Some(place), None) => return PassageEnd::At(place),
        (Some(_), Some(_)) if !is_zone => {
            let why = format!(
                "`{name}` is a place, which has a position; remove `{side}-x` and the like"
            );
            cx.problems.add(name.at(), why);
        }
        (None, None) if !is_zone => {
            let known = cx.rules.ids(TypeId::PLACE).into_iter().chain(cx.rules.zones.all());
            let why = crate::source::unknown("place or zone", name, known);
            let remedy = format!("For a zone that holds nothing, give `{side}-x` and `{side}-y`");
            cx.problems.add(name.at(), format!("{why} ({remedy}.)"));
        }
        _ => {
            if let Some(meant) = cx.rules.zones.lookalike(name).filter(|_| !is_zone) {
                let why = format!("the zone is written `{meant}` elsewhere; write it the same way");
                cx.problems.add(name.at(), why);
            }
        }
    }
    cx.problems.keep(cx.rules.zones.add(name).map_err(|why| Problem::in_text(name, why)));
    PassageEnd::Spot(spot.unwrap_or_default().in_zone(name))
}
