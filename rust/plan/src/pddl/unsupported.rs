//! The parts of PDDL that are not read, and what each is called.

use super::syntax::{Form, Node};
use super::vocabulary::unknown;
use super::{Mistake, Position, Reading};

const SUPPORTED: [&str; 5] =
    [":strips", ":typing", ":equality", ":negative-preconditions", ":action-costs"];

/// Each requirement that may be declared but not used, with the words that only it brings.
const REFUSED: [(&str, &[&str]); 25] = [
    (":disjunctive-preconditions", &["or", "imply"]),
    (":existential-preconditions", &["exists"]),
    (":universal-preconditions", &["forall"]),
    (":conditional-effects", &["when"]),
    (":numeric-fluents", &["<", "<=", ">", ">=", "+", "-", "*", "/"]),
    (":numeric-fluents", &["increase", "decrease", "assign", "scale-up", "scale-down"]),
    (":durative-actions", &[":durative-action"]),
    (":derived-predicates", &[":derived"]),
    (":domain-axioms", &[":axiom"]),
    (":preferences", &["preference"]),
    (":constraints", &[":constraints"]),
    (":time", &[":process", ":event"]),
    (":hierarchy", &[":task", ":method", ":htn"]),
    (":non-deterministic", &["oneof"]),
    (":probabilistic-effects", &["probabilistic"]),
    (":adl", &[]),
    (":quantified-preconditions", &[]),
    (":fluents", &[]),
    (":object-fluents", &[]),
    (":duration-inequalities", &[]),
    (":continuous-effects", &[]),
    (":timed-initial-literals", &[]),
    (":action-expansions", &[]),
    (":expression-evaluation", &[]),
    (":ucpop", &[]),
];

/// Refuses what is written at some position, and names the requirement that it belongs to.
pub fn refusal(at: Position, what: &str, requirement: &str) -> Mistake {
    at.mistake(format!("{what} needs `{requirement}`, which is not supported; {}", advice()))
}

/// The mistake to report for a list whose first word means nothing where it stands.
pub fn stranger<'a>(form: Form, noun: &str, choices: impl Iterator<Item = &'a str>) -> Mistake {
    match REFUSED.iter().find(|(_, words)| words.contains(&form.head)) {
        Some((requirement, _)) => refusal(form.at, &format!("`{}`", form.head), requirement),
        None => unknown(form.at, noun, form.head, choices),
    }
}

/// Published domains often declare more than they use, or less, so a construct is judged where it
/// stands.
pub fn check_requirements(requirements: &[Node]) -> Reading<()> {
    let known = || SUPPORTED.into_iter().chain(REFUSED.map(|(requirement, _)| requirement));
    for node in requirements {
        let word = node.word("a requirement such as `:strips`")?;
        // To declare this one is to use it: what `:init` leaves out is then unknown, not false.
        if word == ":open-world" {
            let message = format!("the requirement `{word}` is not supported; {}", advice());
            return Err(node.at.mistake(message));
        }
        if !known().any(|requirement| requirement == word) {
            let is_near =
                |other: &&str| strsim::osa_distance(word, other) <= word.len().div_ceil(3);
            // A long list of choices is not shown, and the supported ones are those worth showing.
            let choices = known().filter(|other| SUPPORTED.contains(other) || is_near(other));
            return Err(unknown(node.at, "requirement", word, choices));
        }
    }
    Ok(())
}

fn advice() -> String {
    format!("keep to {}", SUPPORTED.join(" "))
}
