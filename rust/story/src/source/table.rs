//! `<table>`: entities from a CSV file, one to a row.

use super::encoding::decode;
use super::{Element, Position, Problem, Problems, Text, folded, same_name, xml};

/// What spreadsheets put between cells, by country and by menu.
const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The cells of one row that are not blank, each with its column.
type Row = Vec<(usize, Text)>;

/// What a table declares.
#[derive(Default)]
pub(super) struct Contents {
    /// Each as if it were written in XML, with a value for each of its cells.
    pub entities: Vec<Element>,
    /// The words in its `tags` column, which are types.
    pub tags: Vec<Text>,
}

/// `family` is the name of the elements to make.
pub(super) fn read(path: &str, bytes: &[u8], family: &str) -> Result<Contents, Problems> {
    let text = decode(path, bytes)?.lines();
    // The header is the first row that names a column `id` or `name`, so a title may stand above it.
    let readings = SEPARATORS.into_iter().filter_map(|separator| {
        let mut rows = rows(path, &text, separator);
        let header = rows.by_ref().find(|row| row.iter().any(|(_, it)| is_key(it)))?;
        Some((header, rows, separator))
    });
    let best = readings.min_by_key(|(header, ..)| std::cmp::Reverse(header.len()));
    let Some((header, rows, separator)) = best else {
        let message = "no row is a header; name a column `id` or `name`";
        return Err(Problem::new(Position::start_of(path), message).into());
    };
    let (mut contents, mut problems) = (Contents::default(), Problems::default());
    let header: Row = header.iter().map(|(column, it)| (*column, heading(it))).collect();
    for (nth, (_, name)) in header.iter().enumerate() {
        if header[..nth].iter().any(|(_, earlier)| same_name(earlier, name)) {
            problems.add(name.at(), format!("two columns are called `{name}`; keep one"));
        }
    }
    for row in rows.filter(|row| !row.is_empty()) {
        if problems.0.is_empty() {
            problems.keep(contents.add(&header, row, family, separator));
        }
    }
    problems.or(contents)
}

/// The files that a storyworld file's own tables name, from its folder. Exports must pack them.
pub fn table_files(storyworld: &[u8]) -> Vec<String> {
    let Ok(parsed) = xml::parse("", storyworld) else { return Vec::new() };
    let files = parsed.root.all("table").filter_map(|table| table.attribute("file"));
    files.map(|file| file.replace('\\', "/").trim_start_matches("./").to_owned()).collect()
}

fn is_key(heading: &str) -> bool {
    same_name(heading, "id") || same_name(heading, "name")
}

fn heading(cell: &Text) -> Text {
    Text::new(&cell.split_whitespace().collect::<Vec<_>>().join("_"), cell.at())
}

fn rows<'a>(path: &str, text: &'a str, separator: u8) -> impl Iterator<Item = Row> + use<'a> {
    let start = Position::start_of(path);
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.delimiter(separator).has_headers(false).flexible(true);
    // Valid text cannot fail to be read, since rows may be of any length.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        let (byte, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line()));
        let blank_lines = text.bytes().skip(byte).take_while(|it| *it == b'\n').count();
        let mut at = Position { line: line as u32 + blank_lines as u32, ..start.clone() };
        let cells = record.iter().enumerate().map(|(column, cell)| {
            let text = Text::new(cell, at.clone()).trimmed();
            at.advance(cell);
            at.advance(",");
            (column, text)
        });
        cells.filter(|(_, cell)| !cell.is_empty()).collect()
    })
}

impl Contents {
    fn add(&mut self, header: &Row, row: Row, family: &str, separator: u8) -> Result<(), Problem> {
        let at = row[0].1.at();
        let word = |word: &str| Text::new(word, at.clone());
        let mut entity = Element::new(word(family));
        for (column, cell) in row {
            let Some((_, name)) = header.iter().find(|(other, _)| *other == column) else {
                let remedy = "name its column, or put quotes round a cell that holds the separator";
                return Err(Problem::in_text(&cell, format!("`{cell}` has no heading; {remedy}")));
            };
            if cell.contains('\n') && cell.lines().skip(1).any(|it| it.contains(separator as char))
            {
                return Err(Problem::in_text(
                    &cell,
                    "this cell runs into other rows; close its quotes",
                ));
            }
            let is_own =
                ["id", "name", "file", "x", "y", "zone"].iter().any(|it| same_name(name, it));
            let cell = if is_key(name) { cell } else { plain_number(cell, separator)? };
            if is_own {
                entity.attributes.push((name.clone(), cell));
                continue;
            }
            let mut value = Element { text: cell, ..Element::new(name.clone()) };
            if same_name(name, "tags") {
                let tags: Vec<_> = value.text.items().iter().map(heading).collect();
                let list = Vec::from_iter(tags.iter().map(Text::to_string)).join(",");
                (value.name, value.text) = (word("type"), Text::new(&list, value.text.at()));
                self.tags.extend(tags);
            } else if let Some(dot) = name.find('.') {
                value.name = name.slice(0..dot);
                value.default_attribute("with", &name.slice(dot + 1..name.len()));
            }
            entity.children.push(value);
        }
        let mut keys = entity.attributes.iter().filter(|(name, _)| is_key(name));
        if let (Some((_, key)), None) = (keys.next(), keys.next())
            && ["total", "totals", "grand total", "sum"].contains(&&folded(key)[..])
        {
            let remedy = "remove it, or give it both an `id` and a `name`";
            return Err(Problem::in_text(
                key,
                format!("this looks like a row of totals; {remedy}"),
            ));
        }
        let id = entity.attribute("name").map(|name| Text::new(&id_for(name), name.at()));
        match entity.attribute("id").cloned().or(id) {
            Some(id) => entity.default_attribute("id", &id),
            None => return Err(Problem::new(at, "this row has no `id` or `name`")),
        }
        self.entities.push(entity);
        Ok(())
    }
}

/// `wild_leek` for "Wild Leek".
fn id_for(name: &str) -> String {
    let name = folded(name).replace(['\'', '’'], "");
    let words = name.split(|it: char| it.is_whitespace() || it.is_ascii_punctuation());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Where cells are not parted by commas, a spreadsheet may write 2.5 as `2,5`, and 1200 as `1.200`.
fn plain_number(cell: Text, separator: u8) -> Result<Text, Problem> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let parts = cell.split_once([',', '.']);
    let Some((whole, rest)) =
        parts.filter(|(whole, rest)| is_digits(whole.trim_start_matches('-')) && is_digits(rest))
    else {
        return Ok(cell);
    };
    let has_comma = cell.contains(',');
    let may_be_thousands = rest.len() == 3 && whole.trim_start_matches('-') != "0";
    if may_be_thousands && (has_comma || separator == b';') {
        let choices = format!("write `{whole}{rest}` or `{whole}.{rest}0`");
        return Err(Problem::in_text(
            &cell,
            format!("`{cell}` can be read in two ways; {choices}"),
        ));
    }
    Ok(if has_comma { Text::new(&format!("{whole}.{rest}"), cell.at()) } else { cell })
}
