//! Effects that make things come and go: `create`, `remove`, `gains`, `loses` and `leaves`.

use serde::{Deserialize, Serialize};

use super::lexer::Token;
use super::parser::Parser;
use super::{Assignment, Change, Expr, FactExpr, Kind};
use crate::rules::name::is_name;
use crate::rules::{EntityId, PropertyId, TypeId};
use crate::source::{Problem, folded};

/// What an effect does to an entity as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Create(TypeId),
    Remove,
    Gain(TypeId),
    Lose(TypeId),
    Leave,
}

impl Assignment {
    /// To a planner, an entity that is made comes alive and one that is removed dies. The other
    /// fates leave that fact as it is.
    fn of_fate(subject: Expr, fate: Fate) -> Self {
        let target = FactExpr::new(PropertyId::ALIVE, subject);
        let value = match fate {
            Fate::Create(_) => Expr::TRUE,
            Fate::Remove => Expr::Constant(0),
            _ => Expr::Fact(target.clone()),
        };
        Self { when: None, target, change: Change::Set, value, fate: Some(fate) }
    }

    pub fn creates(&self) -> bool {
        matches!(self.fate, Some(Fate::Create(_)))
    }

    /// Whether a plan can count on it.
    pub fn is_planned(&self) -> bool {
        matches!(self.fate, None | Some(Fate::Create(_) | Fate::Remove))
    }
}

impl<'a> Parser<'a> {
    /// An effect that begins with its verb. A name of the storyworld's own is never followed by
    /// another name, so it can be `create` or `remove` too.
    pub(super) fn coming_or_going(&mut self) -> Result<Option<Vec<Assignment>>, Problem> {
        let (verb, next) = (self.peek(), self.peek_second());
        if !is_name(next.text) || ["gains", "loses", "leaves"].iter().any(|it| next.is(it)) {
            Ok(None)
        } else if self.take("create") {
            self.creation(verb).map(|effect| Some(vec![effect]))
        } else if self.take("remove") {
            self.removal().map(Some)
        } else {
            Ok(None)
        }
    }

    /// `create TYPE as NAME at ENTITY`. The rest of the rule can use the name.
    fn creation(&mut self, verb: Token) -> Result<Assignment, Problem> {
        let (word, of) = self.type_of_its_own()?;
        let name = if self.take("as") { self.name("a name")? } else { word };
        let origin = match self.take("at") {
            true => self.operand(0, Kind::Entity(TypeId::THING))?,
            false => Expr::Slot(0),
        };
        if self.scope.find(name.text).is_some() {
            let (name, of) = (folded(name.text), word.text);
            let remedy = format!("call the new one something else, as in `create {of} as second`");
            return Err(self.problem(verb, format!("the name `{name}` is taken; {remedy}")));
        }
        let Some(unborn) = EntityId::unborn(of, self.scope.creations) else {
            let most = EntityId::MOST_UNBORN;
            return Err(self.problem(verb, format!("a rule creates at most {most} things")));
        };
        let made = Expr::Unborn(unborn, Box::new(origin));
        self.scope.creations += 1;
        self.scope.add_name(name.text, made.clone(), Kind::Entity(of));
        Ok(Assignment::of_fate(made, Fate::Create(of)))
    }

    /// It stops counting toward anyone's tally, which a planner must be told.
    fn removal(&mut self) -> Result<Vec<Assignment>, Problem> {
        let start = self.peek();
        let (subject, kind) = self.expression(0)?;
        let of = self.type_of_subject(start, kind)?;
        let rules = self.rules;
        let counted = rules.properties.iter().filter(|(link, row)| {
            rules.tallies_of(*link).next().is_some() && rules.may_overlap(row.owner, of)
        });
        let cleared = counted.map(|(link, _)| Assignment {
            when: None,
            target: FactExpr::new(link, subject.clone()),
            change: Change::Set,
            value: Expr::NOBODY,
            fate: None,
        });
        Ok(cleared.chain([Assignment::of_fate(subject.clone(), Fate::Remove)]).collect())
    }

    /// An effect whose subject has been read, if a verb follows it.
    pub(super) fn change_of_standing(
        &mut self,
        start: Token,
        (subject, kind): &(Expr, Kind),
    ) -> Result<Option<Assignment>, Problem> {
        let verb = self.peek();
        let fate = if self.take("leaves") {
            if self.rules.family(self.type_of_subject(start, *kind)?) == TypeId::PLACE {
                return Err(self.problem(start, "only a character or an object can leave"));
            }
            Fate::Leave
        } else if self.take("gains") || self.take("loses") {
            let (word, of) = self.type_of_its_own()?;
            if self.rules.family(of) == of {
                return Err(self.problem(word, format!("a `{}` stays one for good", word.text)));
            }
            self.require(start, *kind, Kind::Entity(of))?;
            if verb.is("gains") { Fate::Gain(of) } else { Fate::Lose(of) }
        } else {
            return Ok(None);
        };
        Ok(Some(Assignment::of_fate(subject.clone(), fate)))
    }

    fn type_of_subject(&self, at: Token, kind: Kind) -> Result<TypeId, Problem> {
        match kind {
            Kind::Entity(of) if of != TypeId::WORLD => Ok(of),
            _ => Err(self.problem(at, "this should be a character, a place or an object")),
        }
    }

    /// A type that the story, and not the game, gives out.
    fn type_of_its_own(&mut self) -> Result<(Token<'a>, TypeId), Problem> {
        let word = self.name("a type")?;
        let of =
            self.rules.types.lookup("type", word.text).map_err(|why| self.problem(word, why))?;
        let is_player = self.rules.lineage(of).any(|above| above == TypeId::PLAYER);
        if is_player || [TypeId::THING, TypeId::WORLD].contains(&of) {
            let message = "this should be a type of character, place or object, and no player";
            return Err(self.problem(word, message));
        }
        Ok((word, of))
    }
}
