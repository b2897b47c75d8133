//! Gives meaning to the names in an expression: values, functions, relations and definitions.

use wagtongue_plan::{Binary, Unary};

use super::group::GROUP_FUNCTIONS;
use super::knowledge::KNOWLEDGE_FUNCTIONS;
use super::lexer::Token;
use super::parser::{Parser, Typed};
use super::{Expr, FactExpr, Kind};
use crate::rules::{PropertyId, Shape, TypeId, Words};
use crate::source::{Problem, folded, unknown};

const FUNCTIONS: [&str; 9] =
    ["abs", "clamp", "distance", "floor", "if", "max", "min", "now", "whim"];
const THING: Kind = Kind::Entity(TypeId::THING);

/// A named expression. Each use of it is written out in full, so planners see through it.
#[derive(Debug)]
pub(crate) struct Define {
    pub parameters: Vec<Kind>,
    pub body: Typed,
}

pub(crate) fn is_function(name: &str) -> bool {
    FUNCTIONS.contains(&name)
}

/// Whether the hour is from one time up to another, which may be on the next day.
fn during(from: Expr, to: Expr) -> Expr {
    let (is_after, is_before) = (
        Expr::binary(Binary::AtLeast, Expr::Hour, from.clone()),
        Expr::binary(Binary::Less, Expr::Hour, to.clone()),
    );
    let either = Expr::binary(Binary::Or, is_after.clone(), is_before.clone());
    let both = Expr::binary(Binary::And, is_after, is_before);
    Expr::If(Box::new([Expr::binary(Binary::AtMost, from, to), both, either]))
}

