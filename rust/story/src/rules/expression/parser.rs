//! Parses expressions and effects, checking names and kinds on the way.

use wagtongue_plan::{Binary, Unary};

use super::lexer::{MOST_TOKENS, Token, tokens};
use super::{Assignment, Change, Expr, FactExpr, Kind, Scope, slips};
use crate::rules::name::is_name;
use crate::rules::{Rules, Shape, TypeId, Words, parse_number, parse_time};
use crate::source::{Problem, Text, unknown};

pub(super) type Typed = (Expr, Kind);

const MOST_DEPTH: usize = 64;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

/// Each operator with how tightly it binds.
const OPERATORS: [(&str, Binary, u8); 15] = [
    ("or", Binary::Or, 1),
    ("||", Binary::Or, 1),
    ("and", Binary::And, 2),
    ("&&", Binary::And, 2),
    ("==", Binary::Equal, COMPARISON),
    ("!=", Binary::NotEqual, COMPARISON),
    ("<", Binary::Less, COMPARISON),
    ("<=", Binary::AtMost, COMPARISON),
    (">", Binary::Greater, COMPARISON),
    (">=", Binary::AtLeast, COMPARISON),
    ("+", Binary::Add, 5),
    ("-", Binary::Subtract, 5),
    ("*", Binary::Multiply, 6),
    ("/", Binary::Divide, 6),
    ("%", Binary::Remainder, 6),
];

