//! How a generated cast is settled: how many live together, who is needed, and what they are called.

use crate::rules::compile::Compiler;
use crate::rules::{EntityId, ONE, PropertyId, Shape, Start, StereotypeId, TypeId, Value};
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

/// The choices for one part of a name.
#[derive(Debug)]
pub(crate) struct Names {
    pub audience: Audience,
    pub choices: Vec<String>,
}

/// The stereotypes that a declaration is `for`. None listed means all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audience(Vec<StereotypeId>);

impl Audience {
    pub fn includes(&self, stereotype: Option<StereotypeId>) -> bool {
        self.0.is_empty() || stereotype.is_some_and(|id| self.0.contains(&id))
    }
}

impl Compiler {
    pub(in crate::rules) fn settlement(&mut self, element: &Element) {
        element.expect("size gap replaces", "post* ties*", &mut self.problems);
        if self.rules.settlement.is_some() {
            let remedy = "add replaces=\"true\" to use this one instead";
            self.problems.add(element.at(), format!("there is a <settlement> already; {remedy}"));
        }
        self.problems.keep(element.required("size"));
        let size = self.whole(element, "size", 1..=100_000).unwrap_or(Value::MAX as u64) as usize;
        let gap = self.number(element, "gap", ONE..=10_000 * ONE).unwrap_or(40 * ONE);
        let posts: Vec<_> = element.all("post").filter_map(|post| self.post(post)).collect();
        if posts.len() > size {
            let message = format!("{} posts do not fit in a `size` of {size}", posts.len());
            self.problems.add(element.at(), message);
        }
        let ties = element.all("ties").filter_map(|ties| self.ties(ties)).collect();
        self.rules.settlement = Some(Settlement { size, gap, posts, ties });
    }

    fn post(&mut self, element: &Element) -> Option<Post> {
        element.expect("stereotype as", "", &mut self.problems);
        let name = self.problems.keep(element.required("stereotype"))?;
        let stereotype = self.problems.keep(self.rules.stereotypes.resolve("stereotype", name))?;
        if self.rules.stereotypes[stereotype].is(TypeId::PLAYER) {
            self.problems.add(name.at(), format!("`{name}` is for players, who hold no post"));
        }
        let understudy_of = element.attribute("as").and_then(|id| {
            let found = self.problems.keep(self.rules.declared.resolve("character", id))?;
            let declared = &self.rules.declared[found];
            if !declared.is(TypeId::CHARACTER) || declared.is(TypeId::PLAYER) {
                self.problems.add(id.at(), format!("`{id}` is not one of the cast"));
            }
            Some(found)
        });
        Some(Post { stereotype, understudy_of })
    }

    fn ties(&mut self, element: &Element) -> Option<Ties> {
        element.expect("relation value count at-home for", "", &mut self.problems);
        let (audience, at_home) = (self.audience(element), self.flag(element, "at-home"));
        let count = element.attribute("count").map_or(Some((1, 1)), |text| self.counts(text));
        let name = self.problems.keep(element.required("relation"))?;
        let relation = self.problems.keep(self.rules.properties.resolve("relation", name))?;
        if self.rules.properties[relation].shape != Shape::Relation {
            self.problems.add(name.at(), format!("`{name}` is not a <relation>"));
            return None;
        }
        let text = self.problems.keep(element.required("value"))?;
        let read = |text: &Text| self.rules.read_value(relation, text, &self.rules);
        let Start::Between(least, most) =
            self.problems.keep(self.rules.read_plain(relation, text, read))?
        else {
            return None;
        };
        Some(Ties { audience, relation, value: (least, most), count: count?, at_home })
    }

    fn counts(&mut self, text: &Text) -> Option<(Value, Value)> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let ends = least.trim().parse().ok().zip(most.trim().parse().ok());
        let sound = ends.filter(|&(least, most)| 0 <= least && least <= most && most <= 64);
        if sound.is_none() {
            let form = "a whole number up to 64, or a range such as 1..3";
            self.problems.add(text.at(), format!("`count` is {form}, not `{text}`"));
        }
        sound
    }

    pub(in crate::rules) fn names(&mut self, element: &Element) {
        element.expect("name for replaces", "#text", &mut self.problems);
        let choices: Vec<_> = element.text.items().iter().map(Text::to_string).collect();
        if choices.is_empty() {
            self.problems.add(element.at(), "<names> needs some, with commas between them");
        }
        let audience = self.audience(element);
        self.rules.names.push(Names { audience, choices });
    }

    pub(in crate::rules) fn audience(&mut self, element: &Element) -> Audience {
        let names = element.attribute("for").map(Text::items).unwrap_or_default();
        let found = |name| self.problems.keep(self.rules.stereotypes.resolve("stereotype", name));
        Audience(names.iter().filter_map(found).collect())
    }
}
