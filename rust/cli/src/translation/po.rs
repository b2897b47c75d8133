//! Reads gettext's PO files. The `polib` crate gives no positions, and panics on a stray quote.

use wagtongue_story::{Position, Problem, Text};

use super::{Catalogue, problem};

#[derive(Default)]
struct Message {
    context: Option<String>,
    id: Option<String>,
    words: Option<String>,
    /// The line of its `msgstr`.
    line: u32,
    is_fuzzy: bool,
}

/// A message with no context has a key for its id. Fuzzy ones are left out, as Godot leaves them.
pub(super) fn read(path: &str, text: &str) -> Result<Catalogue, Problem> {
    let at = |line| Position { line, column: 1, ..Position::named(path) };
    let mut messages = vec![Message::default()];
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        let (keyword, rest) = line.split_at(line.find('"').unwrap_or(line.len()));
        let keyword = if line.starts_with('#') { "#" } else { keyword.trim() };
        if ["#", "msgctxt", "msgid"].contains(&keyword)
            && messages.last().is_some_and(|it| it.words.is_some())
        {
            messages.push(Message::default());
        }
        let Some(message) = messages.last_mut().filter(|_| !line.is_empty()) else { continue };
        let mistake = |why: &str| problem(at(number), why);
        let string = || {
            unquoted(rest).ok_or_else(|| {
                mistake(
                    "write the words in quotes, with `\\\"` for a quote and `\\\\` for a backslash",
                )
            })
        };
        match keyword {
            // The flags of an obsolete message are not the next one's.
            "#" if line.starts_with("#~") => message.is_fuzzy = false,
            "#" => message.is_fuzzy |= line.starts_with("#,") && line.contains("fuzzy"),
            "msgctxt" => message.context = Some(string()?),
            "msgid" => message.id = Some(string()?),
            // A game's own plurals may share the file. No line of a storyworld has them.
            "msgid_plural" => _ = string()?,
            _ if keyword.starts_with("msgstr") && message.id.is_some() => {
                (message.words, message.line) = (Some(string()?), number);
            }
            "" => {
                let latest = [&mut message.words, &mut message.id, &mut message.context]
                    .into_iter()
                    .flatten()
                    .next();
                latest
                    .ok_or_else(|| mistake("these words follow no `msgid`"))?
                    .push_str(&string()?);
            }
            _ => {
                return Err(mistake(
                    "expected `msgctxt`, `msgid`, `msgstr` in that order, or a `#` comment",
                ));
            }
        }
    }
    let mut catalogue = Catalogue::default();
    for Message { context, id, words, line, is_fuzzy } in messages {
        let (Some(id), Some(words)) = (id, words) else { continue };
        if id.is_empty() {
            let language = words.lines().find_map(|field| field.strip_prefix("Language:"));
            catalogue.language =
                language.map(|code| code.trim().to_owned()).filter(|code| !code.is_empty());
        } else if !is_fuzzy && !words.is_empty() {
            let key = context.map_or((id.clone(), None), |key| (key, Some(id)));
            catalogue.entries.insert(key, Text::new(&words, Position { column: 9, ..at(line) }));
        }
    }
    Ok(catalogue)
}

fn unquoted(string: &str) -> Option<String> {
    let mut characters = string.strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut words = String::new();
    while let Some(character) = characters.next() {
        words.push(match character {
            '"' => return None,
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                same @ ('"' | '\\') => same,
                _ => return None,
            },
            other => other,
        });
    }
    Some(words)
}
