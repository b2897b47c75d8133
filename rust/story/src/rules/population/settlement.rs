//! How a generated cast is settled: how many live together, and who is needed.

use super::stereotype;
use crate::rules::context::Context;
use crate::rules::{
    Audience, EntityId, ONE, PropertyId, Shape, Start, StereotypeId, TypeId, Value,
};
use crate::schema;
use crate::source::{Element, Text};

/// The pattern of one community. A larger cast gets more of them, side by side.
#[derive(Debug)]
pub struct Settlement {
    /// How many characters live in one.
    pub size: usize,
    /// The open ground between two, in thousandths of a metre.
    pub(crate) gap: Value,
    /// Filled in order, before shares decide.
    pub(crate) posts: Vec<Post>,
    pub(crate) ties: Vec<Ties>,
}

/// Someone whom every settlement needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub stereotype: StereotypeId,
    /// The storyworld's own character whose part it plays.
    pub understudy_of: Option<EntityId>,
}

/// Relations that a newcomer forms, both ways, with those who live there already.
#[derive(Debug)]
pub(crate) struct Ties {
    pub audience: Audience,
    pub relation: PropertyId,
    pub value: (Value, Value),
    pub count: (Value, Value),
    /// Whether only those who share its home are candidates.
    pub at_home: bool,
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::population::SETTLEMENT);
    if cx.rules.settlement.is_some() {
        let remedy = "add replaces=\"true\" to use this one instead";
        cx.problems.add(element.at(), format!("there is a <settlement> already; {remedy}"));
    }
    cx.problems.keep(element.required("size"));
    let size = cx.whole(element, "size", 1..=100_000).unwrap_or(Value::MAX as u64) as usize;
    let gap = cx.number(element, "gap", ONE..=10_000 * ONE).unwrap_or(40 * ONE);
    let posts: Vec<_> = element.all("post").filter_map(|post| read_post(cx, post)).collect();
    if posts.len() > size {
        let message = format!("{} posts do not fit in a `size` of {size}", posts.len());
        cx.problems.add(element.at(), message);
    }
    let ties = element.all("ties").filter_map(|ties| read_ties(cx, ties)).collect();
    cx.rules.settlement = Some(Settlement { size, gap, posts, ties });
}

fn read_post(cx: &mut Context, element: &Element) -> Option<Post> {
    cx.expect(element, &schema::population::POST);
    let name = cx.problems.keep(element.required("stereotype"))?;
    let stereotype = cx.problems.keep(cx.rules.stereotypes.resolve("stereotype", name))?;
    if cx.rules.stereotypes[stereotype].is(TypeId::PLAYER) {
        cx.problems.add(name.at(), format!("`{name}` is for players, who hold no post"));
    }
    let understudy_of = element.attribute("as").and_then(|id| {
        let found = cx.problems.keep(cx.rules.declared.resolve("character", id))?;
        let declared = &cx.rules.declared[found];
        if !declared.is(TypeId::CHARACTER) || declared.is(TypeId::PLAYER) {
            cx.problems.add(id.at(), format!("`{id}` is not one of the cast"));
        }
        Some(found)
    });
    Some(Post { stereotype, understudy_of })
}

fn read_ties(cx: &mut Context, element: &Element) -> Option<Ties> {
    cx.expect(element, &schema::population::TIES);
    let (audience, at_home) = (stereotype::read_audience(cx, element), cx.flag(element, "at-home"));
    let count = element.attribute("count").map_or(Some((1, 1)), |text| read_counts(cx, text));
    let name = cx.problems.keep(element.required("relation"))?;
    let relation = cx.problems.keep(cx.rules.properties.resolve("relation", name))?;
    if cx.rules.properties[relation].shape != Shape::Relation {
        cx.problems.add(name.at(), format!("`{name}` is not a <relation>"));
        return None;
    }
    let text = cx.problems.keep(element.required("value"))?;
    let read = |text: &Text| cx.rules.read_value(relation, text, &cx.rules);
    let Start::Between(least, most) =
        cx.problems.keep(cx.rules.read_plain(relation, text, read))?
    else {
        return None;
    };
    Some(Ties { audience, relation, value: (least, most), count: count?, at_home })
}

fn read_counts(cx: &mut Context, text: &Text) -> Option<(Value, Value)> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim().parse().ok());
    let sound = ends.filter(|&(least, most)| 0 <= least && least <= most && most <= 64);
    if sound.is_none() {
        let form = "a whole number up to 64, or a range such as 1..3";
        cx.problems.add(text.at(), format!("`count` is {form}, not `{text}`"));
    }
    sound
}
