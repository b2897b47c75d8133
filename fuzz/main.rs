//! Fuzzes the reader that `$READER` names, and first writes its seeds into the folder `$CORPUS`.

#![no_main]

#[path = "../rust/story/tests/story/readers.rs"]
mod readers;

use std::sync::LazyLock;
use std::{env, fs};

static READ: LazyLock<readers::Reader> = LazyLock::new(|| {
    let (wanted, corpus) = (env::var("READER").unwrap(), env::var("CORPUS").unwrap());
    for (index, seed) in readers::seeds(&wanted).into_iter().enumerate() {
        fs::write(format!("{corpus}/seed-{index}"), seed).unwrap();
    }
    readers::READERS.into_iter().find(|(name, _)| *name == wanted).unwrap().1
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&READ); }, |bytes: &[u8]| {
    READ(bytes);
});
