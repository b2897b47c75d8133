//! The disk with its folders listed, so that a file named in the wrong case can be pointed out.

use std::path::Path;

use wagtongue_story::Files;

use crate::disk::Disk;

pub struct Folders;

impl Files for Folders {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        Disk.read(path)
    }

    fn is_link(&self, path: &str) -> bool {
        Disk.is_link(path)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
