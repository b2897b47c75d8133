//! Translations as CSV, in the form that Godot imports: a column of keys, and one for each language.

use std::io::{self, Write};

use wagtongue_story::{Position, Problem, Rules, Text, Translation};

use super::{Catalogue, base_of, problem};

/// The code that heads the storyworld's own words. Godot skips a column that starts with `_`.
fn own_heading(rules: &Rules) -> &str {
    if rules.language().is_empty() { "_source" } else { rules.language() }
}

pub(super) fn write(
    rules: &Rules,
    other: Option<&Catalogue>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let code = other.and_then(|it| it.language.as_deref());
    table.write_record(["keys", own_heading(rules)].into_iter().chain(code).chain(["_notes"]))?;
    for entry in rules.for_translators() {
        // Godot's importer spoils the table if a column is wholly empty, so a line such as "..."
        // is filled in.
        let unless_given =
            if entry.words.contains(char::is_alphabetic) { "" } else { &entry.words };
        let translated = other
            .map(|it| cell(it.get(&entry.key, &entry.words).map_or(unless_given, |words| words)));
        let own = [entry.key.clone(), cell(&entry.words)];
        table.write_record(own.into_iter().chain(translated).chain([entry.note]))?;
    }
    table.flush()
}

/// Godot reads backslashes as escapes, and a spreadsheet reads some first characters as a formula.
/// `Translation` drops the space that guards those.
fn cell(words: &str) -> String {
    let guard = if words.starts_with(Translation::FORMULA_MARKS) { " " } else { "" };
    format!("{guard}{}", words.replace('\\', "\\\\"))
}

fn unescaped(cell: &str) -> String {
    let between_backslashes = cell
        .split("\\\\")
        .map(|it| it.replace("\\n", "\n").replace("\\t", "\t").replace("\\\"", "\""));
    between_backslashes.collect::<Vec<_>>().join("\\")
}

/// With no language `wanted`, takes the only one that is not the storyworld's `own`.
pub(super) fn read(
    path: &str,
    text: &str,
    wanted: Option<&str>,
    own: &str,
) -> Result<Catalogue, Problem> {
    let whole = |message: String| problem(Position::named(path), message);
    let is_heading = |row: &csv::StringRecord| {
        row.len() > 1
            && ["keys", "key", "id"].iter().any(|it| row[0].trim().eq_ignore_ascii_case(it))
    };
    // The heading shows which of Godot's three separators the file has.
    let (heading, rows) = [b',', b';', b'\t']
        .into_iter()
        .find_map(|separator| {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader.delimiter(separator).has_headers(false).flexible(true);
            let mut rows = reader.from_reader(text.as_bytes()).into_records().flatten();
            Some((rows.find(is_heading)?, rows))
        })
        .ok_or_else(|| {
            whole("it has no heading such as `keys,en,es`; a PO file's name ends in .po".into())
        })?;
    let languages = || {
        heading
            .iter()
            .map(str::trim)
            .enumerate()
            .skip(1)
            .filter(|(_, it)| !it.is_empty() && !it.starts_with('_'))
    };
    let spelt = |code: &str| code.to_lowercase().replace('-', "_");
    let fitting =
        |fits: &dyn Fn(&str) -> bool| Vec::from_iter(languages().filter(|(_, code)| fits(code)));
    let found = match wanted {
        Some(wanted) => Some(fitting(&|code| spelt(code) == spelt(wanted)))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| fitting(&|code| base_of(code) == base_of(wanted))),
        None => fitting(&|code| spelt(code) != spelt(own)),
    };
    let [(column, code)] = found[..] else {
        let all = Vec::from_iter(languages().map(|(_, code)| format!("`{code}`"))).join(", ");
        return Err(whole(format!(
            "its languages are {all}; name one that has one column with --language"
        )));
    };
    let mut catalogue = Catalogue { language: Some(code.to_owned()), ..Catalogue::default() };
    for row in rows {
        let line = row.position().map_or(0, |it| it.line() as u32);
        let at = Position { line, column: 1, ..Position::named(path) };
        if row.iter().skip(heading.len()).any(|extra| !extra.trim().is_empty()) {
            return Err(problem(
                at,
                "this row has more cells than the heading; put words that hold the separator in quotes",
            ));
        }
        if let Some(words) = row.get(column).filter(|it| !it.trim().is_empty()) {
            catalogue
                .entries
                .insert((row[0].trim().to_lowercase(), None), Text::new(&unescaped(words), at));
        }
    }
    Ok(catalogue)
}