pub(super) struct Parser<'a> {
    pub rules: &'a Rules,
    pub scope: &'a mut Scope,
    text: &'a Text,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(rules: &'a Rules, scope: &'a mut Scope, text: &'a Text) -> Result<Self, Problem> {
        Ok(Self { rules, scope, text, tokens: tokens(text)?, next: 0, depth: 0 })
    }

    /// The whole text, as one expression.
    pub fn whole(mut self, wanted: Option<Kind>) -> Result<Typed, Problem> {
        self.only_expression(wanted).map_err(|problem| self.blame_slip(problem))
    }

    /// The whole text, as effects with `;` between them.
    pub fn assignments(mut self) -> Result<Vec<Assignment>, Problem> {
        self.only_assignments().map_err(|problem| self.blame_slip(problem))
    }

    fn blame_slip(&self, problem: Problem) -> Problem {
        let slip = slips::cause(&self.tokens, self.next);
        slip.map_or(problem, |(offset, why)| Problem::new(self.text.position(offset), why))
    }

    fn only_expression(&mut self, wanted: Option<Kind>) -> Result<Typed, Problem> {
        let start = self.peek();
        let (expr, kind) = self.expression(0)?;
        if self.text[self.peek().offset..].starts_with("=!") {
            return Err(self.problem(self.peek(), "`=!` is not an operator; write `!=`"));
        }
        if self.peek().is("=") {
            return Err(self.problem(self.peek(), "`=` changes a value; to compare, write `==`"));
        }
        self.expect("", "an operator such as `and`")?;
        self.require(start, kind, wanted.unwrap_or(kind))?;
        Ok((self.within_size(start, expr)?, kind))
    }

    pub(super) fn only_assignments(&mut self) -> Result<Vec<Assignment>, Problem> {
        let mut assignments = self.effect()?;
        while self.take(";") && !self.peek().is("") {
            assignments.extend(self.effect()?);
        }
        self.expect("", "`;` between effects")?;
        Ok(assignments)
    }

    fn effect(&mut self) -> Result<Vec<Assignment>, Problem> {
        if let Some(effects) = self.effects_for_each()? {
            return Ok(effects);
        }
        if let Some(effects) = self.coming_or_going()? {
            return Ok(effects);
        }
        let start = self.peek();
        let subject = self.postfix()?;
        match self.change_of_standing(start, &subject)? {
            Some(effect) => Ok(vec![effect]),
            None => Ok(vec![self.assignment(start, subject)?]),
        }
    }

    fn assignment(&mut self, start: Token, subject: Typed) -> Result<Assignment, Problem> {
        let (Expr::Fact(target), kind) = subject else {
            return Err(self.problem(start, "an effect changes a property, as in `actor.x += 1`"));
        };
        let property = &self.rules.properties[target.property];
        if let Shape::Tally { link, .. } = property.shape {
            let link = self.rules.properties.name(link);
            return Err(
                self.problem(start, format!("a tally only counts; change `{link}` instead"))
            );
        }
        let operator = self.advance();
        let sign = self.peek();
        if operator.is("=")
            && (sign.is("-") || sign.is("+"))
            && self.text[operator.offset..].starts_with(&format!("={} ", sign.text))
        {
            return Err(self.problem(operator, format!("did you mean `{}=`?", sign.text)));
        }
        let change = match operator.text {
            "=" => Change::Set,
            "==" => return Err(self.problem(operator, "`==` compares; to set a value, write `=`")),
            "+=" if kind == Kind::Number => Change::Add,
            "-=" if kind == Kind::Number => Change::Subtract,
            _ if kind == Kind::Number => return Err(self.unexpected(operator, "`=`, `+=` or `-=`")),
            _ => return Err(self.unexpected(operator, "`=`")),
        };
        let value = match self.operand(0, kind)? {
            Expr::Constant(amount) if property.whole && Unary::Floor.apply(amount) != amount => {
                return Err(self.problem(start, "this takes whole numbers only"));
            }
            value if property.whole => Expr::unary(change.rounding(), value),
            value => value,
        };
        let value = self.within_size(start, value)?;
        Ok(Assignment { when: None, target, change, value, fate: None })
    }

    pub fn operand(&mut self, tighter_than: u8, wanted: Kind) -> Result<Expr, Problem> {
        let start = self.peek();
        let (expr, kind) = self.expression(tighter_than)?;
        self.require(start, kind, wanted).map(|()| expr)
    }

    pub fn expression(&mut self, tighter_than: u8) -> Result<Typed, Problem> {
        let start = self.peek();
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(self.problem(start, format!("the expression nests over {MOST_DEPTH} deep")));
        }
        let (mut left, mut has_compared) = (self.prefix()?, false);
        while let Some(&(_, operator, binding)) = OPERATORS
            .iter()
            .find(|(symbol, _, binding)| self.peek().is(symbol) && *binding > tighter_than)
        {
            let symbol = self.advance();
            let (operands, result) = match operator {
                Binary::And | Binary::Or => (Kind::Flag, Kind::Flag),
                Binary::Equal | Binary::NotEqual => (left.1, Kind::Flag),
                _ if binding == COMPARISON && matches!(left.1, Kind::Words(_)) => {
                    (left.1, Kind::Flag)
                }
                _ if binding == COMPARISON => (Kind::Number, Kind::Flag),
                _ => (Kind::Number, Kind::Number),
            };
            if has_compared && binding == COMPARISON && operands == Kind::Number {
                return Err(self.problem(symbol, "comparisons do not chain; join two with `and`"));
            }
            has_compared = binding == COMPARISON;
            self.require(start, left.1, operands)?;
            let right = self.operand(binding, operands)?;
            if operator.divides() && right == Expr::Constant(0) {
                return Err(self.problem(symbol, "this divides by zero"));
            }
            left = (Expr::binary(operator, left.0, right), result);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn prefix(&mut self) -> Result<Typed, Problem> {
        if self.take("not") || self.take("!") {
            return Ok((Expr::unary(Unary::Not, self.operand(NOT, Kind::Flag)?), Kind::Flag));
        }
        if self.take("-") {
            return Ok((
                Expr::unary(Unary::Negate, self.operand(SIGN, Kind::Number)?),
                Kind::Number,
            ));
        }
        let start = self.peek();
        let (expr, kind) = self.postfix()?;
        if !self.take("is") {
            return Ok((expr, kind));
        }
        let negated = self.take("not");
        let name = self.name("a type")?;
        let of =
            self.rules.types.lookup("type", name.text).map_err(|why| self.problem(name, why))?;
        self.require(start, kind, Kind::Entity(of))?;
        let test = Expr::Is(Box::new(expr), of);
        Ok((if negated { Expr::unary(Unary::Not, test) } else { test }, Kind::Flag))
    }

    fn postfix(&mut self) -> Result<Typed, Problem> {
        let start = self.peek();
        let mut typed = self.primary()?;
        while self.peek().is(".") {
            let subject = &self.text[start.offset..self.advance().offset];
            let name = self.name("a property")?;
            let Kind::Entity(of) = typed.1 else {
                return Err(self.problem(name, format!("`{subject}` has no properties")));
            };
            typed = self.property(typed.0, of, subject, name)?;
        }
        Ok(typed)
    }

    fn property(
        &self,
        expr: Expr,
        of: TypeId,
        subject: &str,
        name: Token,
    ) -> Result<Typed, Problem> {
        let properties = &self.rules.properties;
        let fits = |id| self.rules.may_overlap(properties[id].owner, of);
        let message = match properties.find(name.text) {
            Some(id) if properties[id].shape == Shape::Relation => {
                format!("`{0}` is a relation; write `{0}({subject}, other)`", name.text)
            }
            Some(id) if fits(id) => {
                return Ok((Expr::Fact(FactExpr::new(id, expr)), properties[id].kind));
            }
            Some(id) => {
                let (owner, of) =
                    (self.rules.types.name(properties[id].owner), self.rules.types.name(of));
                let remedy = if of == "world" { "; declare it with of=\"world\"" } else { "" };
                format!(
                    "`{}` belongs to type `{owner}`, but `{subject}` has type `{of}`{remedy}",
                    name.text
                )
            }
            None => {
                let choices = properties.iter().filter(|(id, _)| fits(*id));
                let message =
                    unknown("property", name.text, choices.map(|(id, _)| properties.name(id)));
                let quoted = format!("`{}`", name.text);
                message.replacen(&quoted, &format!("{quoted} on `{subject}`"), 1)
            }
        };
        Err(self.problem(name, message))
    }

    fn primary(&mut self) -> Result<Typed, Problem> {
        if self.take("(") {
            let inner = self.expression(0)?;
            return self.expect(")", "`)`").map(|()| inner);
        }
        if self.peek().is_number() {
            let number = self.advance();
            let read = if number.text.contains(':') { parse_time } else { parse_number };
            let value = read(number.text).map_err(|why| self.problem(number, why))?;
            return Ok((Expr::Constant(value), Kind::Number));
        }
        let name = self.name("a value")?;
        if self.take("(") { self.call(name) } else { self.named(name) }
    }

    pub fn name(&mut self, what: &str) -> Result<Token<'a>, Problem> {
        let token = self.advance();
        if is_name(token.text) { Ok(token) } else { Err(self.unexpected(token, what)) }
    }

    pub fn require(&self, at: Token, found: Kind, wanted: Kind) -> Result<(), Problem> {
        let describe = |kind| match kind {
            Kind::Flag => "true or false".to_owned(),
            Kind::Number => "a number".to_owned(),
            Kind::Words(Words::Weekday(_)) => "a weekday".to_owned(),
            Kind::Words(Words::Season(_)) => "a season".to_owned(),
            Kind::Words(Words::Time) => "a time".to_owned(),
            Kind::Entity(of) => format!("of type `{}`", self.rules.types.name(of)),
        };
        match (found, wanted) {
            (Kind::Entity(a), Kind::Entity(b)) if self.rules.may_overlap(a, b) => Ok(()),
            (Kind::Words(_), Kind::Number) | (Kind::Number, Kind::Words(_)) => Ok(()),
            _ if found == wanted => Ok(()),
            _ => {
                let (found, wanted) = (describe(found), describe(wanted));
                Err(self.problem(at, format!("this is {found}, but it should be {wanted}")))
            }
        }
    }

    pub fn within_size(&self, at: Token, expr: Expr) -> Result<Expr, Problem> {
        let too_large = || format!("written out, this has over {MOST_TOKENS} parts; simplify it");
        if expr.size() <= MOST_TOKENS { Ok(expr) } else { Err(self.problem(at, too_large())) }
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    pub fn peek_second(&self) -> Token<'a> {
        self.tokens[(self.next + 1).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next = (self.next + 1).min(self.tokens.len() - 1);
        token
    }

    pub fn take(&mut self, text: &str) -> bool {
        self.peek().is(text) && self.advance().is(text)
    }

    pub fn expect(&mut self, text: &str, what: &str) -> Result<(), Problem> {
        if self.take(text) { Ok(()) } else { Err(self.unexpected(self.peek(), what)) }
    }

    fn unexpected(&self, token: Token, wanted: &str) -> Problem {
        let before = self.tokens.iter().rfind(|before| before.offset < token.offset);
        match token.text {
            _ if before.is_some_and(|before| before.is("%")) => {
                self.problem(token, "`%` gives a remainder; for 50%, write 0.5")
            }
            "" => self.problem(token, format!("expected {wanted}, but the expression ends")),
            found => self.problem(token, format!("expected {wanted}, but found `{found}`")),
        }
    }

    pub fn problem(&self, at: Token, message: impl Into<String>) -> Problem {
        Problem::new(self.text.position(at.offset), message)
    }
}
