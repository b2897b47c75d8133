//! The readers, given seeded garble and whatever the fuzzer has found.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use ciborium::Value as Cbor;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use wagtongue_story::SaveError;

use crate::invariants::cases;
use crate::readers::{ORIGINALS, READERS, forge, seeds};

#[test]
fn each_reader_accepts_the_seeds_that_the_fuzzer_starts_from() {
    for (name, read) in READERS {
        assert!(seeds(name).iter().all(|seed| read(seed)), "{name}");
    }
}

#[test]
fn garbled_input_is_refused_or_usable_and_never_panics() {
    for (name, read) in READERS.into_iter().filter(|(name, _)| *name != "forged-save") {
        let (seeds, refused) = (seeds(name), Cell::new(0));
        let edits = prop::collection::vec(any::<(Index, Index, u8)>(), 1..4);
        let result = TestRunner::new(cases(300)).run(&(any::<Index>(), edits), |(seed, edits)| {
            let mut bytes = seed.get(&seeds).clone();
            for (to, from, how) in edits {
                let [to, from] = [to, from].map(|at| at.index(bytes.len()));
                let piece = bytes[from..bytes.len().min(from + usize::from(how % 12))].to_vec();
                match how % 3 {
                    0 => bytes[to] = how,
                    1 => drop(bytes.splice(to..to, piece)),
                    _ => drop(bytes.splice(to..=to, piece)),
                }
            }
            refused.set(refused.get() + u32::from(!read(&bytes)));
            Ok(())
        });
        result.unwrap_or_else(|why| panic!("{name}: {why}"));
        assert!((100..300).contains(&refused.get()), "{name} refused {refused:?}");
    }
}

#[test]
fn a_forged_save_of_any_format_is_refused_or_plays_on() {
    for originals in &*ORIGINALS {
        let refused = Cell::new(0);
        let result = TestRunner::new(cases(300)).run(&any::<[u8; 9]>(), |edits| {
            refused.set(refused.get() + u32::from(forge(originals, &edits).is_err()));
            Ok(())
        });
        result.unwrap();
        assert!((30..270).contains(&refused.get()), "{refused:?}");
    }
}

/// The fuzzer found each of these overflowing a few ticks after the load.
#[test]
fn a_save_whose_counters_are_about_to_overflow_is_refused() {
    for name in ["begun", "count", "kept", "debt", "decisions", "searches", "tick"] {
        for [sitcom, _] in &*ORIGINALS {
            let mut contents = sitcom.contents.clone();
            set_field(&mut contents, name, i64::MAX);
            set_field(&mut contents, &format!("steps_{name}"), i64::MAX);
            let why = sitcom.load(&sitcom.encoded(&contents).unwrap()).unwrap_err().to_string();
            assert_eq!(why, format!("the save is corrupt: its `{name}` is out of range"));
        }
    }
}

fn set_field(value: &mut Cbor, name: &str, to: i64) {
    value.as_array_mut().into_iter().flatten().for_each(|part| set_field(part, name, to));
    for (field, inner) in value.as_map_mut().into_iter().flatten() {
        if field.as_text() == Some(name) && inner.is_integer() {
            *inner = to.into();
        }
        set_field(inner, name, to);
    }
}

#[test]
fn nothing_that_the_fuzzer_has_found_panics() {
    let found = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/found");
    for file in fs::read_dir(found).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        println!("{name}");
        let (_, read) = READERS.into_iter().find(|(it, _)| name.starts_with(it)).unwrap();
        read(&fs::read(file.path()).unwrap());
    }
}

#[test]
fn a_save_that_nests_without_end_is_refused() {
    let [sitcom, _] = &ORIGINALS[1];
    let mut contents = sitcom.contents.clone();
    let marker = Cbor::from("the innermost");
    let phrase = |argument: (&str, Cbor)| {
        let arguments = Cbor::Array(vec![Cbor::Map(vec![(argument.0.into(), argument.1)])]);
        Cbor::Map(vec![
            ("line".into(), u32::MAX.into()),
            ("saying".into(), 0u32.into()),
            ("arguments".into(), arguments),
        ])
    };
    replace_field(&mut contents, "phrase", &phrase(("Phrase", phrase(("Words", marker)))));
    let sound = sitcom.encoded(&contents).unwrap();
    assert_eq!(sitcom.load(&sound), Ok(()));
    // The line, its saying, one argument, and that it is a phrase.
    let level = [0xff, 0xff, 0xff, 0xff, 0x0f, 0, 1, 4];
    let at = sound.windows(level.len()).position(|bytes| bytes == level).unwrap();
    let deep = [&sound[..at], &level.repeat(1_000_000), &sound[at..]].concat();
    assert!(matches!(sitcom.load(&deep), Err(SaveError::Corrupt(_))));
}

fn replace_field(value: &mut Cbor, name: &str, to: &Cbor) {
    value.as_array_mut().into_iter().flatten().for_each(|part| replace_field(part, name, to));
    for (field, inner) in value.as_map_mut().into_iter().flatten() {
        match field.as_text() == Some(name) {
            true => *inner = to.clone(),
            false => replace_field(inner, name, to),
        }
    }
}
