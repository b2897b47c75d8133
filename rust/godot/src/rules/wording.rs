//! Puts the loader's messages, which speak of XML, in the words of the inspector.

use super::fields::{CLASSES, Content, Field};

/// `fields` are those of the resource at fault.
pub fn in_fields(message: &str, fields: &[Field]) -> String {
    if let Some(field) = missing_field(message, fields) {
        return format!("fill in {}", title(&field.property));
    }
    // An author's own text is in backticks, and may hold `<` and `>` too.
    let stretches: Vec<_> = message.split('`').collect();
    let has_tags = stretches.iter().step_by(2).any(|prose| next_tag(prose).is_some());
    let reworded = stretches.iter().enumerate().map(|(index, &stretch)| {
        if index % 2 == 0 {
            return without_tags(stretch, fields);
        }
        // Beside a tag, a quoted attribute is one of the choices that the message offers.
        let field = own_field(stretch, fields).filter(|it| has_tags && it.part.is_attribute());
        field.map_or_else(|| format!("`{stretch}`"), |field| title(&field.property))
    });
    reworded.collect::<String>().replace("add replaces=\"true\"", "turn on Replaces")
}

/// The field of a message such as ``<tells> needs `role="..."` ``.
fn missing_field<'a>(message: &str, fields: &'a [Field]) -> Option<&'a Field> {
    let (element, name) =
        message.strip_prefix('<')?.strip_suffix("=\"...\"`")?.split_once("> needs `")?;
    let inner = fields.iter().find(|it| it.part.name == name && it.within.last() == Some(&element));
    inner.or_else(|| own_field(name, fields))
}

fn without_tags(prose: &str, fields: &[Field]) -> String {
    let Some((before, name, after)) = next_tag(prose) else { return prose.to_owned() };
    let class = CLASSES.iter().find(|class| class.elements()[0].name == name);
    let (words, after) = match (own_field(name, fields), after.split_once(&format!("</{name}>"))) {
        (_, Some((example, after))) => (format!("`{example}` under {}", title(name)), after),
        (Some(field), _) => match field.content {
            Content::Resources(class) => {
                (format!("{class} under {}", title(&field.property)), after)
            }
            _ => (title(&field.property), after),
        },
        (None, _) => match class.filter(|class| class.name != "NpcProperty") {
            Some(class) => (class.name.to_owned(), after),
            None => (name.to_owned(), after),
        },
    };
    let before = match before.strip_suffix(" a ").filter(|_| words.starts_with("Npc")) {
        Some(start) => format!("{start} an "),
        None => before.to_owned(),
    };
    before + &words + &without_tags(after, fields)
}

/// The text before the first `<name>`, that name, and the text after it.
fn next_tag(prose: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = prose.split_once('<')?;
    let (name, after) = rest.split_once('>')?;
    let is_a_name = !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || it == '-');
    is_a_name.then_some((before, name, after))
}

fn own_field<'a>(name: &str, fields: &'a [Field]) -> Option<&'a Field> {
    let is_a_part = |field: &&Field| ![Content::Kind, Content::Filling].contains(&field.content);
    fields.iter().filter(is_a_part).find(|it| it.within.is_empty() && it.part.name == name)
}

/// What the inspector calls a property.
fn title(property: &str) -> String {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at_checked(1).unwrap_or_default();
        first.to_uppercase() + rest
    };
    property.split(['_', '-']).map(capitalised).collect::<Vec<_>>().join(" ")
}
