//! What expressions can ask of a character's knowledge.

use super::account::{Detail, RoleTypes, merged};
use super::lexer::Token;
use super::parser::{Parser, Typed};
use super::{Expr, FactExpr, Kind, Slots, View};
use crate::rules::context::Context;
use crate::rules::{EntityId, Fact, Id, NewsId, PropertyId, Rules, Shape, Table, TypeId, Value};
use crate::source::{Element, Problem, Text, folded, unknown};

pub(super) const KNOWLEDGE_FUNCTIONS: [&str; 4] = ["believes", "heard", "knows", "recall"];

/// While a condition on an account is parsed, its readings have slots far above any rule's.
const SLOTS_FOR_AN_ACCOUNT: usize = 1 << 20;

/// A question about what a character knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recall {
    pub query: Query,
    /// The character, and then what the question takes from the rule round it.
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Query {
    /// Whether it holds a suitable account, and believes it.
    Believes(Accounts),
    /// The same, believed or not.
    Heard(Accounts),
    /// The first reading of the surest suitable account that it believes, and that gives one.
    Detail(Accounts),
    /// Whether it knows the second argument's property at first hand.
    Knows(PropertyId),
    /// The character itself, in a form that is never nobody.
    Knower,
}

/// Some accounts. The conditions' slots are the readings, and then the arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accounts {
    pub news: Vec<NewsId>,
    pub readings: Vec<Reading>,
    /// The second is dear, since it reads `disputed`.
    pub conditions: [Expr; 2],
}

/// Something about an account, or about how its holder stands to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Detail(Detail),
    Hour,
    Witness,
    Teller,
    Confidence,
    /// How many other witnesses contradict it.
    Disputed,
}

const READINGS: [(&str, Reading, Kind); 5] = [
    ("hour", Reading::Hour, Kind::Number),
    ("witness", Reading::Witness, THING),
    ("teller", Reading::Teller, Kind::Entity(TypeId::CHARACTER)),
    ("confidence", Reading::Confidence, Kind::Number),
    ("disputed", Reading::Disputed, Kind::Number),
];
const THING: Kind = Kind::Entity(TypeId::THING);

impl Rules {
    pub(crate) fn is_plain_and_private(&self, property: PropertyId) -> bool {
        let row = &self.properties[property];
        row.assumed.is_some() && row.shape == Shape::Plain
    }

    /// Whether a fact stands for what `toward` takes a plain property to be.
    #[inline]
    pub(crate) fn is_a_belief(&self, fact: Fact) -> bool {
        fact.toward != EntityId::NOBODY
            && matches!(self.properties[fact.property].shape, Shape::Plain)
    }
}

impl Recall {
    #[cold]
    pub fn answer(&self, view: &impl View, slots: &[Value]) -> Value {
        let arguments: Slots = self.arguments.iter().map(|it| it.value(view, slots)).collect();
        match self.query {
            Query::Knower => {
                EntityId::from_value(arguments[0]).some().unwrap_or(EntityId::WORLD).value()
            }
            _ => view.recall(&self.query, &arguments),
        }
    }
}

impl Expr {
    pub fn recall(query: Query, arguments: Vec<Self>) -> Self {
        Self::Recall(Box::new(Recall { query, arguments }))
    }

    /// Moves each part that owes nothing to an account into `arguments`, to be worked out once.
    fn close_over(
        &mut self,
        own: &std::ops::Range<usize>,
        is_local: &impl Fn(&Self) -> bool,
        arguments: &mut Vec<Self>,
    ) {
        match self {
            Self::Constant(_) => {}
            Self::Slot(slot) if own.contains(slot) => *slot -= own.start,
            _ if self.has_part(is_local) => {
                // The world is never told to keep the list that a tie would read.
                if let Self::Group(group) = self {
                    group.tie = None;
                }
                self.parts_mut().iter_mut().for_each(|it| it.close_over(own, is_local, arguments));
            }
            _ => arguments.push(std::mem::replace(self, Self::Slot(own.len() + arguments.len()))),
        }
    }
}

