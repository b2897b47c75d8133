//! A storyworld's files, gathered into one list of declarations.

use rustc_hash::FxHashSet;

use super::files::{beside, built_in_path, library_path, not_built_in, open, read};
use super::limits::{MOST_BYTES_IN_ALL, MOST_INCLUDES};
use super::xml::{self, Parsed};
use super::{
    Element, Files, Position, Problem, Problems, Sheet, Text, folded, items, table, unknown,
};
use crate::schema::model::{CHARACTER, OBJECT, PASSAGE, PLACE};
use crate::schema::{self, Part};

const PRELUDE: &[u8] = include_bytes!("prelude.xml");
const FORMAT: &str = "1";

/// Everything that a storyworld declares, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct Storyworld {
    pub(crate) name: String,
    /// The prelude's declarations come first, and those of an include stand in its place.
    pub(crate) declarations: Vec<Element>,
    /// Characters, places and objects, with their character files read in.
    pub(crate) entities: Vec<(Element, Sheet)>,
    /// What went wrong while reading, kept to be reported along with the checker's findings.
    pub(crate) problems: Problems,
    /// What was wrong in its files, but did not keep them from being read.
    pub(crate) warnings: Vec<Problem>,
}

/// A file of either kind.
#[derive(Clone, Debug)]
pub enum Document {
    /// A storyworld, with everything that it includes.
    Storyworld(Storyworld),
    /// A character file.
    Character(Box<Sheet>),
}

impl Document {
    /// Reads a built-in storyworld by name, or a file by path.
    pub fn read(name_or_path: &str, files: &dyn Files) -> Result<Self, Problems> {
        let path = built_in_path(name_or_path).unwrap_or_else(|| name_or_path.to_owned());
        let Parsed { root, warnings } =
            open(&path, Position::named(&path), files).map_err(|mut problems| {
                for problem in problems.0.iter_mut().filter(|problem| problem.at.line == 0) {
                    if !path.contains(['/', '\\', '.']) {
                        problem.message = not_built_in(&path);
                    }
                }
                problems
            })?;
        if root.is("storyworld") {
            return Storyworld::gather(root, warnings, files).map(Self::Storyworld);
        }
        if root.is("agent") || root.is("character") {
            return Ok(Self::Character(Box::new(Sheet { warnings, ..Sheet::from_file(&root)? })));
        }
        let message = unknown("root element", &root.name, ["storyworld", "AGENT"]);
        Err(Problem::new(root.at(), message).into())
    }
}

impl Storyworld {
    /// Reads a built-in storyworld by name, or a file by path.
    pub fn read(name_or_path: &str, files: &dyn Files) -> Result<Self, Problems> {
        match Document::read(name_or_path, files)? {
            Document::Storyworld(storyworld) => Ok(storyworld),
            Document::Character(_) => {
                let message = "this is a character file, but a storyworld is needed here";
                Err(Problem::new(Position::named(name_or_path), message).into())
            }
        }
    }

    /// Adds rules, as if they stood at the end of the file.
    #[must_use]
    pub fn with(mut self, rules: &[Element]) -> Self {
        self.declarations.extend_from_slice(rules);
        self
    }

    fn gather(root: Element, warnings: Vec<Problem>, files: &dyn Files) -> Result<Self, Problems> {
        let path = root.at().file;
        let stem = path.rsplit(['/', '\\']).next().and_then(|file| file.split('.').next());
        let name = root.attribute("name").map_or(stem.unwrap_or_default(), |name| name).to_owned();
        let storyworld = Self { name, warnings, ..Self::default() };
        let (open, seen, tags, broken) = Default::default();
        let mut gathering =
            Gathering { files, storyworld, open, seen, tags, bytes_read: 0, broken };
        gathering.add(xml::parse("built-in:prelude.xml", PRELUDE)?.root)?;
        gathering.add(root)?;
        gathering.declare_tags();
        let Gathering { mut storyworld, broken, .. } = gathering;
        if broken.0.is_empty() {
            return Ok(storyworld);
        }
        storyworld.problems.keep::<()>(Err(broken));
        std::mem::take(&mut storyworld.problems).or(storyworld)
    }
}

struct Gathering<'a> {
    files: &'a dyn Files,
    storyworld: Storyworld,
    /// The chain of files now being included.
    open: Vec<String>,
    seen: Vec<String>,
    /// The tags in tables, each with its table's type.
    tags: Vec<(Text, Text)>,
    bytes_read: usize,
    /// Why includes could not be read. Checking would report every name that they declare too.
    broken: Problems,
}

