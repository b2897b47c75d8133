//! The parts of PDDL that are not read, and what each is called.

use super::syntax::{Form, Node};
use super::vocabulary::unknown;
use super::{Mistake, Position, Reading};

const SUPPORTED: [&str; 5] =
    [":strips", ":typing", ":equality", ":negative-preconditions", ":action-costs"];

/// Each requirement that is refused, with the words that only it brings.
const REFUSED: [(&str, &[&str]); 26] = [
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
    (":open-world", &[]),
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

/// What is supported may be used without being declared, as many published domains do.
pub fn check_requirements(requirements: &[Node]) -> Reading<()> {
    for node in requirements {
        let word = node.word("a requirement such as `:strips`")?;
        if REFUSED.iter().any(|(requirement, _)| *requirement == word) {
            let message = format!("the requirement `{word}` is not supported; {}", advice());
            return Err(node.at.mistake(message));
        }
        if !SUPPORTED.contains(&word) {
            return Err(unknown(node.at, "requirement", word, SUPPORTED.into_iter()));
        }
    }
    Ok(())
}

fn advice() -> String {
    format!("keep to {}", SUPPORTED.join(" "))
}