impl Parser<'_> {
    /// One of the [`KNOWLEDGE_FUNCTIONS`] and its opening bracket have been read.
    pub(super) fn knowledge_call(&mut self, name: Token, function: &str) -> Result<Typed, Problem> {
        let who = self.operand(0, Kind::Entity(TypeId::CHARACTER))?;
        self.expect(",", "`,` and what is known, as in `believes(self, theft)`")?;
        let (next, after) = (self.peek(), self.peek_second());
        let is_news =
            self.rules.knowledge.news.find(next.text).is_some() && (after.is(",") || after.is(")"));
        let typed = match function {
            "knows" => self.known_fact(who),
            "believes" if !is_news && !after.is(",") && !after.is(")") => self.as_believed_by(who),
            _ => {
                let depth = self.scope.accounts.len();
                let read = self.accounts(who, function);
                self.scope.accounts.truncate(depth);
                read
            }
        }?;
        self.expect(")", "`)`")?;
        match ["=", "+=", "-="].iter().any(|it| self.peek().is(it)) && function == "believes" {
            true => Err(self.problem(
                name,
                "an effect cannot change a belief; use <tells>, or `==` to compare",
            )),
            false => Ok(typed),
        }
    }

    fn known_fact(&mut self, who: Expr) -> Result<Typed, Problem> {
        let start = self.peek();
        let mistake = self.problem(
            start,
            "`knows` takes one private property, as in `knows(self, chest.locked)`",
        );
        let rules = self.rules;
        match self.expression(0)?.0 {
            Expr::Fact(FactExpr { property, ends }) if rules.is_plain_and_private(property) => {
                let [subject, _] = *ends;
                Ok((Expr::recall(Query::Knows(property), vec![who, subject]), Kind::Flag))
            }
            _ => Err(mistake),
        }
    }

    /// An expression with each private fact in it as someone takes it to be.
    fn as_believed_by(&mut self, who: Expr) -> Result<Typed, Problem> {
        fn lend(expr: &mut Expr, knower: &Expr, rules: &Rules) -> Result<(), &'static str> {
            expr.parts_mut().iter_mut().try_for_each(|it| lend(it, knower, rules))?;
            match expr {
                Expr::Recall(_) => Err("this reads a belief about a belief; one level is the most"),
                Expr::Fact(fact) if rules.is_plain_and_private(fact.property) => {
                    fact.ends[1].clone_from(knower);
                    Ok(())
                }
                Expr::Fact(fact) if rules.properties[fact.property].assumed.is_some() => {
                    Err("`believes` cannot read a private relation; use a flag, a number or a link")
                }
                _ => Ok(()),
            }
        }
        let start = self.peek();
        let (mut expr, kind) = self.expression(0)?;
        let knower = Expr::recall(Query::Knower, vec![who]);
        lend(&mut expr, &knower, self.rules).map_err(|why| self.problem(start, why))?;
        Ok((expr, kind))
    }

    /// `NEWS`, or `NEWS.PART` for `recall`, and perhaps a condition on the account.
    fn accounts(&mut self, who: Expr, function: &str) -> Result<Typed, Problem> {
        let (name, known) = (self.name("a kind of news")?, &self.rules.knowledge.news);
        let news =
            known[known.lookup("news", name.text).map_err(|why| self.problem(name, why))?].clone();
        self.scope.accounts.push((folded(name.text), Vec::new()));
        let kind = match function {
            "recall" => {
                let example = format!("`.` and a part, as in `{}.place`", name.text);
                self.expect(".", &example)
                    .and_then(|()| self.reading(self.scope.accounts.len() - 1))?
                    .1
            }
            _ => Kind::Flag,
        };
        let written = if self.take(",") { self.operand(0, Kind::Flag)? } else { Expr::TRUE };
        let first = SLOTS_FOR_AN_ACCOUNT * self.scope.accounts.len();
        let readings = self.scope.accounts.pop().map(|(_, readings)| readings).unwrap_or_default();
        let own = first..first + readings.len();
        // A group within the condition must keep its members.
        let is_local = |part: &Expr| match part {
            Expr::Slot(slot) => own.contains(slot),
            Expr::Member(_) => self.scope.names.iter().all(|(_, (outer, _))| outer != part),
            _ => false,
        };
        let disputed = readings
            .iter()
            .position(|it| *it == Reading::Disputed)
            .map(|it| Expr::Slot(first + it));
        let (dear, cheap): (Vec<_>, Vec<_>) = (written.conjuncts().into_iter().cloned())
            .partition(|it| it.has_part(|part| Some(part) == disputed.as_ref()));
        let (mut conditions, mut arguments) = ([cheap, dear].map(Expr::all), vec![who]);
        conditions.iter_mut().for_each(|it| it.close_over(&own, &is_local, &mut arguments));
        let accounts = Accounts { news, readings, conditions };
        let query = match function {
            "believes" => Query::Believes(accounts),
            "heard" => Query::Heard(accounts),
            _ => Query::Detail(accounts),
        };
        Ok((Expr::recall(query, arguments), kind))
    }

    /// `NEWS.PART` within a condition on such an account, once its name has been read.
    pub(super) fn account_part(&mut self, name: &str) -> Option<Result<Typed, Problem>> {
        let depth = self.scope.accounts.iter().rposition(|(it, _)| it == name)?;
        self.take(".").then(|| self.reading(depth))
    }

    fn reading(&mut self, depth: usize) -> Result<Typed, Problem> {
        let (name, roles) = (self.name("a part, such as `actor`")?, &self.rules.knowledge.roles);
        let details =
            || Detail::all(roles).map(|(name, it, kind)| (name, Reading::Detail(it), kind));
        let all = || READINGS.into_iter().chain(details());
        let lost = || self.problem(name, unknown("part", name.text, all().map(|(it, ..)| it)));
        let (_, reading, kind) =
            all().find(|(it, ..)| *it == folded(name.text)).ok_or_else(lost)?;
        let readings = &mut self.scope.accounts[depth].1;
        let index = readings.iter().position(|it| *it == reading).unwrap_or(readings.len());
        readings.extend((index == readings.len()).then_some(reading));
        Ok((Expr::Slot(SLOTS_FOR_AN_ACCOUNT * (depth + 1) + index), kind))
    }
}

