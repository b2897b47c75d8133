//! Reads a line's text into parts. The storyworld and its translations share this.

use std::ops::Range;

use super::grammar::Grammar;
use super::language::PLURAL_CATEGORIES;
use super::part::{Branch, Hole, Order, Part};
use crate::rules::{Kind, parse_number};
use crate::source::{Problem, Text, folded, unknown};

const MOST_DEPTH: usize = 16;

/// What can be asked of a person or thing, besides its pronoun.
pub(super) const KEYS_OF_THINGS: [&str; 8] =
    ["speaker", "listener", "named", "unclear", "someone", "nobody", "proper", "vowel"];

/// The forms that the engine makes itself, and what each takes in brackets.
const ENGINE_FORMS: [(&str, &[&str]); 3] =
    [("name", &[]), ("quote", &["speaker", "listener"]), ("counted", &["number"])];

/// What a line's holes may hold.
pub(super) trait Holes {
    /// The position of a hole's argument, and its kind if it always has the same.
    fn resolve(&mut self, hole: &Text) -> Result<(usize, Option<Kind>), Problem>;
}

impl<F: FnMut(&Text) -> Result<(usize, Option<Kind>), Problem>> Holes for F {
    fn resolve(&mut self, hole: &Text) -> Result<(usize, Option<Kind>), Problem> {
        self(hole)
    }
}

/// `forms` is how many of the grammar's forms the line may use.
pub(super) fn read(
    text: &Text,
    grammar: &Grammar,
    forms: usize,
    holes: &mut dyn Holes,
) -> Result<Vec<Part>, Problem> {
    Reader { text, grammar, forms, holes, at: 0 }.parts(0)
}

