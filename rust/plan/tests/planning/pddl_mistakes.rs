//! What the PDDL reader says about files that it cannot take.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use wagtongue_plan::*;

use crate::pddl::{DOMAIN, PROBLEM, edited, read};
use crate::random::check;

#[track_caller]
fn assert_says(result: Result<PddlTask, PddlError>, place: &str, words: &str) {
    let message = result.map(|_| ()).expect_err(words).to_string();
    assert!(message.starts_with(place) && message.contains(words), "{place} {words}: {message}");
}

#[test]
fn a_mistake_is_reported_with_its_place_and_a_remedy() {
    for (old, new, place, words) in [
        ("(here ?to)", "(hree ?to)", "domain:16:38:", "predicate `hree`; did you mean `here`?"),
        ("(here ?to)", "(here to)", "domain:16:43:", "did you mean `?to`?"),
        ("(here ?to)", "(here ?too)", "domain:16:43:", "did you mean `?to`?"),
        ("(here ?to)", "(here)", "domain:16:38:", "write `(here ?p)`"),
        ("(lies ?i ?p)", "(lies ?p ?i)", "domain:24:57:", "wants `letter` or `parcel`"),
        (":effect", ":effects", "domain:16:5:", "did you mean `:effect`?"),
        (":typing", ":typng", "domain:3:26:", "did you mean `:typing`?"),
        (":typing", ":adll", "domain:3:26:", "did you mean `:adl`?"),
        (
            ":typing",
            ":sorcery",
            "domain:3:26:",
            "requirement `:sorcery`; the choices are `:strips`",
        ),
        ("action collect", "action walk", "domain:17:12:", "`walk` is declared twice"),
        ("- item\n", "- item item - letter\n", "domain:4:32:", "a kind of itself"),
        ("(lies ?i ?p))))", "(lies ?i ?p)))", "domain:2:1:", "never closed"),
        ("boots - parcel", "boots - parcle", "problem:5:21:", "did you mean `parcel`?"),
        ("(flooded ford)", "(flooded bill)", "problem:6:33:", "wants `place`"),
        ("(flooded ford)", "(not (here office))", "problem:6:25:", "also says that this holds"),
        ("(:domain post)", "(:domain mail)", "problem:2:12:", "defines `post`"),
        ("mill) 9", "mill) -9", "problem:9:36:", "a whole number from 0"),
        ("mill office) 4", "office mill) 4", "problem:9:65:", "already has the value 9"),
        ("(:init", "(:init (= total-cost 1) (= total-cost 2)", "problem:6:", "has the value 1"),
        ("(?i - item)", "(?i ?i - item)", "domain:18:", "`?i` is declared twice"),
        ("minimize (total-cost)))", "minimize (total-cost))))", "problem:13:35:", "closes nothing"),
    ] {
        assert_says(edited(old, new), place, words);
    }
    assert_says(read(PROBLEM, DOMAIN), "domain:1:9:", "the domain file comes first");
    assert_says(read(DOMAIN, "\x1b[1m(define)"), "problem:1:1:", "control character U+001B");
    assert_says(read(DOMAIN, "; nothing"), "problem:1:1:", "holds no PDDL");
    assert_says(read(DOMAIN, b"(define\r\n\0)"), "problem:2:1:", "save the file as UTF-8");
}

#[test]
fn any_other_feature_is_refused_by_name() {
    for (old, new, place, words) in [
        (":typing", ":open-world", "domain:3:", "`:open-world` is not supported"),
        ("(here ?p)", "(or (here ?p) (laden))", "domain:23:", "`or` needs `:disjunctive-"),
        ("(here ?p)", "(not (and (here ?p) (laden)))", "domain:23:", ":disjunctive-"),
        ("(here ?p)", "(exists (?q) (here ?q))", "domain:23:", "`exists` needs `:existential-"),
        ("(here ?p)", "(forall (?q) (here ?q))", "domain:23:", "`forall` needs `:universal-"),
        ("(here ?p)", "(< (distance ?p ?p) 3)", "domain:23:", ":numeric-fluents"),
        ("(here ?p)", "(= (distance ?p ?p) 3)", "domain:23:", ":numeric-fluents"),
        ("(here ?to)", "(when (laden) (here ?to))", "domain:16:", "`when` needs `:conditional-"),
        ("(here ?to)", "(forall (?q) (here ?q))", "domain:16:", ":conditional-effects"),
        ("(here ?to)", "(increase (distance ?to ?to) 1)", "domain:16:", ":numeric-fluents"),
        ("(here ?to)", "(decrease (total-cost) 1)", "domain:16:", "`decrease` needs"),
        ("(total-cost) 2", "(total-cost) (* 2 2)", "domain:20:", ":numeric-fluents"),
        ("(total-cost) 2", "(total-cost) 2.5", "domain:20:", "fractional cost"),
        ("- number", "- place", "domain:12:", ":object-fluents"),
        (":action collect", ":durative-action collect", "domain:17:", ":durative-actions"),
        (":action collect", ":derived", "domain:17:", ":derived-predicates"),
        ("(flooded ford)", "(at 5 (flooded ford))", "problem:6:", ":timed-initial-literals"),
        ("(lies bill mill)", "(preference p (laden))", "problem:12:", ":preferences"),
        ("minimize", "maximize", "problem:13:", "`:metric` is not supported"),
    ] {
        assert_says(edited(old, new), place, words);
        let declaring = DOMAIN.replacen(":typing", &format!(":typing {UNUSED}"), 1);
        let result = read(declaring.replacen(old, new, 1), PROBLEM.replacen(old, new, 1));
        assert_says(result, place, words);
    }
}

