//! A script: timed things that a player does, one to a line.

use super::encoding::decode;
use super::files::read;
use super::{Files, Position, Problem, Problems, Text, unknown};

/// Timed commands, not yet checked against a storyworld.
#[derive(Clone, Debug, Default)]
pub struct Script(pub(crate) Vec<Cue>);

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub seconds: Text,
    pub verb: Verb,
    pub subject: Text,
    /// The rest of the line.
    pub rest: Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Verb {
    Take,
    Move,
    Say,
    Set,
    Perform,
    Ask,
    Confront,
    Examine,
    Show,
    Accuse,
}

const VERBS: [(Verb, &str, &str); 10] = [
    (Verb::Take, "take", "take OBJECT"),
    (Verb::Move, "move", "move OBJECT PLACE"),
    (Verb::Say, "say", "say CHARACTER ADVICE"),
    (Verb::Set, "set", "set ID.PROPERTY VALUE"),
    (Verb::Perform, "perform", "perform CHARACTER ACTION [ROLE=ID ...]"),
    (Verb::Ask, "ask", "ask ASKER CHARACTER [about ID | where TIME[-TIME] | who TIME[-TIME]]"),
    (Verb::Confront, "confront", "confront ASKER CHARACTER"),
    (Verb::Examine, "examine", "examine CHARACTER THING"),
    (Verb::Show, "show", "show CHARACTER VIEWER THING"),
    (Verb::Accuse, "accuse", "accuse ACCUSER CHARACTER NEWS"),
];

impl Cue {
    /// The words after its subject.
    pub fn words(&self) -> Vec<Text> {
        let (mut words, mut rest) = (Vec::new(), self.rest.clone());
        while !rest.is_empty() {
            let (word, after) = first_word(&rest);
            words.push(word);
            rest = after;
        }
        words
    }

    /// Says how its command is written.
    pub fn misused(&self) -> Problem {
        let (.., usage) = VERBS[self.verb as usize];
        Problem::in_text(&self.rest, format!("write `SECONDS {usage}`"))
    }
}

impl Script {
    /// Reads a script file.
    pub fn read(path: &str, files: &dyn Files) -> Result<Self, Problems> {
        let source = decode(path, &read(path, Position::named(path), files)?)?.lines();
        let (mut cues, mut problems) = (Vec::new(), Problems::default());
        for (line, number) in source.lines().zip(1..) {
            let at = Position { line: number, ..Position::start_of(path) };
            let line = Text::new(without_comment(line), at).trimmed();
            if !line.is_empty() {
                cues.extend(problems.keep(cue(&line)));
            }
        }
        problems.or(Self(cues))
    }
}

/// What is said may hold a `#`, as in "you are #1", unless a space follows it.
fn without_comment(line: &str) -> &str {
    let mut words = line.split_whitespace();
    let is_said = words.next().is_some_and(|first| !first.contains('#'))
        && words.next().is_some_and(|verb| verb.eq_ignore_ascii_case("say"));
    let starts_comment =
        |&at: &usize| !is_said || !line[at + 1..].starts_with(char::is_alphanumeric);
    let start = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    &line[..start.unwrap_or(line.len())]
}

fn cue(line: &Text) -> Result<Cue, Problem> {
    let (seconds, rest) = first_word(line);
    let (word, rest) = first_word(&rest);
    let (subject, rest) = first_word(&rest);
    if let Some(control) =
        [&seconds, &word].iter().flat_map(|it| it.chars()).find(|c| c.is_control())
    {
        let message =
            format!("this holds the control character U+{:04X}; remove it", control as u32);
        return Err(Problem::in_text(line, message));
    }
    let found = VERBS.into_iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&word));
    let lost = || {
        Problem::in_text(
            &word,
            format!(
                "{}. A line is SECONDS COMMAND",
                unknown("command", &word, VERBS.map(|(_, name, _)| name))
            ),
        )
    };
    let (verb, _, usage) = found.ok_or_else(lost)?;
    if subject.is_empty() || rest.is_empty() != matches!(verb, Verb::Take) {
        return Err(Problem::in_text(&word, format!("write `SECONDS {usage}`")));
    }
    Ok(Cue { seconds, verb, subject, rest })
}

fn first_word(text: &Text) -> (Text, Text) {
    let end = text.find(char::is_whitespace).unwrap_or(text.len());
    (text.slice(0..end), text.slice(end..text.len()).trimmed())
}