struct Reader<'a> {
    text: &'a Text,
    grammar: &'a Grammar,
    forms: usize,
    holes: &'a mut dyn Holes,
    at: usize,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn problem(&self, at: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.text.position(at), message.into())
    }

    fn unpartnered(&self, at: usize) -> Problem {
        let brace = &self.text[at..=at];
        self.problem(at, format!("this `{brace}` has no partner; double it to show it"))
    }

    /// Reads to the end of the text or, within braces, of the branch. Runs of space become one.
    fn parts(&mut self, depth: usize) -> Result<Vec<Part>, Problem> {
        let (mut parts, mut words) = (Vec::new(), String::new());
        while let Some(character) = self.rest().chars().next() {
            if depth > 0 && matches!(character, '|' | '}') {
                break;
            }
            let start = self.at;
            self.at += character.len_utf8();
            match character {
                '{' | '}' if self.rest().starts_with(character) => {
                    words.push(character);
                    self.at += 1;
                }
                '\\' if depth > 0 && self.rest().starts_with(['{', '}', '|', '=', '\\']) => {
                    words.push_str(&self.rest()[..1]);
                    self.at += 1;
                }
                '}' => return Err(self.unpartnered(start)),
                '{' => {
                    parts.push(Part::Words(std::mem::take(&mut words)));
                    parts.push(self.braces(start, depth + 1)?);
                }
                space if space.is_ascii_whitespace() && words.ends_with(' ') => {}
                space if space.is_ascii_whitespace() => words.push(' '),
                other => words.push(other),
            }
        }
        let last = if depth > 0 { words.trim_end_matches(' ') } else { &words };
        parts.push(Part::Words(last.to_owned()));
        parts.retain(|part| !matches!(part, Part::Words(words) if words.is_empty()));
        Ok(parts)
    }

    /// Reads from just after an opening brace to just after its partner.
    fn braces(&mut self, start: usize, depth: usize) -> Result<Part, Problem> {
        if depth > MOST_DEPTH {
            return Err(self.problem(start, format!("braces go at most {MOST_DEPTH} deep")));
        }
        let end =
            self.at + end_of_expression(self.rest()).ok_or_else(|| self.unpartnered(start))?;
        let head = self.text.slice(self.at..end).trimmed();
        self.at = end + 1;
        if self.text[end..].starts_with('}') {
            let (index, _) = self.holes.resolve(&head)?;
            return Ok(Part::Hole(index, head.to_string()));
        }
        // A storyworld's own name wins over the words for variants and lists.
        let (index, kind) = match self.holes.resolve(&head) {
            Ok(hole) => hole,
            Err(problem) => {
                let order = match folded(&head).as_str() {
                    "cycle" => Order::Cycle,
                    "shuffle" => Order::Shuffle,
                    "once" => Order::Once,
                    "sequence" => Order::Sequence,
                    "list" => return self.list(start, depth),
                    _ => return Err(problem),
                };
                return Ok(Part::Variants(order, self.branches(start, depth, None)?));
            }
        };
        let hole = (index, head.to_string());
        if keys_at(self.rest()).is_some() {
            let known = self.keys_for(kind);
            return Ok(Part::Choice(hole, self.branches(start, depth, Some(&known))?));
        }
        match kind {
            Some(Kind::Flag) => self.condition(hole, start, depth),
            Some(Kind::Number) => {
                let example = format!("{{{head}: one=coin | other=coins}}");
                Err(self
                    .problem(self.at, format!("say which number takes which words: `{example}`")))
            }
            _ => self.form(hole, start),
        }
    }

    fn list(&mut self, start: usize, depth: usize) -> Result<Part, Problem> {
        let branches = self.branches(start, depth, None)?;
        if branches.len() < 2 {
            let message =
                "a list has several items with `|` between, and cannot go through a group";
            return Err(self.problem(start, message));
        }
        Ok(Part::List(branches))
    }

    fn condition(&mut self, hole: Hole, start: usize, depth: usize) -> Result<Part, Problem> {
        let mut branches = self.branches(start, depth, None)?;
        if branches.len() > 2 {
            let message = "a condition has words for when it holds and for when it does not";
            return Err(self.problem(start, format!("{message}, so one `|` at most")));
        }
        for (branch, key) in branches.iter_mut().zip(["yes", "other"]) {
            branch.keys.push(key.into());
        }
        Ok(Part::Choice(hole, branches))
    }

    fn form(&mut self, hole: Hole, start: usize) -> Result<Part, Problem> {
        let end = self.at + self.rest().find('}').ok_or_else(|| self.unpartnered(start))?;
        let body = self.text.slice(self.at..end).trimmed();
        self.at = end + 1;
        if body.contains(['|', '{']) {
            let example = format!("{{{}: she=... | he=... | other=...}}", hole.1);
            return Err(Problem::in_text(&body, format!("say who takes which words: `{example}`")));
        }
        let bracket = body.find('(').filter(|_| body.ends_with(')'));
        let name = folded(body[..bracket.unwrap_or(body.len())].trim());
        let own = || self.grammar.form_names().take(self.forms).map(|name| (name, &[][..]));
        let Some((_, takes)) = own().chain(ENGINE_FORMS).find(|(known, _)| *known == name) else {
            let known = own().chain(ENGINE_FORMS).map(|(name, _)| name);
            return Err(Problem::in_text(&body, unknown("form", &name, known)));
        };
        let given =
            bracket.map(|at| body.slice(at + 1..body.len() - 1).items()).unwrap_or_default();
        if given.len() != takes.len() {
            let brackets =
                if takes.is_empty() { "".into() } else { format!("({})", takes.join(", ")) };
            return Err(Problem::in_text(
                &body,
                format!("write `{{{}:{name}{brackets}}}`", hole.1),
            ));
        }
        let mut holes = vec![hole];
        for text in given {
            holes.push((self.holes.resolve(&text)?.0, text.to_string()));
        }
        Ok(Part::Form(name, holes))
    }

    /// Reads up to the closing brace. `keys` are those that the branches of a choice may have.
    fn branches(
        &mut self,
        start: usize,
        depth: usize,
        keys: Option<&Keys>,
    ) -> Result<Vec<Branch>, Problem> {
        let mut branches: Vec<Branch> = Vec::new();
        loop {
            if branches.last().is_some_and(|last| last.keys.iter().any(|key| key == "other")) {
                let message = "the branch before this takes all that is left; put that one last";
                return Err(self.problem(self.at, message));
            }
            let keys = keys.map(|known| self.keys(known)).transpose()?.unwrap_or_default();
            self.at = self.text.len() - self.rest().trim_ascii_start().len();
            branches.push(Branch { keys, parts: self.parts(depth)? });
            let end = self.rest().chars().next().ok_or_else(|| self.unpartnered(start))?;
            self.at += 1;
            if end == '}' {
                return Ok(branches);
            }
        }
    }

    fn keys(&mut self, known: &Keys) -> Result<Vec<String>, Problem> {
        let Some(span) = keys_at(self.rest()) else { return Ok(vec!["other".into()]) };
        let written = self.text.slice(self.at + span.start..self.at + span.end).items();
        self.at += span.end + 1;
        let check = |key: &Text| {
            let name = folded(key);
            let is_known = known.words.contains(&name)
                || (known.takes_numbers && parse_number(key).is_ok())
                || known.takes_any;
            let choices = known.words.iter().map(String::as_str);
            if is_known {
                Ok(name)
            } else {
                Err(Problem::in_text(key, unknown("case", key, choices)))
            }
        };
        written.iter().map(check).collect()
    }

    fn keys_for(&self, kind: Option<Kind>) -> Keys {
        let mut words = Vec::new();
        if matches!(kind, None | Some(Kind::Entity(_))) {
            words.extend(self.grammar.pronouns().chain(KEYS_OF_THINGS));
        }
        if matches!(kind, None | Some(Kind::Number)) {
            words.extend(PLURAL_CATEGORIES);
        }
        if matches!(kind, None | Some(Kind::Flag)) {
            words.extend(["yes", "no"]);
        }
        Keys {
            words: words.into_iter().chain(["other"]).map(str::to_owned).collect(),
            takes_numbers: matches!(kind, None | Some(Kind::Number)),
            takes_any: self.grammar.pronouns().next().is_none(),
        }
    }
}