const UNUSED: &str = ":adl :fluents :conditional-effects :durative-actions :derived-predicates";

#[test]
fn a_requirement_that_is_declared_and_never_used_changes_nothing() {
    let plain = format!("{:?}", read(DOMAIN, PROBLEM).unwrap());
    for requirement in UNUSED.split(' ') {
        let in_problem = format!("(:domain post) (:requirements {requirement})");
        for declaring in [edited(":typing", requirement), edited("(:domain post)", &in_problem)] {
            assert_eq!(format!("{:?}", declaring.unwrap()), plain, "{requirement}");
        }
    }
}

#[test]
fn what_passes_a_limit_is_refused() {
    let many =
        |prefix: &str, count| (0..count).map(|n| format!("{prefix}{n} ")).collect::<String>();
    assert_says(read(DOMAIN, "(".repeat(100_000)), "problem:1:65:", "limit of 64");
    assert_says(read(DOMAIN, " ".repeat(MOST_PDDL_BYTES + 1)), "problem:1:1:", "limit of 4 MiB");
    assert_says(edited("bill -", &"b".repeat(257)), "problem:4:", "limit of 256 characters");
    assert_says(
        edited("(:types ", &format!("(:types {}", many("t", 1001))),
        "domain:4:",
        "1000 types",
    );
    let wide = |count| format!("({} ?i - item)", many("?x", count));
    assert_says(edited("(?i - item)", &wide(32)), "domain:18:", "limit of 32 parameters");
    assert_says(edited("(?i - item)", &wide(20)), "domain:17:", "limit of 100000 actions");
    let futile = format!(
        "(:action idle :parameters {} :precondition (not (= ?i ?i))) (:action walk",
        wide(30)
    );
    assert_says(edited("(:action walk", &futile), "domain:13:", "limit of 20000000 matches");
}

#[test]
fn no_shuffling_of_words_makes_the_reader_or_a_planner_panic() {
    let spaced = format!("{DOMAIN}|{PROBLEM}").replace('(', " ( ").replace(')', " ) ");
    let words: Vec<_> = spaced.split(' ').filter(|word| !word.is_empty()).collect();
    let (accepted, refused) = (Cell::new(0), Cell::new(0));
    check(10_000, vec(any::<(Index, Index, bool)>(), 1..3), |edits| {
        let mut words = words.clone();
        for (to, from, erase) in edits {
            let place = to.index(words.len());
            words[place] = if erase { "" } else { words[from.index(words.len())] };
        }
        let text = words.join(" ");
        let (domain, problem) = text.split_once('|').unwrap_or((&text, ""));
        match read(domain, problem) {
            Ok(PddlTask { task, .. }) => {
                let by_graph = graphplan(&task, 1_000_000, 1).unwrap().outcome;
                let by_search = goap(&task, 100_000).outcome;
                assert_eq!(by_graph == Outcome::Impossible, by_search == Outcome::Impossible);
                accepted.set(accepted.get() + 1);
            }
            Err(_) => refused.set(refused.get() + 1),
        }
    });
    assert!(accepted.get() > 100 && refused.get() > 100, "{accepted:?} {refused:?}");
}

#[test]
fn the_mistakes_of_a_file_are_reported_together() {
    let lines =
        |result: Result<PddlTask, PddlError>| result.unwrap_err().to_string().lines().count();
    let domain =
        DOMAIN.replace("(here ?to)", "(hree ?to) (here)").replace("(lies ?i ?p))))", "(lie))))");
    assert_eq!(lines(read(&domain, PROBLEM)), 3);
    let problem = PROBLEM
        .replace("(flooded ford)", "(flooded bill) (wet)")
        .replace("(:goal (and", "(:goal (and (x)");
    assert_eq!(lines(read(DOMAIN, &problem)), 3);
}

#[test]
fn commas_comments_and_decomposed_accents_change_nothing() {
    let problem = PROBLEM.replace("mill", "m\u{fc}hle");
    let expected = read(DOMAIN, &problem).unwrap();
    let remark = format!(";; STRIPS encoding: one operator\n; encoding: latin1\n{problem}");
    let commas = problem.replace(" - parcel", ", - parcel,");
    for text in [remark, commas, problem.replacen('\u{fc}', "u\u{308}", 1)] {
        assert_eq!(read(DOMAIN, text).unwrap(), expected);
    }
}

#[test]
fn an_encoding_that_no_mark_names_is_refused() {
    let problem = format!("; encoding: latin1\n{}", PROBLEM.replace("mill", "m\u{fc}hle"));
    let latin1: Vec<_> = problem.chars().map(|c| c as u8).collect();
    for bytes in [latin1, problem.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
        assert_says(read(DOMAIN, bytes), "problem:", "save the file as UTF-8");
    }
}
