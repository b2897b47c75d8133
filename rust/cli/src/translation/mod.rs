//! `wagtongue lines`, which exports what there is to translate, and `--language`, which reads it back.

mod po;
mod table;

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use wagtongue_story::{
    DEFAULT_STORYWORLD, Position, Problem, Problems, Rules, Simulation, Text, Translation,
    built_in_translation, read_text, unknown,
};

use crate::Failure;
use crate::disk::Disk;
use crate::output::remark;

#[derive(Args)]
pub struct Options {
    /// A storyworld file, or the name of a built-in one
    #[arg(default_value = DEFAULT_STORYWORLD)]
    world: String,
    /// A gettext template, or a table for Godot's CSV importer
    #[arg(long, value_enum, default_value_t = Format::Pot)]
    format: Format,
    /// Check a translation instead, and list what it lacks
    #[arg(long, conflicts_with = "format")]
    check: bool,
    #[command(flatten)]
    language: Language,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Pot,
    Csv,
}

#[derive(Args)]
pub struct Language {
    /// A language's code, such as es. Its words are in es.po beside the storyworld
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// A PO or CSV file to take the words from instead
    #[arg(long, value_name = "FILE")]
    translation: Option<String>,
}

/// What translation files hold. A later entry wins.
#[derive(Default)]
struct Catalogue {
    /// By key, and by the words that were translated where the file says.
    entries: HashMap<(String, Option<String>), Text>,
    language: Option<String>,
    /// The keys of the user's own file.
    own_keys: BTreeSet<String>,
}

impl Catalogue {
    fn get(&self, key: &str, words: &str) -> Option<&Text> {
        let entry =
            |words: Option<&str>| self.entries.get(&(key.to_owned(), words.map(str::to_owned)));
        entry(None).or_else(|| entry(Some(words)))
    }

    fn translation(&self, rules: &Rules) -> Translation {
        let language = self.language.as_deref().unwrap_or_default();
        Translation::new(rules, language, |key, words| self.get(key, words).cloned())
    }
}

impl Language {
    /// A line whose translation is faulty is reported, and keeps its own words as it would in Godot.
    pub fn apply(&self, world: &str, simulation: &mut Simulation) -> Result<(), Failure> {
        let Some(catalogue) = self.read(world, simulation.rules())? else { return Ok(()) };
        let translation = catalogue.translation(simulation.rules());
        for Problem { at, message } in &translation.mistakes {
            remark(format_args!("{at}: warning: {message}"));
        }
        simulation.set_translations(Arc::new(translation));
        Ok(())
    }

    /// The engine's own lines in that language, if it has them, with the storyworld's over them.
    fn read(&self, world: &str, rules: &Rules) -> Result<Option<Catalogue>, Problems> {
        let path = match (&self.translation, &self.language) {
            (Some(path), _) => path.clone(),
            (None, Some(code)) if base_of(code) != base_of(rules.language()) => {
                beside(world, code)?
            }
            _ => return Ok(None),
        };
        let text = read_text(&path, &Disk)?;
        let mut own = match path.to_lowercase().rsplit('.').next() {
            Some("po" | "pot") => po::read(&path, &text)?,
            _ => table::read(&path, &text, self.language.as_deref(), rules.language())?,
        };
        let unnamed =
            || problem(Position::named(&path), "it names no language; add --language CODE");
        let code = self.language.clone().or(own.language).ok_or_else(unnamed)?;
        Translation::check_language(&code).map_err(|why| problem(Position::named(&path), why))?;
        own.own_keys = own.entries.keys().map(|(key, _)| key.clone()).collect();
        if let Some(path) = built_in_translation("library", &base_of(&code)) {
            for (key, words) in po::read(&path, &read_text(&path, &Disk)?)?.entries {
                own.entries.entry(key).or_insert(words);
            }
        }
        Ok(Some(Catalogue { language: Some(code), ..own }))
    }
}

fn problem(at: Position, message: impl Into<String>) -> Problem {
    Problem { at, message: message.into() }
}

/// `pt` for `pt_BR`.
fn base_of(code: &str) -> String {
    code.split(['_', '-']).next().unwrap_or_default().to_lowercase()
}

fn beside(world: &str, code: &str) -> Result<String, Problem> {
    let at = || Position::named(&format!("--language {code}"));
    Translation::check_language(code).map_err(|why| problem(at(), why))?;
    let file = |code: &str| Path::new(world).with_file_name(format!("{code}.po"));
    let found = |code: &str| {
        let on_disk = || Some(file(code)).filter(|it| Path::new(world).is_file() && it.is_file());
        built_in_translation(world, code)
            .or_else(|| Some(on_disk()?.to_string_lossy().into_owned()))
    };
    let missing =
        || format!("`{world}` has no {code}.po beside it; name a file with --translation");
    found(code).or_else(|| found(&base_of(code))).ok_or_else(|| problem(at(), missing()))
}

pub fn lines(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (world, language) = (&options.world, &options.language);
    let rules = Rules::load(world, &Disk)?;
    match options.format {
        _ if options.check => {
            let unnamed = || {
                Failure::BadInput("--check needs the --language or --translation to check".into())
            };
            check(&rules, &language.read(world, &rules)?.ok_or_else(unnamed)?, out)
        }
        Format::Pot if language.language.is_some() || language.translation.is_some() => Err(
            Failure::BadInput("a template is in no language; add --format csv or --check".into()),
        ),
        Format::Pot => Ok(out.write_all(rules.translation_template().as_bytes())?),
        Format::Csv => {
            // A language that has no file yet gets an empty column.
            let is_new = language.translation.is_none()
                && language.language.as_ref().is_some_and(|code| {
                    Translation::check_language(code).is_ok()
                        && beside(world, code).is_err()
                        && base_of(code) != base_of(rules.language())
                });
            let catalogue = match is_new {
                true => {
                    Some(Catalogue { language: language.language.clone(), ..Catalogue::default() })
                }
                false => language.read(world, &rules)?,
            };
            Ok(table::write(&rules, catalogue.as_ref(), out)?)
        }
    }
}

fn check(rules: &Rules, catalogue: &Catalogue, out: &mut impl Write) -> Result<(), Failure> {
    let all = rules.for_translators();
    let missing: Vec<_> =
        all.iter().filter(|it| catalogue.get(&it.key, &it.words).is_none()).collect();
    for entry in &missing {
        writeln!(out, "not translated: {}", entry.key)?;
    }
    // A table may hold the game's own keys too, which begin with other words.
    let keys: BTreeSet<_> = rules.translatable().into_iter().map(|(key, _)| key).collect();
    let first_word = |key: &str| key.split_once('.').map(|(word, _)| word.to_owned());
    let first_words: BTreeSet<_> = keys.iter().map(|key| first_word(key)).collect();
    for key in
        catalogue.own_keys.difference(&keys).filter(|it| first_words.contains(&first_word(it)))
    {
        writeln!(out, "{}", unknown("key", key, keys.iter().map(String::as_str)))?;
    }
    let mistakes = catalogue.translation(rules).mistakes;
    let usable = (all.len() - missing.len()).saturating_sub(mistakes.len());
    writeln!(out, "{usable} of {} translated", all.len())?;
    out.flush()?;
    if mistakes.is_empty() { Ok(()) } else { Err(Problems(mistakes).into()) }
}