impl Parser<'_> {
    /// A name with no brackets after it.
    pub(super) fn named(&mut self, name: Token) -> Result<Typed, Problem> {
        let lower = folded(name.text);
        if let Some(part) = self.account_part(&lower) {
            return part;
        }
        match lower.as_str() {
            "true" => return Ok((Expr::TRUE, Kind::Flag)),
            "false" => return Ok((Expr::Constant(0), Kind::Flag)),
            "nobody" => return Ok((Expr::NOBODY, THING)),
            "hour" => return Ok((Expr::Hour, Kind::Number)),
            "day" => return Ok((Expr::Day, Kind::Number)),
            "time" => return Ok((Expr::Time, Kind::Number)),
            _ => {}
        }
        let rules = self.rules;
        let is_constant = |index: &usize| rules.defines[*index].parameters.is_empty();
        let constant =
            || rules.defines.find(&lower).filter(is_constant).map(|it| &rules.defines[it].body);
        if let Some(typed) = self.scope.find(&lower).or_else(constant) {
            return Ok(typed.clone());
        }
        if let Some(id) = rules.declared.find(&lower) {
            let named =
                if rules.has_counterparts { Expr::Local(id) } else { Expr::Constant(id.value()) };
            return Ok((named, Kind::Entity(rules.declared[id].family)));
        }
        let in_scope = || self.scope.names.iter().map(|(name, _)| name.as_str());
        if let (Some(id), Some(first)) = (rules.properties.find(&lower), in_scope().next()) {
            let first = if rules.properties[id].owner == TypeId::WORLD { "world" } else { first };
            let message = format!("`{lower}` is a property; say whose, as in `{first}.{lower}`");
            return Err(self.problem(name, message));
        }
        let constants = (0..rules.defines.count()).filter(is_constant);
        let choices = in_scope().filter(|name| !name.is_empty());
        let choices = choices.chain(["hour", "day", "time", "nobody", "true", "false"]);
        let choices = choices.chain(constants.map(|index| rules.defines.name(index)));
        Err(self.problem(name, unknown("name", name.text, choices.chain(rules.declared.names()))))
    }

    /// A name and its opening bracket have been read.
    pub(super) fn call(&mut self, name: Token) -> Result<Typed, Problem> {
        const NUMBER: Kind = Kind::Number;
        let number = |expr| Ok((expr, NUMBER));
        match folded(name.text).as_str() {
            "abs" => number(Expr::unary(Unary::Abs, self.last(NUMBER)?)),
            "floor" => number(Expr::unary(Unary::Floor, self.last(NUMBER)?)),
            "min" => number(Expr::binary(Binary::Min, self.more(NUMBER)?, self.last(NUMBER)?)),
            "max" => number(Expr::binary(Binary::Max, self.more(NUMBER)?, self.last(NUMBER)?)),
            "clamp" => {
                let raised = Expr::binary(Binary::Max, self.more(NUMBER)?, self.more(NUMBER)?);
                number(Expr::binary(Binary::Min, raised, self.last(NUMBER)?))
            }
            "distance" => number(Expr::Distance(Box::new([self.more(THING)?, self.last(THING)?]))),
            "whim" => {
                let (about, _) = self.expression(0)?;
                self.expect(")", "`)`").and(number(Expr::Whim(Box::new(about))))
            }
            "if" => {
                let test = self.more(Kind::Flag)?;
                let (yes, kind) = self.expression(0)?;
                self.expect(",", "`,` and another argument")?;
                Ok((Expr::If(Box::new([test, yes, self.last(kind)?])), kind))
            }
            "now" => self.freeze(name),
            "exists" if !self.is_declared("exists") => {
                Ok((Expr::Fact(FactExpr::new(PropertyId::ALIVE, self.last(THING)?)), Kind::Flag))
            }
            "during" if !self.is_declared("during") => {
                Ok((during(self.more(NUMBER)?, self.last(NUMBER)?), Kind::Flag))
            }
            "clock" if !self.is_declared("clock") => {
                Ok((self.last(NUMBER)?, Kind::Words(Words::Time)))
            }
            "done" if !self.is_declared("done") => self.quest_done(),
            group if GROUP_FUNCTIONS.contains(&group) && !self.is_declared(group) => {
                self.group_call(group)
            }
            other if KNOWLEDGE_FUNCTIONS.contains(&other) && !self.is_declared(other) => {
                self.knowledge_call(name, other)
            }
            other => self.declared_call(name, other),
        }
    }

    /// `done(who, quest)`, which reads the flag that the quest sets.
    fn quest_done(&mut self) -> Result<Typed, Problem> {
        let who = self.more(Kind::Entity(TypeId::CHARACTER))?;
        let quest = self.name("the name of a quest")?;
        let flags = &self.rules.quest_flags;
        let flag = flags
            .find(quest.text)
            .ok_or_else(|| self.problem(quest, unknown("quest", quest.text, flags.names())))?;
        let unasked = || {
            let message =
                format!("no rule asks whether `{}` is done, so use `get_quest_state`", quest.text);
            self.problem(quest, message)
        };
        let done = Expr::Fact(FactExpr::new(flags[flag].ok_or_else(unasked)?, who));
        self.expect(")", "`)`").map(|()| (done, Kind::Flag))
    }

    /// A storyworld's own function wins over one that the engine has gained since.
    fn is_declared(&self, name: &str) -> bool {
        let property = self.rules.properties.find(name).map(|id| &self.rules.properties[id]);
        self.rules.defines.find(name).is_some()
            || property.is_some_and(|it| it.shape == Shape::Relation)
    }

    fn freeze(&mut self, name: Token) -> Result<Typed, Problem> {
        // Taking the list away keeps one `now` from nesting in another.
        let Some(mut frozen) = self.scope.frozen.take() else {
            let message = "`now` belongs in a goal's <wants> or a quest's <let>, and does not nest";
            return Err(self.problem(name, message));
        };
        let inner = self.expression(0);
        if let Ok(typed) = &inner {
            frozen.push(typed.clone());
        }
        self.scope.frozen = Some(frozen);
        let kind = inner?.1;
        let slot = self.scope.add_slot("", kind);
        self.expect(")", "`)`").map(|()| (Expr::Slot(slot), kind))
    }

    fn declared_call(&mut self, name: Token, lower: &str) -> Result<Typed, Problem> {
        let rules = self.rules;
        let is_relation = |id: &PropertyId| rules.properties[*id].shape == Shape::Relation;
        if let Some(property) = rules.properties.find(lower).filter(is_relation) {
            let row = &rules.properties[property];
            let ends = Box::new([self.more(Kind::Entity(row.owner))?, self.last(THING)?]);
            return Ok((Expr::Fact(FactExpr { property, ends }), row.kind));
        }
        let takes_arguments = |index: &usize| !rules.defines[*index].parameters.is_empty();
        let Some(index) = rules.defines.find(lower).filter(takes_arguments) else {
            let relations = rules.properties.iter().map(|(id, _)| id).filter(is_relation);
            let defines = (0..rules.defines.count()).filter(takes_arguments);
            let choices = relations.map(|id| rules.properties.name(id));
            let choices = choices
                .chain(defines.map(|index| rules.defines.name(index)))
                .chain(FUNCTIONS)
                .chain(GROUP_FUNCTIONS)
                .chain(["clock", "done", "during", "exists"])
                .chain(KNOWLEDGE_FUNCTIONS);
            return Err(self.problem(name, unknown("function", name.text, choices)));
        };
        let define = &rules.defines[index];
        let mut arguments = Vec::new();
        for (index, &kind) in define.parameters.iter().enumerate() {
            let is_last = index + 1 == define.parameters.len();
            let argument = if is_last { self.last(kind)? } else { self.more(kind)? };
            arguments.push(self.within_size(name, argument)?);
        }
        let (mut body, kind) = define.body.clone();
        body.fill_slots(&arguments);
        Ok((self.within_size(name, body)?, kind))
    }

    fn more(&mut self, kind: Kind) -> Result<Expr, Problem> {
        let argument = self.operand(0, kind)?;
        self.expect(",", "`,` and another argument").map(|()| argument)
    }

    fn last(&mut self, kind: Kind) -> Result<Expr, Problem> {
        let argument = self.operand(0, kind)?;
        self.expect(")", "`)`").map(|()| argument)
    }
}