struct Keys {
    words: Vec<String>,
    takes_numbers: bool,
    /// The form `they` is read before there are pronouns, since its keys declare them.
    takes_any: bool,
}

/// Where a sound line has expressions: after each opening brace, and in a form's brackets.
pub(in crate::rules) fn expressions_in(line: &str) -> Vec<Range<usize>> {
    let hole = |(brace, _): (usize, &str)| {
        let rest = &line[brace + 1..];
        let whole = rest.find(['{', '}', '|']).filter(|&end| rest[..end].ends_with(')'));
        Some(brace + 1..brace + 1 + whole.max(end_of_expression(rest))?)
    };
    line.match_indices('{').filter_map(hole).collect()
}

/// Where the first `}` is, or the first `:` outside brackets that is not part of a time.
fn end_of_expression(text: &str) -> Option<usize> {
    let (bytes, mut brackets) = (text.as_bytes(), 0);
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    (0..bytes.len()).find(|&at| {
        brackets += i32::from(bytes[at] == b'(') - i32::from(bytes[at] == b')');
        let is_in_time = is_digit(at.wrapping_sub(1)) && is_digit(at + 1) && is_digit(at + 2);
        bytes[at] == b'}' || (bytes[at] == b':' && brackets <= 0 && !is_in_time)
    })
}

/// The keys that a branch starts with, as in `she, he=`, without the `=`.
fn keys_at(text: &str) -> Option<Range<usize>> {
    let is_in_keys = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_,.-".contains(c);
    let end = text.find(|c| !is_in_keys(c)).filter(|&end| text[end..].starts_with('='))?;
    text[..end].split(',').all(|key| key.split_whitespace().count() == 1).then_some(0..end)
}