impl Gathering<'_> {
    fn add(&mut self, mut root: Element) -> Result<(), Problem> {
        if !root.is("storyworld") {
            return Err(Problem::new(root.at(), "an included file starts with <storyworld>"));
        }
        if let Some(format) = root.attribute("format").filter(|format| &format[..] != FORMAT) {
            let message =
                format!("this Wagtongue reads format {FORMAT}, not `{format}`; update it");
            return Err(Problem::in_text(format, message));
        }
        let children = std::mem::take(&mut root.children);
        root.expect(&schema::STORYWORLD, &[], &mut self.storyworld.problems);
        self.open.push(root.at().file.to_string());
        self.seen.push(root.at().file.to_string());
        for mut child in children {
            if child.is("include") {
                let included = self.include(&child);
                self.broken.keep(included);
            } else if child.is("table") {
                let read = self.table(&child);
                self.broken.keep(read);
            } else if let Some(part) =
                [CHARACTER, PLACE, OBJECT, PASSAGE].iter().find(|it| child.is(it.name))
            {
                self.entity(child, part);
            } else {
                let lifted = if child.is("type") { items::lift(&mut child) } else { Vec::new() };
                self.storyworld.declarations.extend([child].into_iter().chain(lifted));
            }
        }
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, include: &Element) -> Result<(), Problems> {
        include.expect(&schema::settings::INCLUDE, &[], &mut self.storyworld.problems);
        let built_in = |name: &Text| {
            built_in_path(name).ok_or_else(|| Problem::in_text(name, not_built_in(name)))
        };
        let path = match ["file", "storyworld", "library"].map(|form| include.attribute(form)) {
            [Some(file), None, None] => beside(file, self.files)?,
            [None, Some(name), None] => built_in(name)?,
            [None, None, Some(name)] => library_path(name)?,
            _ => {
                let message = "<include> takes `file` or `storyworld` or `library`";
                return Err(Problem::new(include.at(), message).into());
            }
        };
        if self.open.contains(&path) {
            return Err(Problem::new(include.at(), format!("`{path}` includes itself")).into());
        }
        if self.seen.contains(&path) {
            return Ok(());
        }
        // The prelude and the root are among those seen.
        if self.seen.len() > MOST_INCLUDES + 1 {
            let message = format!("over {MOST_INCLUDES} files are included");
            return Err(Problem::new(include.at(), message).into());
        }
        let root = self.read(&path, include.at())?;
        Ok(self.add(root)?)
    }

    fn table(&mut self, table: &Element) -> Result<(), Problems> {
        table.expect(&schema::daily_life::TABLE, &[], &mut self.storyworld.problems);
        let of = table
            .attribute("of")
            .map(|of| of.position_among("`of`", &["object", "character", "place"]));
        let part = [&OBJECT, &CHARACTER, &PLACE][of.transpose()?.unwrap_or(0)];
        let file = table.required("file")?;
        let path = beside(file, self.files)?;
        let contents = table::read(&path, &self.bytes(&path, file.at())?, part.name)?;
        let family = Text::new(part.name, table.at());
        let parent = table.attribute("type").unwrap_or(&family);
        self.tags.extend(contents.tags.into_iter().map(|tag| (tag, parent.clone())));
        for mut entity in contents.entities {
            table.attribute("type").into_iter().for_each(|of| entity.default_attribute("type", of));
            self.entity(entity, part);
        }
        Ok(())
    }

    /// Makes a type of each tag in a table that is not one already.
    fn declare_tags(&mut self) {
        let types = self.storyworld.declarations.iter().filter(|it| it.is("type"));
        let mut known: FxHashSet<_> = types.filter_map(|it| it.lower_case("name")).collect();
        for (tag, parent) in self.tags.drain(..).filter(|(tag, _)| known.insert(folded(tag))) {
            let mut of = Element::new(Text::new("type", tag.at()));
            of.default_attribute("name", &tag);
            of.default_attribute("is", &parent);
            self.storyworld.declarations.push(of);
        }
    }

    fn read(&mut self, path: &str, asked: Position) -> Result<Element, Problems> {
        let Parsed { root, warnings } = xml::parse(path, &self.bytes(path, asked)?)?;
        self.storyworld.warnings.extend(warnings);
        Ok(root)
    }

    fn bytes(&mut self, path: &str, asked: Position) -> Result<Vec<u8>, Problems> {
        let is_spent = |bytes_read| bytes_read > MOST_BYTES_IN_ALL;
        let bytes = if is_spent(self.bytes_read) {
            Vec::new()
        } else {
            read(path, asked.clone(), self.files)?
        };
        self.bytes_read += bytes.len();
        if is_spent(self.bytes_read) {
            let message =
                format!("the storyworld's files are over {} MiB in all", MOST_BYTES_IN_ALL >> 20);
            return Err(Problem::new(Position::named(&asked.file), message).into());
        }
        Ok(bytes)
    }

    fn character_file(&mut self, file: &Text) -> Result<Sheet, Problems> {
        Sheet::from_file(&self.read(&beside(file, self.files)?, file.at())?)
    }

    fn entity(&mut self, element: Element, part: &Part) {
        let read = element.attribute("file").map(|file| self.character_file(file));
        let problems = &mut self.storyworld.problems;
        let mut sheet = read.and_then(|read| problems.keep(read)).unwrap_or_default();
        sheet.overlay(Sheet::from_element(&element, part, problems));
        self.storyworld.entities.push((element, sheet));
    }
}
