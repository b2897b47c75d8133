//! Storyworld files that are open for editing, and are not yet saved.

use std::collections::BTreeMap;

use super::files::{self, beside, built_in_path};
use super::{Edit, Files, Markup, Position, Problem, Text};

/// The open files, by path. Switching to another storyworld loses no edit.
#[derive(Debug, Default)]
pub struct Draft {
    pages: BTreeMap<String, Page>,
    readings: u64,
}

/// One open file.
#[derive(Debug)]
pub struct Page {
    /// With its edits.
    pub markup: Markup,
    /// Changes when the file is read afresh, which outdates any copies kept for undoing.
    pub reading: u64,
    on_disk: Vec<u8>,
}

impl Page {
    fn is_edited(&self) -> bool {
        self.markup.bytes() != self.on_disk
    }
}

impl Draft {
    /// Opens a storyworld, and gives the paths of its files in the order in which they are named.
    /// Files with no edits are read afresh. Those that cannot be read are left out, with the reason.
    pub fn open(&mut self, name_or_path: &str, disk: &dyn Files) -> (Vec<String>, Vec<Problem>) {
        let (mut opened, mut problems, mut seen) = (Vec::new(), Vec::new(), Vec::new());
        let mut waiting = vec![built_in_path(name_or_path).unwrap_or(name_or_path.to_owned())];
        while let Some(path) = waiting.pop() {
            if seen.contains(&path) {
                continue;
            }
            seen.push(path.clone());
            match self.refresh(&path, disk) {
                Ok(page) => {
                    waiting.extend(named_in(&path, &page.markup, disk).into_iter().rev());
                    opened.push(path);
                }
                Err(problem) => problems.push(problem),
            }
        }
        (opened, problems)
    }

    fn refresh(&mut self, path: &str, disk: &dyn Files) -> Result<&Page, Problem> {
        let bytes = files::read(path, Position::named(path), disk);
        let is_current = |page: &Page| bytes.as_ref() == Ok(&page.on_disk) || page.is_edited();
        let page = match self.pages.remove(path).filter(is_current) {
            Some(page) => page,
            None => {
                let on_disk = bytes?;
                self.readings += 1;
                Page { markup: Markup::read(path, &on_disk)?, reading: self.readings, on_disk }
            }
        };
        Ok(self.pages.entry(path.to_owned()).or_insert(page))
    }

    /// An open file.
    pub fn page(&self, path: &str) -> Option<&Page> {
        self.pages.get(path)
    }

    /// Changes an open file. See [`Markup::edit`].
    pub fn edit(&mut self, path: &str, address: &str, edit: Edit<'_>) -> Result<String, Problem> {
        self.writable(path)?.markup.edit(address, edit)
    }

    /// Puts back what a file held earlier in the same reading.
    pub fn restore(&mut self, path: &str, reading: u64, bytes: &[u8]) -> Result<(), Problem> {
        let page = self.writable(path)?;
        if page.reading != reading {
            let message = "it has been read afresh since that change, so it is left as it is";
            return Err(Problem::new(Position::named(path), message));
        }
        page.markup = Markup::read(path, bytes)?;
        Ok(())
    }

    fn writable(&mut self, path: &str) -> Result<&mut Page, Problem> {
        let refusal = |why| Problem::new(Position::named(path), why);
        if files::is_built_in(path) {
            return Err(refusal("a built-in storyworld cannot be changed; include it in your own"));
        }
        self.pages.get_mut(path).ok_or_else(|| refusal("the file is not open"))
    }

    /// The paths of the files that have edits.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.pages.iter().filter(|(_, page)| page.is_edited()).map(|(path, _)| path.as_str())
    }

    /// Whether another program has written to a file since it was read or saved.
    pub fn is_overtaken(&self, path: &str, disk: &dyn Files) -> bool {
        self.page(path).zip(disk.read(path).ok()).is_some_and(|(page, now)| page.on_disk != now)
    }

    /// Notes that the host has written a file.
    pub fn mark_saved(&mut self, path: &str) {
        self.pages.get_mut(path).into_iter().for_each(|page| page.on_disk = page.markup.bytes());
    }

    /// Drops a file's edits.
    pub fn discard(&mut self, path: &str) {
        self.pages.remove(path);
    }

    /// The files as they would be if all were saved, for the loader.
    pub fn over<'a>(&'a self, disk: &'a dyn Files) -> impl Files + 'a {
        AsIfSaved(self, disk)
    }
}

struct AsIfSaved<'a>(&'a Draft, &'a dyn Files);

impl Files for AsIfSaved<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.page(path).map_or_else(|| self.1.read(path), |page| Ok(page.markup.bytes()))
    }

    fn is_link(&self, path: &str) -> bool {
        self.1.is_link(path)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        self.1.names_in(folder)
    }
}

/// The storyworlds and character files that a file names. The loader reports any bad names.
fn named_in(path: &str, markup: &Markup, disk: &dyn Files) -> Vec<String> {
    let named = markup.root().children.iter().filter(|tag| !tag.is("table")).filter_map(|tag| {
        if let Some(library) = tag.attribute("library").filter(|_| tag.is("include")) {
            return files::library_path(&Text::given(library, path)).ok();
        }
        match tag.attribute("storyworld").filter(|_| tag.is("include")) {
            Some(built_in) => built_in_path(built_in),
            None => beside(&Text::given(tag.attribute("file")?, path), disk).ok(),
        }
    });
    named.collect()
}
