//! Atoms, conjunctions and numbers, as actions, starts and goals all write them.

use super::Reading;
use super::syntax::{Form, Node};
use super::unsupported::{refusal, stranger};
use super::vocabulary::{Either, Names, Vocabulary};
use crate::Cost;

const DEAREST: Cost = 1_000_000_000;

#[derive(Clone, Copy)]
pub enum Term {
    Object(usize),
    Parameter(usize),
}

/// A predicate or a function, with its arguments.
pub struct Atom {
    pub symbol: usize,
    pub terms: Vec<Term>,
}

/// An atom with objects for all its arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GroundAtom {
    pub symbol: usize,
    pub objects: Vec<usize>,
}

impl Term {
    pub fn object(self, arguments: &[usize]) -> usize {
        match self {
            Self::Object(object) => object,
            Self::Parameter(parameter) => arguments[parameter],
        }
    }
}

impl Atom {
    pub fn ground(&self, arguments: &[usize]) -> GroundAtom {
        let objects = self.terms.iter().map(|term| term.object(arguments)).collect();
        GroundAtom { symbol: self.symbol, objects }
    }
}

/// A precondition or a goal.
#[derive(Default)]
pub struct Conjunction {
    pub positive: Vec<Atom>,
    pub negative: Vec<Atom>,
    /// Pairs of terms, and whether they must be the same or different.
    pub equalities: Vec<([Term; 2], bool)>,
}

impl Conjunction {
    pub fn equalities_hold(&self, arguments: &[usize]) -> bool {
        self.equalities.iter().all(|([left, right], same)| {
            (left.object(arguments) == right.object(arguments)) == *same
        })
    }
}

/// The names that may be used at some place in a file.
pub struct Scope<'names> {
    pub vocabulary: &'names Vocabulary,
    pub parameters: &'names Names<Either>,
}

impl Scope<'_> {
    pub fn condition(&self, node: &Node) -> Reading<Conjunction> {
        let mut conjunction = Conjunction::default();
        self.add_condition(node, true, &mut conjunction)?;
        Ok(conjunction)
    }

    fn add_condition(&self, node: &Node, holds: bool, into: &mut Conjunction) -> Reading<()> {
        if holds && node.is_empty_list() {
            return Ok(());
        }
        let form = node.form("a condition such as `(at ?x ?y)`")?;
        match form.head {
            "and" if holds || form.rest.len() == 1 => {
                super::together(
                    form.rest.iter().map(|part| self.add_condition(part, holds, into)),
                )?;
            }
            "and" => {
                return Err(refusal(form.at, "`and` inside `not`", ":disjunctive-preconditions"));
            }
            "not" => {
                self.add_condition(&form.exactly::<1>("(not (at ?x ?y))")?[0], !holds, into)?
            }
            "=" => {
                let [left, right] = form.exactly("(= ?x ?y)")?;
                if left.as_word().is_none() || right.as_word().is_none() {
                    return Err(refusal(form.at, "`=` on a function", ":numeric-fluents"));
                }
                into.equalities.push(([self.term(left)?, self.term(right)?], holds));
            }
            _ if holds => into.positive.push(self.predicate(form)?),
            _ => into.negative.push(self.predicate(form)?),
        }
        Ok(())
    }

    pub fn predicate(&self, form: Form) -> Reading<Atom> {
        self.atom(form, &self.vocabulary.predicates)
    }

    pub fn function(&self, form: Form) -> Reading<Atom> {
        self.atom(form, &self.vocabulary.functions)
    }

    fn atom(&self, form: Form, symbols: &Names<Names<Either>>) -> Reading<Atom> {
        let unknown = || stranger(form, symbols.noun(), symbols.names());
        let symbol = symbols.number(form.head).ok_or_else(unknown)?;
        let slots = &symbols[symbol];
        if form.rest.len() != slots.count() {
            let example: Vec<_> = [form.head].into_iter().chain(slots.names()).collect();
            let (example, given) = (example.join(" "), form.rest.len());
            return Err(form
                .at
                .mistake(format!("wrong number of arguments ({given}); write `({example})`")));
        }
        let argument = |(slot, node): (usize, &Node)| {
            let (term, wanted, vocabulary) = (self.term(node)?, &slots[slot], self.vocabulary);
            let (name, types, fits) = match term {
                Term::Object(object) => {
                    let types = &vocabulary.objects[object];
                    (vocabulary.objects.name(object), types, vocabulary.fits(types, wanted))
                }
                Term::Parameter(parameter) => {
                    let types = &self.parameters[parameter];
                    (self.parameters.name(parameter), types, vocabulary.overlap(types, wanted))
                }
            };
            fits.then_some(term).ok_or_else(|| {
                let (has, wanted) = (vocabulary.describe(types), vocabulary.describe(wanted));
                node.at.mistake(format!(
                    "`{name}` has the type {has}, but `{}` wants {wanted} here",
                    form.head
                ))
            })
        };
        Ok(Atom {
            symbol,
            terms: form.rest.iter().enumerate().map(argument).collect::<Reading<_>>()?,
        })
    }

    fn term(&self, node: &Node) -> Reading<Term> {
        let word = node.word("an object or a parameter")?;
        if word.starts_with('?') {
            return self.parameters.find(node.at, word).map(Term::Parameter);
        }
        self.vocabulary.objects.find(node.at, word).map(Term::Object).map_err(|mistake| match self
            .parameters
            .number(&format!("?{word}"))
        {
            Some(_) => node.at.mistake(format!("unknown object `{word}`; did you mean `?{word}`?")),
            None => mistake,
        })
    }
}

/// A whole number that is not negative. It may be written as `3.0`.
pub fn cost(node: &Node) -> Reading<Cost> {
    let word = node.word("a number")?;
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    if word.parse::<f64>().is_ok() && fraction.contains(|digit| ('1'..='9').contains(&digit)) {
        return Err(node.at.mistake(format!(
            "the fractional cost `{word}` is not supported; scale all costs to whole numbers"
        )));
    }
    let is_whole = fraction.chars().all(|digit| digit == '0');
    let cost = whole.parse().ok().filter(|cost| is_whole && *cost <= DEAREST);
    cost.ok_or_else(|| node.expected(&format!("a whole number from 0 to {DEAREST}")))
}
