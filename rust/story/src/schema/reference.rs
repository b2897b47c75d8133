//! The schema as a page of the manual.

use super::{Extras, Holds, Part, STORYWORLD, Shelf, declarations};

const OPENING: &str = "\
<!-- Written from rust/story/src/schema. CONTRIBUTING.md says how to bring it up to date. -->

# Reference

Every element and attribute of a storyworld. [Storyworlds](storyworlds.md) explains how they work together, and
[`wagtongue schema`](command-line.md#wagtongue-schema-world) gives the same to an XML editor. A list has commas between its items.
";

/// The text of `docs/reference.md`.
pub fn reference_page() -> String {
    let all = declarations();
    let mut page = Page {
        text: format!("{OPENING}\n| Subject | Elements |\n|---|---|\n"),
        anchors: Vec::new(),
    };
    page.anchors.extend(all.iter().map(|&part| (part, part.name.to_owned())));
    for &shelf in Shelf::ALL {
        let shelved = all.iter().filter(|part| part.shelf == Some(shelf));
        let links: Vec<_> = shelved.map(|part| page.mention(part)).collect();
        page.text += &format!("| {} | {} |\n", shelf.label(), links.join(", "));
    }
    page.text +=
        &format!("\n## `<storyworld>`\n\n{} It holds the elements above.\n", STORYWORLD.help);
    page.table(STORYWORLD.attributes());
    all.iter().for_each(|part| page.section(part, &format!("## `<{}>`", part.name)));
    page.text
}

struct Page {
    text: String,
    /// The elements that have a section. One that many share is described where it is first met.
    anchors: Vec<(&'static Part, String)>,
}

impl Page {
    fn section(&mut self, part: &Part, heading: &str) {
        self.text += &format!("\n{heading}\n\n{}", part.help);
        if part.holds != Holds::Nothing {
            self.text += &format!(" It holds {}.", value(part));
        }
        self.text += match part.extras {
            Extras::None => "\n",
            Extras::Roles => {
                " It also takes an attribute for each role of the rule that it names.\n"
            }
            Extras::Values("gene") => " It also takes an attribute for each gene.\n",
            Extras::Values(_) => " It also takes a starting value for any property.\n",
        };
        let is_new = |child: &&Part| child.parts().next().is_some() && self.anchor(child).is_none();
        let new: Vec<_> = part.children().filter(is_new).collect();
        self.anchors.extend(new.iter().map(|&it| (it, format!("{}-in-{}", it.name, part.name))));
        self.table(part.attributes().chain(part.children()));
        for child in new {
            self.section(child, &format!("### `<{}>` in `<{}>`", child.name, part.name));
        }
    }

    fn table(&mut self, parts: impl Iterator<Item = &'static Part>) {
        let row = |part: &Part| {
            let needed = part.is_required.then_some("required");
            let repeats = part.may_repeat.then_some("may repeat");
            let value = value(part);
            let notes = [Some(&value[..]).filter(|it| !it.is_empty()), needed, repeats];
            let notes: Vec<_> = notes.into_iter().flatten().collect();
            format!("| {} | {} | {} |\n", self.mention(part), notes.join("; "), part.help)
        };
        let rows: String = parts.map(row).collect();
        if !rows.is_empty() {
            self.text += &format!("\n| Part | Takes | Meaning |\n|---|---|---|\n{rows}");
        }
    }

    fn anchor(&self, part: &Part) -> Option<&str> {
        self.anchors.iter().find(|(other, _)| *other == part).map(|(_, anchor)| &anchor[..])
    }

    fn mention(&self, part: &Part) -> String {
        match self.anchor(part) {
            Some(anchor) => format!("[`<{}>`](#{anchor})", part.name),
            None if part.is_attribute() => format!("`{}`", part.name),
            None => format!("`<{}>`", part.name),
        }
    }
}

fn value(part: &Part) -> String {
    match part.holds {
        Holds::Nothing => String::new(),
        Holds::Text if part.is_list => "a list".into(),
        Holds::Text => "text".into(),
        Holds::Number => "a number".into(),
        Holds::Whole => "a whole number".into(),
        Holds::Flag => "`true`, `false`".into(),
        Holds::Expression => "an expression".into(),
        Holds::Words => "words".into(),
        Holds::Choice(words) => format!("`{}`", words.join("`, `")),
        Holds::Name(list) => {
            let how_many = if part.is_list { "a list of" } else { "one of the" };
            format!("{how_many} {}", list.label().replace('_', " "))
        }
    }
}
