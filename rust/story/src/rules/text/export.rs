//! What translators are given: every line and name, and a gettext template of them.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::rules::{EntityId, PropertyId, Rules};

/// Something to translate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translatable {
    /// Its name in every translation, such as `action.sell.says`.
    pub key: String,
    /// The storyworld's own words.
    pub words: String,
    /// What a translator needs to know of it, in one line.
    pub note: String,
}

impl Rules {
    /// Every translation key, with the storyworld's own words for it.
    pub fn translatable(&self) -> Vec<(String, String)> {
        self.entries().map(|it| (it.key, it.words)).collect()
    }

    /// The same with notes. Each key comes once, and none that has no words.
    pub fn for_translators(&self) -> Vec<Translatable> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.entries().filter(|it| !it.words.is_empty() && seen.insert(it.key.clone())).collect()
    }

    /// A POT file. The key is each message's context, so that gettext's tools see the words.
    pub fn translation_template(&self) -> String {
        let name: String = self.name.chars().filter(|c| !c.is_control()).collect();
        let mut pot = format!("# The lines of the storyworld {name}.\nmsgid \"\"\nmsgstr \"\"\n");
        for field in [
            &format!("Project-Id-Version: {name}"),
            "MIME-Version: 1.0",
            "Content-Type: text/plain; charset=UTF-8",
            "Content-Transfer-Encoding: 8bit",
        ] {
            _ = writeln!(pot, "{}", quoted(&format!("{field}\n")));
        }
        for Translatable { key, words, note } in self.for_translators() {
            let comment = if note.is_empty() { note } else { format!("#. {note}\n") };
            _ = writeln!(
                pot,
                "\n{comment}msgctxt {}\nmsgid {}\nmsgstr \"\"",
                quoted(&key),
                quoted(&words)
            );
        }
        pot
    }

    fn entries(&self) -> impl Iterator<Item = Translatable> {
        let lines = self.lines.iter().zip(self.own_keys()).map(|(line, key)| {
            let braced = |(hole, _): &(String, _)| {
                format!("{{{}}}", Vec::from_iter(hole.split_whitespace()).join(" "))
            };
            let mut holes: Vec<_> = line.holes.iter().map(braced).collect();
            holes.sort();
            holes.dedup();
            let note = if holes.is_empty() {
                String::new()
            } else {
                format!("It may use {}.", holes.join(", "))
            };
            Translatable { key, words: line.written.clone(), note }
        });
        let plain = |key, words: &str| Translatable {
            key,
            words: words.to_owned(),
            note: "Plain words. To give their gender, end with (she), (he) or (it).".to_owned(),
        };
        let nouns = self.nouns().map(move |(_, key, words)| plain(key, words));
        lines
            .chain(nouns)
            .chain(self.declared_names().map(move |(_, key, words)| plain(key, words)))
    }

    /// A key for each line. Where lines with other words share one, the later get `.2` and so on.
    pub(super) fn own_keys(&self) -> impl Iterator<Item = String> {
        let mut wordings = FxHashMap::<_, FxHashMap<_, _>>::default();
        self.lines.iter().map(move |line| {
            let earlier = wordings.entry(&line.key).or_default();
            let next = earlier.len() + 1;
            match *earlier.entry(&line.written).or_insert(next) {
                1 => line.key.clone(),
                number => format!("{}.{number}", line.key),
            }
        })
    }

    pub(super) fn nouns(&self) -> impl Iterator<Item = (PropertyId, String, &str)> {
        let key = |id| format!("noun.{}", self.properties.name(id));
        self.properties.iter().map(move |(id, row)| (id, key(id), row.noun.as_str()))
    }

    pub(super) fn declared_names(&self) -> impl Iterator<Item = (EntityId, String, &str)> {
        self.declared.iter().filter_map(|(id, row)| {
            Some((id, format!("name.{}", self.declared.name(id)), row.blueprint.name.as_deref()?))
        })
    }
}

fn quoted(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
    format!(
        "\"{}\"",
        escapes.iter().fold(text.to_owned(), |text, (raw, escaped)| text.replace(raw, escaped))
    )
}