/// What is known of the news before it is compiled, since actions can speak of it.
#[derive(Debug, Default)]
pub(crate) struct Knowledge {
    /// The news of each name and tag.
    pub news: Table<usize, Vec<NewsId>>,
    /// The roles of all actions.
    pub roles: RoleTypes,
    /// Whether any rule may ask what someone knows. If none does, nothing is kept for the purpose.
    pub is_read: bool,
    /// The private properties that plans can tell of.
    pub told: Vec<PropertyId>,
    /// Whether any trace is found at a glance, so that looking about must go through them.
    pub has_plain_traces: bool,
}

pub(in crate::rules) fn declare(cx: &mut Context, declarations: &[Element]) {
    let of = |kind: &'static str| declarations.iter().filter(move |it| it.is(kind));
    let is_read = of("inference").next().is_some() || declarations.iter().any(asks_of_knowledge);
    let mut known = Knowledge { is_read, ..Knowledge::default() };
    for (index, news) in of("news").enumerate() {
        let tags = news.attribute("tags").map(Text::items).unwrap_or_default();
        for name in tags.iter().chain(news.attribute("name")).map(|it| folded(it)) {
            let row = known.news.find(&name).unwrap_or_else(|| known.news.push(&name, Vec::new()));
            known.news[row].push(NewsId::from_index(index));
        }
    }
    let role = |role: &Element| {
        let usual = if role.attribute("is").is_some() { TypeId::THING } else { TypeId::CHARACTER };
        let of = role.attribute("type").and_then(|name| cx.rules.types.find(name));
        Some((role.lower_case("name")?, of.unwrap_or(usual)))
    };
    let roles: Vec<_> = of("action").flat_map(|it| it.all("role")).filter_map(role).collect();
    known.roles = merged(roles.iter().map(|(name, of)| (&name[..], *of)));
    cx.rules.knowledge = known;
}

/// It errs toward yes, as for a line that happens to say "knows (".
fn asks_of_knowledge(element: &Element) -> bool {
    let calls = |text: &Text| {
        text.match_indices('(').any(|(at, _)| {
            let word =
                text[..at].trim_end().rsplit(|it: char| !it.is_alphanumeric() && it != '_').next();
            word.is_some_and(|word| {
                KNOWLEDGE_FUNCTIONS.iter().any(|it| it.eq_ignore_ascii_case(word))
            })
        })
    };
    calls(&element.text)
        || element.attributes.iter().any(|(_, value)| calls(value))
        || element.children.iter().any(asks_of_knowledge)
}
